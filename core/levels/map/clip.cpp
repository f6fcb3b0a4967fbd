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

template <typename Mirror>
Clip mirrored(const Clip& clip, TileId flag, const Mirror& mirror) {
    Clip flipped = clip;
    clip.ids.area().forEach([&](Cell cell) {
        TileId id = clip.ids[cell];
        if (clip.pictures && id != 0) {
            id ^= flag;
        } else if (flag == kFlippedAcross && clip.catalog && clip.catalog->contains(mirroredSymbol(id))) {
            id = clip.roles[cell] == Tile::Pipe ? mirroredSymbol(id) : id;
        }
        flipped.ids[mirror(cell)] = id;
        flipped.roles[mirror(cell)] = clip.roles[cell];
    });
    return flipped;
}

bool holdsPictures(const Map& map) {
    return !map.hasOwnArt() && map.source->format != MapFormat::Ldtk;
}

} // namespace

Clip Clip::of(const Map& map, const Layer& layer, TileId id) {
    return {.ids = Grid<TileId>(1, 1, id),
            .roles = TileGrid(1, 1, roleOf(map, layer, id)),
            .catalog = map.catalog,
            .pictures = holdsPictures(map),
            .game = map.game};
}

Clip Clip::of(Tile role) {
    return {.ids = Grid<TileId>(1, 1), .roles = TileGrid(1, 1, role), .catalog = nullptr};
}

Clip Clip::copy(const Map& map, const Layer& layer, Area area) {
    Clip clip{.ids = layer.cells.cropped(area),
              .roles = TileGrid(area.width, area.height),
              .catalog = map.catalog,
              .pictures = holdsPictures(map),
              .game = map.game};
    clip.ids.area().forEach([&](Cell cell) { clip.roles[cell] = roleOf(map, layer, clip.ids[cell]); });
    return clip;
}

Clip Clip::flippedAcross() const {
    return mirrored(*this, kFlippedAcross, [this](Cell cell) { return Cell{ids.width() - 1 - cell.x, cell.y}; });
}

Clip Clip::flippedDown() const {
    return mirrored(*this, kFlippedDown, [this](Cell cell) { return Cell{cell.x, ids.height() - 1 - cell.y}; });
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
    Clip translated{
        .ids = ids, .roles = roles, .catalog = map.catalog, .pictures = holdsPictures(map), .game = map.game};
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
