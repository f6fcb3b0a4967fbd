#include "core/levels/map/roles.h"

#include <cmath>

namespace triptych::levels {
namespace {

std::optional<Tile> correction(const Map& map, const std::string& key) {
    const auto found = map.roles.find(key);
    return found == map.roles.end() ? std::nullopt : std::optional(found->second);
}

Tile resolve(const Map& map, const Layer& layer, std::optional<Tile> corrected, std::optional<Tile> guessed) {
    const auto layerCorrected = map.roles.empty() ? std::nullopt : correction(map, roleKeyOf(layer));
    const auto layerRole = layerCorrected ? layerCorrected : layer.role;
    if (layerCorrected == Tile::Air || (layerRole == Tile::Air && !corrected)) {
        return Tile::Air;
    }
    return corrected.value_or(guessed.value_or(layerRole.value_or(Tile::Air)));
}

bool encloses(const std::vector<MapPoint>& polygon, MapPoint point) {
    bool inside = false;
    MapPoint from = polygon.back();
    for (const MapPoint to : polygon) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + ((to.x - from.x) * (point.y - from.y) / (to.y - from.y))) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

int toCell(double tiles) {
    return static_cast<int>(std::floor(std::clamp(tiles, -1e6, 1e6)));
}

/// Writes a role over what lies behind it. Scenery never hides anything that matters.
void cover(TileGrid& tiles, Cell cell, Tile role) {
    if (role != Tile::Air && (role != Tile::Backdrop || tiles.at(cell) == Tile::Air)) {
        tiles.set(cell, role);
    }
}

void addTiles(const Map& map, const Layer& layer, TileGrid& tiles) {
    const Cell shift = map.shiftOf(layer);
    std::map<TileId, Tile> known;
    layer.cells.area().forEach([&](Cell cell) {
        if (const TileId id = layer.cells.at(cell); id != 0) {
            const auto found = known.find(id);
            cover(tiles, cell + shift, found != known.end() ? found->second : known[id] = roleOf(map, layer, id));
        }
    });
}

void addObjects(const Map& map, bool shapes, TileGrid& tiles) {
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            const Tile role = roleOf(map, layer, object);
            if (role == Tile::Air || fillsItsShape(role) != shapes) {
                continue;
            }
            for (Cell cell : cellsOf(map, layer, object, role)) {
                // Something that stands a few pixels deep in the ground stands on it.
                while (!shapes && isFloor(tiles.at(cell))) {
                    --cell.y;
                }
                cover(tiles, cell, role);
            }
        }
    }
}

} // namespace

std::string roleKeyOf(const Layer& layer) {
    return "layer:" + layer.name;
}

std::string roleKeyOf(const Map& map, const Layer& layer, const MapObject& object) {
    if (!object.type.empty()) {
        return "object:" + object.type;
    }
    if (const TileKind* kind = map.kindOf(object.tile)) {
        return kind->key();
    }
    return "object:" + (object.name.empty() ? "on " + layer.name : object.name);
}

Tile roleOf(const Map& map, const Layer& layer, TileId id) {
    if (id == 0) {
        return Tile::Air;
    }
    const TileKind* kind = map.kindOf(id);
    if (kind == nullptr) {
        return resolve(map, layer, std::nullopt, std::nullopt);
    }
    return resolve(map, layer, map.roles.empty() ? std::nullopt : correction(map, kind->key()), kind->role);
}

Tile roleOf(const Map& map, const Layer& layer, const MapObject& object) {
    return resolve(map, layer, correction(map, roleKeyOf(map, layer, object)), object.role);
}

bool fillsItsShape(Tile role) {
    return isFloor(role) || role == Tile::Backdrop || role == Tile::Ladder || role == Tile::Spikes;
}

std::vector<Cell> cellsOf(const Map& map, const Layer& layer, const MapObject& object, Tile role) {
    std::vector<MapPoint> polygon = object.polygon();
    for (MapPoint& point : polygon) {
        point = {(point.x + layer.offset.x) / map.tileWidth, (point.y + layer.offset.y) / map.tileHeight};
    }
    const auto [left, right] = std::ranges::minmax(polygon, {}, &MapPoint::x);
    const auto [top, bottom] = std::ranges::minmax(polygon, {}, &MapPoint::y);
    constexpr double kHair = 0.01;
    if (!fillsItsShape(role)) {
        return {{toCell((left.x + right.x) / 2), toCell(bottom.y > top.y ? bottom.y - kHair : bottom.y)}};
    }
    const Area box = Area::spanning({toCell(left.x), toCell(top.y)}, {toCell(std::max(left.x, right.x - kHair)),
                                                                      toCell(std::max(top.y, bottom.y - kHair))});
    // A shape too thin to hold the middle of a cell still blocks the cells that it crosses.
    const bool thin = right.x - left.x < 1 || bottom.y - top.y < 1;
    std::vector<Cell> cells;
    box.intersected(map.area()).forEach([&](Cell cell) {
        if (thin || encloses(polygon, {cell.x + 0.5, cell.y + 0.5})) {
            cells.push_back(cell);
        }
    });
    if (role == Tile::Platform && !cells.empty()) {
        std::erase_if(cells, [row = cells.front().y](Cell cell) { return cell.y != row; });
    }
    return cells;
}

Level flatten(const Map& map) {
    Level level{.tiles = TileGrid(map.width, map.height),
                .movement = map.movement,
                .sideScroller = map.source->format != MapFormat::Ldtk};
    for (const Layer& layer : map.layers) {
        addTiles(map, layer, level.tiles);
    }
    addObjects(map, true, level.tiles);
    addObjects(map, false, level.tiles);
    return level;
}

} // namespace triptych::levels
