#include "core/levels/roles/survey.h"

#include "core/io/text.h"
#include "core/levels/formats/common/role_guess.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

/// For a map in which nothing says what is solid: takes the unexplained tile layers to be, except those so full that
/// they must be backgrounds, and those that the map's pieces stand in front of.
void assumeSolidLayers(const Map& map, Guesses& guesses, std::vector<std::string>& warnings) {
    const TileGrid roles = flatten(map).roles();
    const bool hasCollisionLayer = std::ranges::any_of(map.layers, isCollisionLayer);
    if (std::ranges::any_of(roles.values(),
                            [&](Tile role) { return role == Tile::Ground || (hasCollisionLayer && isFloor(role)); })) {
        return;
    }
    std::vector<std::string> assumed;
    for (const Layer& layer : map.layers) {
        int filled = 0;
        int pieces = 0;
        int hidden = 0;
        layer.cells.area().forEach([&](Cell cell) {
            const Tile role = roles.at(cell + map.shiftOf(layer));
            const bool isPiece = isMarker(role) || isEnemy(role) || role == Tile::Coin;
            filled += layer.cells.at(cell) != 0 ? 1 : 0;
            pieces += isPiece ? 1 : 0;
            hidden +=
                isPiece && roleOf(map, layer, layer.cells.at(cell)) == Tile::Air && layer.cells.at(cell) != 0 ? 1 : 0;
        });
        if (layer.kind == Layer::Kind::Tiles && !layer.role && !map.roles.contains(roleKeyOf(layer)) &&
            filled < 0.9 * map.width * map.height && (pieces < 4 || 2 * hidden <= pieces)) {
            assumed.push_back('"' + layer.name + '"');
            guesses[roleKeyOf(layer)] = {"solid", "Nothing in the map says what is solid.", true,
                                         "the layer " + assumed.back()};
        }
    }
    warnings.push_back(assumed.empty() ? "Nothing in the map is known to be solid. Set the roles of its tiles."
                                       : fmt::format("The map does not say what is solid, so the tiles of {} are taken "
                                                     "to be. Set their roles if that is wrong.",
                                                     join(assumed, ", ")));
}

/// An object that got its role before it was first saved was known only by its place.
void rekeyOwnRoles(Map& map) {
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : map.roles.empty() ? std::span<const MapObject>() : layer.objects) {
            if (auto role = map.roles.extract(ownRoleKeyOf({.position = object.position}))) {
                map.roles.try_emplace(ownRoleKeyOf(object), role.mapped());
            }
        }
    }
}

/// A map that says "solid" was written for Triptych, and means it.
bool usesRoleKeys(const Map& map) {
    const auto saysSolid = [](const MapObject& object) { return object.type == "solid" || object.roleName == "solid"; };
    return std::ranges::any_of(*map.catalog, [](const auto& entry) { return entry.second.roleName == "solid"; }) ||
           std::ranges::any_of(map.layers, [&](const Layer& layer) {
               return layer.name == "solid" || std::ranges::any_of(layer.objects, saysSolid);
           });
}

} // namespace

bool isCollisionLayer(const Layer& layer) {
    return layer.role == Tile::Ground && mentions(layer.name, "collision collide collider collidable solid blocked");
}

double stackedShare(const std::set<Cell>& cells) {
    const auto stacked = std::ranges::count_if(
        cells, [&](Cell cell) { return cells.contains({cell.x, cell.y - 1}) || cells.contains({cell.x, cell.y + 1}); });
    return static_cast<double>(stacked) / static_cast<double>(std::max<std::size_t>(1, cells.size()));
}

std::string nameOf(const Map& map, const Layer& layer, const MapObject& object) {
    const TileKind* tile = map.kindOf(object.tile);
    const std::string picture =
        tile == nullptr ? "" : (tile->picture ? tile->picture->file.stem().string() : tile->set);
    for (const std::string& name : {object.type, object.name, tile != nullptr ? tile->roleName : "", picture}) {
        if (!name.empty()) {
            return name;
        }
    }
    return layer.name;
}

void surveyRoles(Map& map, std::vector<std::string>& warnings) {
    rekeyOwnRoles(map);
    const auto guesses = std::make_shared<Guesses>();
    map.guesses = guesses;
    if (map.hasOwnArt()) {
        checkProperties(map, *guesses, warnings);
        return;
    }
    if (map.isForeign()) {
        surveyLayers(map, *guesses);
        surveyCollisionTiles(map, *guesses);
        surveyObjects(map, *guesses);
        surveyMarkers(map, *guesses);
    }
    checkProperties(map, *guesses, warnings);
    assumeSolidLayers(map, *guesses, warnings);
    if (map.isForeign() && !usesRoleKeys(map) && !hatchesIn(flatten(map)).empty()) {
        (*guesses)[kHatchesKey] = {"ladder", "A ladder ends under a thin floor, so it probably leads through.", true,
                                   "the floors over ladders"};
    }
}

} // namespace triptych::levels
