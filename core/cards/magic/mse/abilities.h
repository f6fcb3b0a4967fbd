#pragma once

#include "core/cards/magic/mse/frame.h"

namespace triptych::cards::mse {

/// A face's rules text, worded as on a real card, from wherever its frame keeps it: loyalty abilities with their costs,
/// chapters with their numerals, and levels with their headings. `card` need only have its types.
std::string readAbilities(const Block& block, const Frame& frame, const Card& card, std::size_t face);

/// The inverse.
void writeAbilities(Block& block, const Frame& frame, const Card& card, std::size_t face);

/// Whether the keys of a second and third face hold levels instead.
bool hasLevels(const Block& block, const Frame& frame);

} // namespace triptych::cards::mse
