#pragma once

#include "core/games/learning/discovery/mosaic.h"

namespace triptych::games {

/// The tiles of some mosaics, and where each lies.
struct Tileset {
    struct Placed {
        int tile = 0;
        Point corner; ///< in the world
    };
    std::vector<Sprite> tiles;             ///< each the mean of all its cells, clear of what lay behind it
    std::vector<std::vector<Placed>> maps; ///< by mosaic
    Colour backdrop = 0;
};

/// A tile keeps its name when more mosaics are added after these.
Tileset cutTiles(std::span<const Mosaic> mosaics, int tileSize, const Job& job);

} // namespace triptych::games
