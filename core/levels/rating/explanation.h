#pragma once

#include "core/levels/rating/rating.h"

#include <span>
#include <vector>

namespace triptych::levels {

/// How many points each cell adds to the scores of the windows that hold it: the change in the model's answer
/// when the cell is cleared. A pipe or cannon is cleared whole and a gap is filled, and their cells share the
/// change. Buried ground and empty sky get zero.
Grid<Scores> contributions(const Level& level, const LevelRater& rater, const Job& job = {});

/// A piece of a level to which one filter of the network answers strongly.
struct Patch {
    TileGrid tiles;
    float response = 0;
    std::size_t level = 0; ///< Index into the levels searched.
    Cell centre;
};

/// For each second-layer filter, the `count` different patches of `levels` that excite it most, strongest first.
std::vector<std::vector<Patch>> excitingPatches(std::span<const Level> levels, const LevelRater& rater,
                                                std::size_t count, const Job& job = {});

} // namespace triptych::levels
