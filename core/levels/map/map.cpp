#include "core/levels/map/map.h"

#include <cmath>
#include <numbers>

namespace triptych::levels {

std::optional<Tile> TileKind::roleAs(TileId id) const {
    const std::size_t side = ((id & kFlippedDiagonally) != 0 ? 2 : 0) + ((id & kFlippedDown) != 0 ? 1 : 0);
    return roleByUpperSide.empty() ? role : roleByUpperSide[side];
}

std::vector<MapPoint> MapObject::outline() const {
    if (!points.empty()) {
        return points;
    }
    const double left = -anchor.x * size.x;
    const double top = -anchor.y * size.y;
    if ((shape != Shape::Ellipse && shape != Shape::Capsule) || size.x <= 0 || size.y <= 0) {
        return {{left, top}, {left + size.x, top}, {left + size.x, top + size.y}, {left, top + size.y}};
    }
    // A quarter of an ellipse in each corner. Those of a capsule have straight sides between them.
    constexpr int kSteps = 12;
    const double least = std::min(size.x, size.y) / 2;
    const MapPoint radius = shape == Shape::Capsule ? MapPoint{least, least} : MapPoint{size.x / 2, size.y / 2};
    std::vector<MapPoint> edge;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const MapPoint centre{left + (quarter % 3 == 0 ? size.x - radius.x : radius.x),
                              top + (quarter < 2 ? size.y - radius.y : radius.y)};
        for (int step = 0; step <= kSteps; ++step) {
            const double angle = (quarter + (1.0 * step / kSteps)) * std::numbers::pi / 2;
            edge.push_back({centre.x + (radius.x * std::cos(angle)), centre.y + (radius.y * std::sin(angle))});
        }
    }
    return edge;
}

std::vector<MapPoint> MapObject::polygon() const {
    std::vector<MapPoint> edge = outline();
    const double angle = rotation * std::numbers::pi / 180;
    for (MapPoint& point : edge) {
        point = {position.x + (point.x * std::cos(angle)) - (point.y * std::sin(angle)),
                 position.y + (point.x * std::sin(angle)) + (point.y * std::cos(angle))};
    }
    return edge;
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
    const auto whole = [](double cells) { return static_cast<int>(std::lround(std::clamp(cells, -1e6, 1e6))); };
    return {whole(layer.offset.x / tileWidth), whole(layer.offset.y / tileHeight)};
}

} // namespace triptych::levels
