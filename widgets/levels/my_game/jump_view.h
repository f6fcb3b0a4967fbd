#pragma once

#include "core/levels/project/try_out.h"

#include <QWidget>

namespace triptych::levels {

/// A hero's jumps over a grid of tiles, one dot a tick.
class JumpView : public QWidget {
    Q_OBJECT

public:
    explicit JumpView(QWidget* parent = nullptr);

    /// `hero` is in tiles.
    void setArcs(std::vector<Arc> arcs, QSizeF hero);
    const std::vector<Arc>& arcs() const { return arcs_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Arc> arcs_;
    QSizeF hero_;
};

} // namespace triptych::levels
