#include "core/levels/map/roles.h"

#include "core/levels/map/shapes.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

std::optional<Tile> correction(const Map& map, const std::string& key) {
    const auto found = map.roles.find(key);
    return found == map.roles.end() ? std::nullopt : map.game->kindNamed(found->second);
}

std::optional<Tile> guess(const Map& map, const std::string& key) {
    const auto found = map.guesses->find(key);
    return found == map.guesses->end() || found->second.role.empty() ? std::nullopt
                                                                     : map.game->kindNamed(found->second.role);
}

/// `keys` name the thing, the most particular first. `told` is what its file says of it.
Tile resolve(const Map& map, const Layer& layer, std::span<const std::string> keys, std::optional<Tile> told) {
    std::optional<Tile> corrected;
    std::optional<Tile> guessed;
    for (const std::string& key : keys) {
        corrected = corrected ? corrected : correction(map, key);
        guessed = guessed ? guessed : guess(map, key);
    }
    const std::string layerKey = roleKeyOf(layer);
    const auto layerCorrected = correction(map, layerKey);
    const auto layerRole = layerCorrected.or_else([&] { return guess(map, layerKey); })
                               .or_else([&] { return map.game->ownKindNamed(layer.name); })
                               .or_else([&] { return layer.role; });
    if (layerCorrected == Tile::Air || (layerRole == Tile::Air && !corrected)) {
        return Tile::Air;
    }
    return corrected.value_or(guessed.value_or(told.value_or(layerRole.value_or(Tile::Air))));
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
        return resolve(map, layer, {}, std::nullopt);
    }
    const bool isStranger = map.source->format == MapFormat::Text && !kind->role;
    const auto own = isStranger ? map.game->kindWithSymbol(id) : map.game->ownKindNamed(kind->roleName);
    return resolve(map, layer, std::array{kind->key()}, own ? own : kind->roleAs(id));
}

Tile roleOf(const Map& map, const Layer& layer, const MapObject& object) {
    const TileKind* tile = map.kindOf(object.tile);
    std::optional<Tile> own;
    for (const std::string* name : {&object.roleName, &object.type, tile != nullptr ? &tile->roleName : &object.name}) {
        own = own ? own : map.game->ownKindNamed(*name);
    }
    // A `role` property that names a standard role beats a class that happens to be called like a kind.
    const auto stated = object.roleName.empty() ? std::nullopt : map.game->kindNamed(object.roleName);
    const std::array keys{ownRoleKeyOf(object), roleKeyOf(map, layer, object)};
    // That the other doors are scenery says nothing against the one that was taken for the exit. Nor does a guess about
    // an object's like say anything against a role that it states.
    const bool standsApart = isMarker(guess(map, keys[0]).value_or(Tile::Air))
                                 ? correction(map, keys[1]).value_or(Tile::Air) == Tile::Air
                                 : stated && !map.roles.contains(keys[1]);
    return resolve(map, layer, std::span(keys).first(standsApart ? 1 : 2), stated ? stated : (own ? own : object.role));
}

bool fillsItsShape(const Kind& kind) {
    return !kind.has(Moving) &&
           (kind.has(Solid | OneWay | Climbable | Harmful | Liquid | Springy) || kind.role == Tile::Backdrop);
}

std::vector<Cell> cellsOf(const Map& map, const Layer& layer, const MapObject& object, Tile role) {
    const std::vector<MapPoint> polygon = edgeInCells(map, layer, object);
    const Kind& kind = map.game->kind(role);
    if (!fillsItsShape(kind) || (kind.has(Springy) && object.size.x < 1.5 * map.tileWidth)) {
        return {cellStoodIn(polygon)};
    }
    std::vector<Cell> cells = (object.shape == MapObject::Shape::Line ? cellsAlong : cellsWithin)(polygon, map.area());
    if (kind.has(OneWay)) { // Only its upper edge can be stood on.
        std::erase_if(cells, [all = cells](Cell cell) { return std::ranges::binary_search(all, cell - Cell{0, 1}); });
    }
    return cells;
}

} // namespace triptych::levels
