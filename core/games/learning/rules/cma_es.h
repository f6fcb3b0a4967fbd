#pragma once

#include "core/common/random.h"

#include <functional>
#include <span>
#include <vector>

namespace triptych::games {

struct Minimum {
    std::vector<float> point;
    float value = 0;
};

/// Minimises a rough function by CMA-ES, starting at `start` with a
/// standard deviation of `steps` on each axis. The result is never worse than the start.
Minimum minimise(const std::function<float(std::span<const float>)>& function, const std::vector<float>& start,
                 std::span<const float> steps, int evaluations, Random& random);

} // namespace triptych::games
