#include "widgets/levels/panels/minimap.h"

#include "core/levels/map/roles.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace triptych::levels {
namespace {

QRgb colourFor(Tile tile) {
    if (tile == Tile::Air || isHidden(tile)) {
        return 0;
    }
    if (isEnemy(tile) || isCannon(tile) || tile == Tile::Spikes || tile == Tile::FlowerPipe) {
        return 0xffd5502a;
    }
    if (tile == Tile::Coin || isBrickOrBox(tile)) {
        return 0xffe0a826;
    }
    if (isMarker(tile)) {
        return 0xff7a5cf0;
    }
    return isFloor(tile) ? 0xff7d8799 : 0x407d8799;
}

QImage pictureOf(const TileGrid& tiles) {
    QImage picture(tiles.width(), tiles.height(), QImage::Format_ARGB32);
    auto* pixels = reinterpret_cast<QRgb*>(picture.bits());
    tiles.area().forEach([&](Cell cell) { pixels[(cell.y * tiles.width()) + cell.x] = colourFor(tiles[cell]); });
    return picture;
}

} // namespace

Minimap::Minimap(LevelCanvas& canvas, QWidget* parent) : QWidget(parent), canvas_(&canvas) {
    setObjectName("minimap");
    setAccessibleName(tr("Minimap"));
    setFixedHeight(48);
    setCursor(Qt::PointingHandCursor);
    connect(&canvas, &LevelCanvas::viewChanged, this, qOverload<>(&QWidget::update));
}

void Minimap::setMap(const Map& map) {
    drawing_.run([map](const Job&) { return pictureOf(flatten(map).roles()); },
                 [this](QImage picture) {
                     picture_ = std::move(picture);
                     update();
                 });
}

QTransform Minimap::cellsToPixels() const {
    // It is stretched to the width of the curves under it, so that a column is at the same place in both.
    return QTransform::fromScale(1.0 * width() / std::max(1, picture_.width()),
                                 1.0 * height() / std::max(1, picture_.height()));
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface);
    painter.drawImage(rect(), picture_);
    if (const auto& suggestion = canvas_->previewed()) {
        QPainterPath changed;
        changed.setFillRule(Qt::WindingFill);
        for (const Cell cell : suggestion->changed) { // With a margin, so that a single tile shows.
            changed.addRect(cellsToPixels().mapRect(QRectF(cell.x, cell.y, 1, 1)).adjusted(-2, -2, 2, 2));
        }
        painter.fillPath(changed, withAlpha(theme.accent, 0.55));
    }
    painter.setPen(QPen(theme.accent, 1.5));
    painter.setBrush(withAlpha(theme.accent, 0.08));
    painter.drawRect(cellsToPixels().mapRect(canvas_->visibleCells()).intersected(rect().adjusted(1, 1, -1, -1)));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    canvas_->centreOn(cellsToPixels().inverted().map(event->position()));
}

} // namespace triptych::levels
