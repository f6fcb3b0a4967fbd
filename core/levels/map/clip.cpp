#include "core/levels/map/clip.h"

#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"

namespace triptych::levels {
namespace {

/// Text spells out the halves of a pipe, which change places in a mirror.
TileId mirroredSymbol(TileId id) {
    constexpr std::u32string_view kPairs = U"<>[]";
    const std::size_t index = kPairs.find(static_cast<char32_t>(id));
    return index == std::u32string_view::npos ? id : kPairs[index ^ 1U];
}

/// A clip of so many empty cells, in the terms of a layer.
Clip blankFor(const Map& map, const Layer& layer, Area size) {
    const bool isLdtk = map.source->format == MapFormat::Ldtk;
    const auto isLayersPicture = [&](const auto& entry) {
        return entry.second.picture && entry.second.set == layer.onlySet;
    };
    return {.ids = Grid<TileId>(size.width, size.height),
            .roles = TileGrid(size.width, size.height),
            .catalog = map.catalog,
            .pictures = isLdtk ? std::ranges::any_of(*map.catalog, isLayersPicture) : !map.hasOwnArt(),
            .game = map.game,
            .picturesRotate = !isLdtk};
}

} // namespace

TileId turnedTile(TileId id, Turn turn) {
    if (id == 0 || turn == Turn::FlipAcross || turn == Turn::FlipDown) {
        return id == 0 ? 0 : id ^ (turn == Turn::FlipAcross ? kFlippedAcross : kFlippedDown);
    }
    // A quarter turn is a diagonal flip, which swaps the other two, and then one of those.
    const bool differ = ((id & kFlippedAcross) != 0) != ((id & kFlippedDown) != 0);
    return id ^ (differ ? kFlippedAcross | kFlippedDown : 0) ^ kFlippedDiagonally ^
           (turn == Turn::Right ? kFlippedAcross : kFlippedDown);
}

Tile mirroredKind(const Definition& game, Tile kind) {
    const auto [left, right] = game.kind(kind).rise;
    const auto mirror = std::ranges::find_if(
        game.kinds, [&](const Kind& other) { return other.has(Sloped) && other.rise == std::array{right, left}; });
    return game.kind(kind).has(Sloped) && mirror != game.kinds.end() ? static_cast<Tile>(mirror - game.kinds.begin())
                                                                     : kind;
}

Clip Clip::of(const Map& map, const Layer& layer, TileId id) {
    Clip clip = blankFor(map, layer, {0, 0, 1, 1});
    clip.ids[{}] = id;
    clip.roles[{}] = roleOf(map, layer, id);
    return clip;
}

Clip Clip::of(Tile role) {
    return {.ids = Grid<TileId>(1, 1), .roles = TileGrid(1, 1, role), .catalog = nullptr};
}

Clip Clip::copy(const Map& map, const Layer& layer, Area area) {
    Clip clip = blankFor(map, layer, area);
    clip.ids = layer.cells.cropped(area);
    clip.ids.area().forEach([&](Cell cell) { clip.roles[cell] = roleOf(map, layer, clip.ids[cell]); });
    return clip;
}

Clip Clip::turned(Turn turn) const {
    const bool isFlip = turn == Turn::FlipAcross || turn == Turn::FlipDown;
    Clip result = *this;
    if (!isFlip) {
        result.ids = Grid<TileId>(ids.height(), ids.width());
        result.roles = TileGrid(ids.height(), ids.width());
    }
    ids.area().forEach([&](Cell cell) {
        const Cell opposite{ids.width() - 1 - cell.x, ids.height() - 1 - cell.y};
        const std::array<Cell, 4> targets{
            {{opposite.x, cell.y}, {cell.x, opposite.y}, {opposite.y, cell.x}, {cell.y, opposite.x}}};
        TileId id = ids[cell];
        if (pictures && (isFlip || picturesRotate)) {
            id = turnedTile(id, turn);
        } else if (turn == Turn::FlipAcross && catalog && catalog->contains(mirroredSymbol(id))) {
            id = roles[cell] == Tile::Pipe ? mirroredSymbol(id) : id;
        }
        const Cell target = targets[std::to_underlying(turn)];
        result.ids[target] = id;
        result.roles[target] = id == 0 && turn == Turn::FlipAcross ? mirroredKind(*game, roles[cell]) : roles[cell];
    });
    return result;
}

Clip Clip::translatedFor(const Map& map, const Layer& layer) const {
    if (game != map.game) { // The number of a game's own kind means nothing in another game.
        Clip recast = *this;
        recast.game = map.game;
        roles.area().forEach([&](Cell cell) {
            const Kind& kind = game->kind(roles[cell]);
            recast.roles[cell] = map.game->kindNamed(kind.key).value_or(kind.role);
        });
        return recast.translatedFor(map, layer);
    }
    if (catalog == map.catalog) {
        return *this;
    }
    std::map<std::string, TileId> byName;
    for (const auto& [id, kind] : *map.catalog) {
        byName.emplace(kind.key(), id);
    }
    std::map<Tile, TileId> byRole;
    Clip translated = blankFor(map, layer, ids.area());
    translated.roles = roles;
    ids.area().forEach([&](Cell cell) {
        const TileId id = withoutFlips(ids[cell]);
        const Tile role = roles[cell];
        if (catalog && catalog->contains(id) && byName.contains(catalog->at(id).key())) {
            translated.ids[cell] = byName[catalog->at(id).key()] | (ids[cell] ^ id);
            return;
        }
        if (!byRole.contains(role)) {
            byRole[role] = role == Tile::Air ? 0 : tileFor(map, layer, role).value_or(0);
        }
        translated.ids[cell] = byRole[role];
    });
    return translated;
}

void Clip::paintCell(Map& map, std::size_t layer, Cell own, Cell target) const {
    if (ids[own] != 0) {
        paint(map, layer, target, ids[own]);
    } else if (roles[own] != Tile::Air && map.source->format != MapFormat::Text) {
        placePiece(map, target + map.shiftOf(map.layers.at(layer)), roles[own]);
    } else if (const TileId symbol = static_cast<unsigned char>(map.game->kind(roles[own]).symbol);
               roles[own] != Tile::Air && roleOf(map, map.layers[layer], symbol) == roles[own]) {
        paint(map, layer, target, symbol);
    }
}

void Clip::paintAt(Map& map, std::size_t layer, Cell corner) const {
    ids.area().forEach([&](Cell cell) { paintCell(map, layer, cell, corner + cell); });
}

} // namespace triptych::levels
