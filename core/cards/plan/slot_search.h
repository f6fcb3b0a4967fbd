#pragma once

#include "core/cards/plan/measures.h"
#include "core/cards/plan/real_sets.h"
#include "core/common/random.h"

namespace triptych::cards {

/// As many outlines as are wanted of the measure at `required`, which all meet it and together come as near as they can
/// to the other counts. They are drawn as often as real sets have them, so a sweeper is seldom common or cheap.
std::vector<Face> searchSlots(const Measures& measures, std::span<const RealSets::Outline> outlines,
                              const std::vector<int>& wanted, std::size_t required, Random& random);

} // namespace triptych::cards
