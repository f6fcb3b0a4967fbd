#include "core/levels/map/map.h"

#include <cmath>
#include <numbers>

namespace triptych::levels {

std::vector<MapPoint> MapObject::polygon() const {
    const double left = -anchor.x * size.x;
    const double top = -anchor.y * size.y;
    std::vector<MapPoint> points = outline;
    if (points.empty()) {
        points = {{left, top}, {left + size.x, top}, {left + size.x, top + size.y}, {left, top + size.y}};
    }
    const double angle = rotation * std::numbers::pi / 180;
    for (MapPoint& point : points) {
        point = {position.x + (point.x * std::cos(angle)) - (point.y * std::sin(angle)),
                 position.y + (point.x * std::sin(angle)) + (point.y * std::cos(angle))};
    }
    return points;
}

const TileKind* Map::kindOf(TileId id) const {
    const auto found = catalog->find(withoutFlips(id));
    return found == catalog->end() ? nullptr : &found->second;
}

bool Map::hasOwnArt() const {
    return !catalog->empty() && source->format != MapFormat::Ldtk &&
           std::ranges::none_of(*catalog, [](const auto& entry) { return entry.second.picture.has_value(); });
}

Cell Map::shiftOf(const Layer& layer) const {
    return {static_cast<int>(std::lround(layer.offset.x / tileWidth)),
            static_cast<int>(std::lround(layer.offset.y / tileHeight))};
}

} // namespace triptych::levels
