#include "core/levels/formats/common/role_guess.h"
#include "core/levels/map/roles.h"
#include "core/levels/roles/survey.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

/// The cells of a layer that can be stood on.
std::set<Cell> floorsOf(const Map& map, const Layer& layer) {
    std::set<Cell> cells;
    std::map<TileId, bool> carries;
    layer.cells.area().forEach([&](Cell cell) {
        const TileId id = layer.cells.at(cell);
        const auto [entry, isNew] = carries.try_emplace(id);
        entry->second = isNew ? map.game->kind(roleOf(map, layer, id)).has(Solid | OneWay) : entry->second;
        if (entry->second) {
            cells.insert(cells.end(), cell + map.shiftOf(layer));
        }
    });
    for (const MapObject& object : layer.objects) {
        if (const Tile role = roleOf(map, layer, object); map.game->kind(role).has(Solid | OneWay)) {
            cells.insert_range(cellsOf(map, layer, object, role));
        }
    }
    return cells;
}

/// Whether some tile of a layer was given its role on purpose, or does more than carry.
bool hasTilesThatSpeak(const Map& map, const Layer& layer) {
    bool found = false;
    layer.cells.area().forEach([&](Cell cell) {
        const TileKind* tile = found ? nullptr : map.kindOf(layer.cells.at(cell));
        found = found ||
                (tile != nullptr && tile->role.value_or(Tile::Air) != Tile::Air &&
                 (!isFloor(*tile->role) || tile->collision || !tile->properties.empty() || !tile->roleName.empty()));
    });
    return found;
}

/// Decides whether a layer that looks like ground is only the picture of what `collision` makes solid.
std::optional<Guess> compare(const Layer& layer, const std::set<Cell>& floors, const std::set<Cell>& collision,
                             const std::string& collisionName, bool isNamedSo) {
    int tops = 0;
    int backed = 0;
    for (const Cell cell : floors) {
        if (!floors.contains({cell.x, cell.y - 1})) {
            ++tops;
            backed += std::ranges::any_of(std::array{-1, 0, 1},
                                          [&](int row) { return collision.contains({cell.x, cell.y + row}); })
                          ? 1
                          : 0;
        }
    }
    if (2 * backed > tops) {
        return Guess{"none", fmt::format("\"{}\" does the colliding here, so this is only art.", collisionName)};
    }
    if (!isNamedSo || mentions(layer.name, "platform ledge bridge oneway")) {
        return std::nullopt;
    }
    if (std::ssize(collision) < tops / 4) {
        return Guess{"", fmt::format("\"{}\" is too small to be all of the ground.", collisionName), true};
    }
    return Guess{"none", fmt::format("\"{}\" does the colliding, although it leaves this out.", collisionName), true};
}

/// Where a tileset says of whole tiles that they collide, those of which it says nothing do not, whatever their layer
/// is called.
void spareUnmarkedTiles(const Map& map, const Layer& layer, Guesses& guesses) {
    std::set<TileId> used;
    layer.cells.area().forEach([&](Cell cell) { used.insert(withoutFlips(layer.cells.at(cell))); });
    std::set<std::string> markedSets;
    for (const TileId id : used) {
        const TileKind* tile = map.kindOf(id);
        if (tile != nullptr && tile->role == Tile::Ground && tile->picture &&
            (tile->collision ? tile->collision->isWhole() : !tile->properties.empty())) {
            markedSets.insert(tile->set);
        }
    }
    for (const TileId id : used) {
        if (const TileKind* tile = map.kindOf(id); tile != nullptr && !tile->role && markedSets.contains(tile->set)) {
            guesses[tile->key()] = {"none", "Other tiles of its tileset say that they collide, and it does not.", true,
                                    fmt::format("the unmarked tiles of \"{}\"", tile->set)};
        }
    }
}

} // namespace

void surveyLayers(const Map& map, Guesses& guesses) {
    const bool isNamedSo = std::ranges::any_of(map.layers, isCollisionLayer);
    std::map<const Layer*, std::set<Cell>> floors;
    std::set<Cell> collision;
    std::string collisionName;
    for (const Layer& layer : map.layers) {
        floors[&layer] = floorsOf(map, layer);
        if (!floors[&layer].empty() && (isNamedSo ? isCollisionLayer(layer) : layer.kind == Layer::Kind::Objects)) {
            collision.insert_range(floors[&layer]);
            collisionName = layer.name;
        }
    }
    for (const Layer& layer : map.layers) {
        std::optional<Guess> guess;
        const bool looksLikeGround =
            layer.kind == Layer::Kind::Tiles && !floors[&layer].empty() && !isCollisionLayer(layer);
        const bool isStated = layer.role && map.game->kind(*layer.role).key == layer.name && layer.role != Tile::Block;
        if (looksLikeGround && !isStated && !collision.empty() && !hasTilesThatSpeak(map, layer)) {
            guess = compare(layer, floors[&layer], collision, collisionName, isNamedSo);
        }
        const bool hasOtherGround = std::ranges::any_of(floors, [&](const auto& other) {
            return other.first != &layer && other.first->role == Tile::Ground &&
                   other.second.size() > floors[&layer].size();
        });
        if (!guess && layer.role == Tile::Ground && mentions(layer.name, "platform") && hasOtherGround &&
            stackedShare(floors[&layer]) < 0.25) {
            guess = {"one-way", "It holds thin platforms, apart from the ground.", true};
        }
        if (!guess && layer.role && layer.role != Tile::Air && !isStated && !isFloor(*layer.role)) {
            guess = {"", "By its name.", layer.role != Tile::Coin && layer.role != Tile::Ladder};
        }
        if (looksLikeGround && !isStated && layer.role == Tile::Ground) {
            spareUnmarkedTiles(map, layer, guesses);
        }
        if (guess) {
            guess->subject = fmt::format("the layer \"{}\"", layer.name);
            guesses[roleKeyOf(layer)] = *guess;
        }
    }
}

} // namespace triptych::levels
