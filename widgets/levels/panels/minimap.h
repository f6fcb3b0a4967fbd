#pragma once

#include "core/levels/map/map.h"
#include "widgets/common/worker.h"

#include <QImage>
#include <QWidget>

namespace triptych::levels {

class LevelCanvas;

/// The whole level in small, with a frame round what the canvas shows. Clicking or dragging moves the canvas.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(LevelCanvas& canvas, QWidget* parent = nullptr);

    void setMap(const Map& map);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QTransform cellsToPixels() const;

    LevelCanvas* canvas_;
    QImage picture_; // One pixel a cell.
    Worker drawing_;
};

} // namespace triptych::levels
