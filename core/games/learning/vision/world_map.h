#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// Which sprites are tiles: those of the tile size that nearly always lie on the world's grid.
std::vector<bool> findTiles(const Footage& footage);

/// Splits a clip at its cuts, and stitches each part's tiles and fixtures into a map.
std::vector<Scene> stitchScenes(const Footage& footage, const Clip& clip);

} // namespace triptych::games
