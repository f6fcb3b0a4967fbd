#include "core/common/random.h"
#include "core/levels/edit/objects.h"
#include "core/levels/map/roles.h"
#include "widgets/render/levels/map_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>

namespace triptych::levels {
namespace {

QPolygonF polygonOf(const MapObject& object) {
    QPolygonF outline;
    for (const MapPoint point : object.outline()) {
        outline.append({point.x, point.y});
    }
    return outline;
}

/// Along the edges of a polygon that face upward, in the colours of Triptych's ground.
void paintGrass(QPainter& painter, const QPolygonF& outline, double tileHeight) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [colour, depth] : {std::pair(QColor(0x3F9D4F), 0.3), {QColor(0x6CC85F), 0.19}}) {
        painter.setPen(QPen(colour, 2 * depth * tileHeight, Qt::SolidLine, Qt::RoundCap));
        for (qsizetype index = 0; index < outline.size(); ++index) {
            const QLineF edge(outline[index], outline[(index + 1) % outline.size()]);
            if (std::abs(edge.dy()) < 3 * std::abs(edge.dx()) &&
                outline.containsPoint(edge.center() + QPointF(0, 0.1), Qt::OddEvenFill)) {
                painter.drawLine(edge);
            }
        }
    }
}

} // namespace

QColor MapPainter::colourOf(const MapObject& object) {
    const std::string& kind = object.type.empty() ? object.name : object.type;
    return kind.empty() ? QColor(150, 150, 165) : QColor::fromHsv(static_cast<int>(stableHash(kind) % 360), 170, 215);
}

void MapPainter::paintObject(QPainter& painter, const Map& map, const Layer& layer, const MapObject& object,
                             bool outlines) {
    if (!object.visible) {
        return;
    }
    const QPainterStateGuard guard(&painter);
    painter.translate(object.position.x, object.position.y);
    painter.rotate(object.rotation);
    const QRectF box(-object.anchor.x * object.size.x, -object.anchor.y * object.size.y, object.size.x, object.size.y);
    const Tile role = roleOf(map, layer, object);
    if (const TileKind* kind = map.kindOf(object.tile); kind != nullptr && kind->picture) {
        // The tileset's offset is stretched with the tile.
        const Picture& picture = pictureNow(*kind);
        const QPointF offset(picture.offset.x * box.width() / std::max(1, picture.area.width),
                             picture.offset.y * box.height() / std::max(1, picture.area.height));
        paintPicture(painter, picture, object.tile, box.translated(offset), layer.tint);
        return;
    }
    const Kind& kind = map.game->kind(role);
    const bool isOwn = role != Tile::Air && isPiece(map, layer, object);
    if (isOwn && isDraggedOut(kind) && !polygonOf(object).boundingRect().isEmpty()) {
        paintPiece(painter, map, object, role);
    } else if (isOwn || (role != Tile::Air && !fillsItsShape(kind))) {
        paintLook(painter, *map.game, {role, 0},
                  QRectF(box.center().x() - (map.tileWidth / 2.0), box.bottom() - map.tileHeight, map.tileWidth,
                         map.tileHeight));
    }
    if (!outlines || isOwn) {
        return;
    }
    QColor colour = colourOf(object);
    QPen pen(colour, 1.5);
    pen.setCosmetic(true);
    painter.setPen(pen);
    colour.setAlpha(box.width() * box.height() > 100.0 * map.tileWidth * map.tileHeight ? 16 : 40);
    painter.setBrush(colour);
    const QPolygonF outline = polygonOf(object);
    if (outline.boundingRect().isNull()) {
        painter.drawEllipse(QPointF(), map.tileWidth / 5.0, map.tileWidth / 5.0);
    } else if (object.shape == MapObject::Shape::Line) {
        painter.drawPolyline(outline);
    } else {
        painter.drawPolygon(outline);
    }
}

void MapPainter::paintPiece(QPainter& painter, const Map& map, const MapObject& object, Tile role) {
    constexpr double kMostCells = 2000;
    const QPolygonF outline = polygonOf(object);
    QRectF box = outline.boundingRect();
    box.setSize(box.size().expandedTo(QSizeF(map.tileWidth, map.tileHeight) / 8)); // A floor may be only a line.
    const double most =
        object.points.empty() && map.game->kind(role).has(Sloped) ? 1 : kMostCells; // A box is one slope.
    const auto count = [&](double cells) { return static_cast<int>(std::clamp(std::round(cells), 1.0, most)); };
    const bool isPolygon = !object.points.empty();
    const bool isGround = map.game->kind(role).has(Solid);
    const int rim = isPolygon ? 1 : 0; // Of ground round a polygon, so that all of it lies buried.
    const Cell size{count(box.width() / map.tileWidth), count(box.height() / map.tileHeight)};
    const TileGrid tiles(size.x + (2 * rim), size.y + rim, isPolygon && isGround ? Tile::Ground : role);
    const QSizeF cell(box.width() / size.x, box.height() / size.y);
    if (isPolygon) {
        QPainterPath shape;
        shape.addPolygon(outline);
        painter.setClipPath(shape, Qt::IntersectClip);
    }
    painter.translate(box.topLeft());
    const QRect seen =
        (painter.worldTransform().inverted() * QTransform::fromScale(1 / cell.width(), 1 / cell.height()))
            .mapRect(QRectF(painter.window()))
            .toAlignedRect();
    paintRoles(painter, *map.game, tiles, {seen.x(), seen.y(), seen.width(), seen.height()}, cell, {-rim, -rim});
    if (isPolygon && isGround) {
        paintGrass(painter, outline.translated(-box.topLeft()), map.tileHeight);
    }
}

} // namespace triptych::levels
