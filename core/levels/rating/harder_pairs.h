#pragma once

#include "core/common/random.h"
#include "core/levels/level.h"

#include <optional>

namespace triptych::levels {

/// Two levels that differ by one edit which cannot make a level easier. The ratings are too noisy to teach that,
/// so the model is also trained to rank such pairs.
struct HarderPair {
    Level easier;
    Level harder;
};

/// Adds an enemy of any kind on or just above a foothold, to a level that may have been given a crowd first.
std::optional<HarderPair> pairByAddingEnemy(const Level& level, Random& random);

/// Widens a gap by one column, in a level that may have been given that gap first.
std::optional<HarderPair> pairByWideningGap(const Level& level, Random& random);

} // namespace triptych::levels
