#include "widgets/levels/canvas/object_marks.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QPainterStateGuard>

#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kLabelPixels = 10;
constexpr int kWidestLabel = 140;
constexpr double kRepeatDistance = 90;
constexpr double kHandleSide = 7;

/// Draws labels that keep clear of one another, and do not repeat one that is near.
class Labeller {
public:
    Labeller(QPainter& painter, const QRectF& view) : painter_(&painter), view_(view) {}

    void add(const MapObject& object, const QRectF& box) {
        if (!view_.intersects(box.adjusted(-1, -1, 1, 1)) || labelOf(object).empty()) {
            return;
        }
        const QFontMetrics metrics = painter_->fontMetrics();
        const QString text = metrics.elidedText(toQt(labelOf(object)).simplified(), Qt::ElideRight, kWidestLabel);
        const QRectF seen = box.intersected(view_);
        QRectF tag({}, QSizeF(metrics.horizontalAdvance(text) + 8, metrics.height() + 1));
        if (seen.width() > tag.width() + 4 && seen.height() > tag.height() + 4 && object.tile == 0) {
            tag.moveTopLeft(seen.topLeft() + QPointF(2, 2));
        } else {
            tag.moveCenter(box.center());
            tag.moveTop(std::max(view_.top(), box.top() - tag.height() - 2));
        }
        if (std::ranges::any_of(shown_, [&](const auto& other) {
                const double clearance = other.first == text ? kRepeatDistance : 0;
                return other.second.intersects(tag.adjusted(-clearance, -clearance, clearance, clearance));
            })) {
            return;
        }
        shown_.emplace_back(text, tag);
        painter_->setPen(Qt::NoPen);
        painter_->setBrush(withAlpha(MapPainter::colourOf(object).darker(220), 0.85));
        painter_->drawRoundedRect(tag, 3, 3);
        painter_->setPen(Qt::white);
        painter_->drawText(tag, Qt::AlignCenter, text);
    }

private:
    QPainter* painter_;
    QRectF view_;
    std::vector<std::pair<QString, QRectF>> shown_;
};

void paintClip(QPainter& painter, MapPainter& art, const Map& map, const Clip& clip, Cell corner, QSizeF cell) {
    const Area area{corner.x, corner.y, clip.ids.width(), clip.ids.height()};
    TileGrid roles = clip.roles;
    area.forEach([&](Cell at) {
        const TileId id = clip.ids[at - corner];
        if (const TileKind* kind = map.kindOf(id); kind != nullptr && kind->picture) {
            art.paintTile(painter, map, id, MapPainter::boxOf({at.x, at.y, 1, 1}, cell));
            roles[at - corner] = Tile::Air;
        }
    });
    art.paintRoles(painter, *clip.game, roles, area, cell, corner);
}

} // namespace

QRectF onCanvas(const Map& map, const MapBox& box, QSizeF cell) {
    const double scale = cell.width() / map.tileWidth;
    return {box.left * scale, box.top * scale, box.width() * scale, box.height() * scale};
}

void paintLabels(QPainter& painter, const Map& map, std::optional<ObjectRef> hovered, const QRectF& view, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    QFont font = painter.font();
    font.setPixelSize(kLabelPixels);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    Labeller labeller(painter, view);
    if (hovered && objectIn(map, *hovered).tile != 0) {
        labeller.add(objectIn(map, *hovered), onCanvas(map, boundsOf(map, {*hovered}), cell));
    }
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            if (layer.visible && object.visible && object.tile == 0 &&
                (!object.name.empty() || !isPiece(map, layer, object))) {
                labeller.add(object, onCanvas(map, boundsOf(layer, object), cell));
            }
        }
    }
}

void paintWays(QPainter& painter, const Map& map, const Selection& selection, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(currentTheme().accent, 1.2, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            if (const auto travel = layer.visible ? travelOf(map, layer, object) : std::nullopt) {
                const QPointF way = QPointF(travel->x, travel->y) * cell.width() / map.tileWidth;
                const QRectF box = onCanvas(map, boundsOf(layer, object), cell);
                painter.drawRect(box.translated(way));
                painter.drawLine(box.center(), box.center() + way);
            }
        }
    }
    for (const ObjectRef ref : selection.objects()) {
        QPolygonF way{onCanvas(map, boundsOf(map, {ref}), cell).center()};
        for (const auto [x, y] : pointsOf(objectIn(map, ref))) {
            way.append(MapPainter::boxOf({x, y, 1, 1}, cell).center());
        }
        painter.drawPolyline(way);
    }
}

void paintChosen(QPainter& painter, const Map& map, const Selection& selection, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    const Theme theme = currentTheme();
    const auto shown = [&](MapPoint point) { return QPointF(point.x, point.y) * cell.width() / map.tileWidth; };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.accent, 2));
    painter.setBrush(withAlpha(theme.accent, 0.15));
    for (const ObjectRef ref : selection.objects()) {
        const MapObject& object = objectIn(map, ref);
        QPolygonF outline;
        for (const MapPoint point : object.polygon()) {
            outline.append(shown(point + map.layers[ref.layer].offset));
        }
        if (outline.boundingRect().isNull()) {
            painter.drawEllipse(outline.first(), kHandleSide, kHandleSide);
        } else if (object.shape == MapObject::Shape::Line) {
            painter.drawPolyline(outline);
        } else {
            painter.drawPolygon(outline);
        }
    }
    painter.setPen(QPen(theme.accent, 1.5));
    painter.setBrush(Qt::white);
    for (const Handle& handle : selection.handles() | std::views::reverse) {
        const QRectF knob(shown(handle.point) - (QPointF(kHandleSide, kHandleSide) / 2),
                          QSizeF(kHandleSide, kHandleSide));
        handle.part == Handle::Part::Side ? painter.drawRect(knob)
                                          : painter.drawEllipse(knob.adjusted(-1.5, -1.5, 1.5, 1.5));
    }
}

void paintInHand(QPainter& painter, MapPainter& art, const Workbench& bench, Area footprint, QSizeF cell) {
    const QPainterStateGuard guard(&painter);
    const Map& map = bench.document().map();
    painter.setOpacity(0.6);
    if (!bench.excerpt() || bench.dragsOut()) {
        paintClip(painter, art, map, bench.stamp(), footprint.corner(), cell);
        return;
    }
    for (const Excerpt::Tiles& tiles : bench.excerpt()->tiles()) {
        paintClip(painter, art, map, tiles.clip, footprint.corner(), cell);
    }
    painter.translate(MapPainter::boxOf(footprint, cell).topLeft());
    painter.scale(cell.width() / map.tileWidth, cell.width() / map.tileWidth);
    for (const Excerpt::Object& entry : bench.excerpt()->objects()) {
        art.paintObject(painter, map, {.name = entry.layerName}, entry.object, true);
    }
}

} // namespace triptych::levels
