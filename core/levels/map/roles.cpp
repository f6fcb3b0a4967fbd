#include "core/levels/map/roles.h"

#include "core/levels/map/shapes.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

std::optional<Tile> correction(const Map& map, const std::string& key) {
    const auto found = map.roles.find(key);
    return found == map.roles.end() ? std::nullopt : map.game->kindNamed(found->second);
}

Tile resolve(const Map& map, const Layer& layer, std::optional<Tile> corrected, std::optional<Tile> guessed) {
    const auto layerCorrected = map.roles.empty() ? std::nullopt : correction(map, roleKeyOf(layer));
    const auto layerRole =
        layerCorrected.or_else([&] { return map.game->ownKindNamed(layer.name); }).or_else([&] { return layer.role; });
    if (layerCorrected == Tile::Air || (layerRole == Tile::Air && !corrected)) {
        return Tile::Air;
    }
    return corrected.value_or(guessed.value_or(layerRole.value_or(Tile::Air)));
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
            if (role == Tile::Air || fillsItsShape(map.game->kind(role)) != shapes) {
                continue;
            }
            for (Cell cell : cellsOf(map, layer, object, role)) {
                // Something that stands a few pixels deep in the ground stands on it.
                while (!shapes && map.game->kind(tiles.at(cell)).has(Solid | OneWay)) {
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

std::string ownRoleKeyOf(const MapObject& object) {
    const auto [x, y] = object.position;
    return std::string(kOwnRolePrefix) + (object.uid.empty() ? fmt::format("{},{}", x, y) : object.uid);
}

Tile roleOf(const Map& map, const Layer& layer, TileId id) {
    if (id == 0) {
        return Tile::Air;
    }
    const TileKind* kind = map.kindOf(id);
    if (kind == nullptr) {
        return resolve(map, layer, std::nullopt, std::nullopt);
    }
    const bool isStranger = map.source->format == MapFormat::Text && !kind->role;
    const auto own = isStranger ? map.game->kindWithSymbol(id) : map.game->ownKindNamed(kind->roleName);
    return resolve(map, layer, map.roles.empty() ? std::nullopt : correction(map, kind->key()),
                   own ? own : kind->roleAs(id));
}

Tile roleOf(const Map& map, const Layer& layer, const MapObject& object) {
    const TileKind* tile = map.kindOf(object.tile);
    std::optional<Tile> own;
    for (const std::string* name : {&object.roleName, &object.type, tile != nullptr ? &tile->roleName : &object.name}) {
        own = own ? own : map.game->ownKindNamed(*name);
    }
    return resolve(map, layer, correction(map, ownRoleKeyOf(object)).or_else([&] {
        return correction(map, roleKeyOf(map, layer, object));
    }),
                   own ? own : object.role);
}

bool fillsItsShape(const Kind& kind) {
    return !kind.has(Moving) && (kind.has(Solid | OneWay | Climbable | Harmful) || kind.role == Tile::Backdrop);
}

std::vector<Cell> cellsOf(const Map& map, const Layer& layer, const MapObject& object, Tile role) {
    std::vector<MapPoint> polygon = object.polygon();
    for (MapPoint& point : polygon) {
        point = {(point.x + layer.offset.x) / map.tileWidth, (point.y + layer.offset.y) / map.tileHeight};
    }
    if (!fillsItsShape(map.game->kind(role))) {
        return {cellStoodIn(polygon)};
    }
    std::vector<Cell> cells = (object.shape == MapObject::Shape::Line ? cellsAlong : cellsWithin)(polygon, map.area());
    if (map.game->kind(role).has(OneWay)) { // Only its upper edge can be stood on.
        std::erase_if(cells, [all = cells](Cell cell) { return std::ranges::binary_search(all, cell - Cell{0, 1}); });
    }
    return cells;
}

Level flatten(const Map& map) {
    Level level{.tiles = TileGrid(map.width, map.height),
                .movement = map.movement,
                .sideScroller = map.source->format != MapFormat::Ldtk,
                .game = map.game};
    for (const Layer& layer : map.layers) {
        addTiles(map, layer, level.tiles);
    }
    addObjects(map, true, level.tiles);
    addObjects(map, false, level.tiles);
    return level;
}

} // namespace triptych::levels
