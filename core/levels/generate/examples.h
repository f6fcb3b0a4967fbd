#pragma once

#include "core/levels/suggest/props.h"

#include <span>

namespace triptych::levels::generate {

/// A level to learn from, in the layers and tile numbers of the map that is to be written.
struct Example {
    std::string name;
    Level level;
    TileGrid roles;
    bool hasOwnArt = false;
    /// For each of that map's layers, without the tiles of props. Empty where the example has no such layer.
    std::vector<Grid<TileId>> tiles;
    std::vector<std::map<TileId, Tile>> tileRoles; ///< Likewise.
    Grid<std::uint8_t> untranslated;               ///< Where it has a tile that the map lacks.
    Contents contents;
};

/// What messages call a level.
std::string exampleNameOf(const Map& map);

/// Why an example has nothing that can be used in a map's tiles; or nothing, if it has.
std::optional<std::string> whyUnusable(const Map& example, const Map& map);

/// Whether an example has any tileset in common with a map.
bool sharesTiles(const Map& example, const Map& map);

/// Gives `canvas` the layers and the roles that the maps need, and returns them in its terms, after `canvas` itself.
std::vector<Example> adopt(Map& canvas, std::span<const Map> maps);

} // namespace triptych::levels::generate
