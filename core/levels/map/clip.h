#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

enum class Turn : std::uint8_t { FlipAcross, FlipDown, Right, Left };

/// A tile number with the flips that turn its picture so.
TileId turnedTile(TileId id, Turn turn);
/// The kind that slopes the other way; or the same, if it is no slope.
Tile mirroredKind(const Definition& game, Tile kind);

/// A block of cells lifted from a layer: the contents of the clipboard, or the stamp under the brush.
/// It remembers roles beside tile numbers, so that it can be pasted into a map with other tiles.
struct Clip {
    Grid<TileId> ids;
    TileGrid roles;
    std::shared_ptr<const TileCatalog> catalog; ///< What `ids` refer to.
    bool pictures = false; ///< Whether the tiles are pictures, which a flip turns over as well as moves.
    SharedDefinition game = standardGame(); ///< What `roles` refer to.
    bool picturesRotate = true;             ///< Those of LDtk can only be flipped.

    /// One tile of a map.
    static Clip of(const Map& map, const Layer& layer, TileId id);
    /// One role, for which the map need not have a tile.
    static Clip of(Tile role);
    static Clip copy(const Map& map, const Layer& layer, Area area);

    bool empty() const { return roles.area().empty(); }
    Clip turned(Turn turn) const;

    /// The same clip in the tiles of another map, matched by name or else by role.
    Clip translatedFor(const Map& map, const Layer& layer) const;

    /// Paints one of its cells at `target`. An empty cell leaves the map alone, and a role without a tile becomes
    /// an object. The clip must be in the map's tiles.
    void paintCell(Map& map, std::size_t layer, Cell own, Cell target) const;
    void paintAt(Map& map, std::size_t layer, Cell corner) const;
};

} // namespace triptych::levels
