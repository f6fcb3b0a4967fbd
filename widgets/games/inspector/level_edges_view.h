#pragma once

#include "core/games/graph/game_file.h"

#include <QWidget>

namespace triptych::games {

/// A node's part in the level model: its G shapes as pictures, its D offsets as arrows and its N counts as a chart.
class LevelEdgesView : public QWidget {
    Q_OBJECT

public:
    explicit LevelEdgesView(QWidget* parent = nullptr);

    void showNode(const Game& game, NodeId node);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintShapes(QPainter& painter, const QRectF& box) const;
    void paintOffsets(QPainter& painter, const QRectF& box) const;
    void paintCounts(QPainter& painter, const QRectF& box) const;

    SharedGraph game_;
    const Node* node_ = nullptr;
};

} // namespace triptych::games
