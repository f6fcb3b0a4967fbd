#pragma once

#include "core/common/job.h"
#include "core/games/graph/blend.h"

#include <span>

namespace triptych::games {

/// Where in a blend's space one parent's own mechanic survives.
struct Territory {
    std::string_view mechanic;
    int parent = 0;
    std::vector<bool> holds; ///< at each of the points asked about
};

/// For every mechanic that one parent alone has, moves first. A point is a weight for each parent.
std::vector<Territory> territoriesOf(const Blend& home, std::span<const std::vector<float>> points,
                                     const Job& job = {});

} // namespace triptych::games
