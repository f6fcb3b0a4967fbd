#pragma once

#include "core/common/random.h"
#include "core/levels/level.h"

#include <functional>
#include <span>
#include <string_view>

/// Other ways to learn levels from examples, for the generator to be measured against. They know only roles.
namespace triptych::levels::generate {

using Sampler = std::function<TileGrid(int columns, Random& random)>;

struct Baseline {
    std::string_view name;
    /// The examples are all of one height.
    Sampler (*learn)(std::span<const TileGrid> examples);
};

std::span<const Baseline> baselines();

} // namespace triptych::levels::generate
