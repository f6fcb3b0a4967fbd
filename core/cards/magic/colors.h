#pragma once

#include "core/cards/card.h"
#include "core/cards/mana_cost.h"

namespace triptych::cards {

/// The colours of the face's cost or, where it has no cost, those that it is said to have.
std::string printedColors(const Face& face);
/// Fills in mana value and colours where the face has a cost and lacks them.
void deriveFromCost(Face& face);

/// Letters in the order WUBRG, from "uw", "White, Blue" or "colourless". Throws Error.
std::string parseColors(std::string_view typed);
/// "white and blue", or "colourless".
std::string describeColors(std::string_view letters);

} // namespace triptych::cards
