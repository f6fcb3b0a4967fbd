#include "core/levels/edit/geometry.h"

#include <cmath>
#include <numbers>

namespace triptych::levels {
namespace {

/// Sines are not exact, and a quarter turn should leave whole numbers whole.
double tidied(double pixels) {
    return std::round(pixels * 1e6) / 1e6;
}

MapPoint rotated(MapPoint point, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return {tidied((point.x * std::cos(angle)) - (point.y * std::sin(angle))),
            tidied((point.x * std::sin(angle)) + (point.y * std::cos(angle)))};
}

} // namespace

MapBox MapBox::around(const std::vector<MapPoint>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &MapPoint::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &MapPoint::y);
    return {tidied(left.x), tidied(top.y), tidied(right.x), tidied(bottom.y)};
}

MapBox MapBox::of(const Map& map, Area cells) {
    const double width = map.tileWidth;
    const double height = map.tileHeight;
    return {cells.x * width, cells.y * height, cells.right() * width, cells.bottom() * height};
}

Area MapBox::cells(const Map& map) const {
    const auto cellAt = [&](double x, double y) {
        return Cell{static_cast<int>(std::floor(std::clamp(x / map.tileWidth, -1e6, 1e6))),
                    static_cast<int>(std::floor(std::clamp(y / map.tileHeight, -1e6, 1e6)))};
    };
    constexpr double kHair = 0.01;
    return Area::spanning(cellAt(left, top), cellAt(std::max(left, right - kHair), std::max(top, bottom - kHair)));
}

MapBox boundsOf(const Layer& layer, const MapObject& object) {
    const MapBox box = MapBox::around(object.polygon());
    return {box.left + layer.offset.x, box.top + layer.offset.y, box.right + layer.offset.x,
            box.bottom + layer.offset.y};
}

MapPoint intoObject(const MapObject& object, MapPoint point) {
    return rotated(point - object.position, -object.rotation);
}

MapPoint outOfObject(const MapObject& object, MapPoint point) {
    return object.position + rotated(point, object.rotation);
}

void stretch(MapObject& object, const MapBox& box) {
    if (object.points.empty()) {
        object.position = outOfObject(
            object, {box.left + (object.anchor.x * box.width()), box.top + (object.anchor.y * box.height())});
        object.size = {box.width(), box.height()};
        return;
    }
    const MapBox old = MapBox::around(object.points);
    const auto share = [](double along, double length) { return length > 0 ? along / length : 0; };
    const auto moved = [&](MapPoint point) {
        return MapPoint{box.left + (share(point.x - old.left, old.width()) * box.width()),
                        box.top + (share(point.y - old.top, old.height()) * box.height())};
    };
    const MapPoint origin = moved({});
    for (MapPoint& point : object.points) {
        point = moved(point) - origin;
    }
    object.position = outOfObject(object, origin);
}

void centreOn(MapObject& object, MapPoint centre) {
    const MapPoint position = object.position + centre - MapBox::around(object.polygon()).centre();
    object.position = {tidied(position.x), tidied(position.y)};
}

std::vector<Cell> cellsIn(Area area) {
    std::vector<Cell> cells;
    area.forEach([&](Cell cell) { cells.push_back(cell); });
    return cells;
}

std::vector<Area> rectanglesOf(const std::vector<Cell>& cells) {
    std::set<Cell> left(cells.begin(), cells.end());
    const auto isLeft = [&](Area area) {
        return std::ranges::all_of(cellsIn(area), [&](Cell cell) { return left.contains(cell); });
    };
    std::vector<Area> rectangles;
    while (!left.empty()) {
        Area area{left.begin()->x, left.begin()->y, 1, 1};
        while (isLeft({area.right(), area.y, 1, 1})) {
            ++area.width;
        }
        while (isLeft({area.x, area.bottom(), area.width, 1})) {
            ++area.height;
        }
        area.forEach([&](Cell cell) { left.erase(cell); });
        rectangles.push_back(area);
    }
    return rectangles;
}

} // namespace triptych::levels
