#pragma once

#include "core/cards/card.h"

namespace triptych::cards {

/// Gives every face the layout that the card has or, failing that, the one that its faces suggest.
void settleLayout(Card& card);

/// The frame that suits a face: "split", "adventure", "flip", "planeswalker", "saga", "token", "land", "bare" for a
/// token or basic land with nothing to say, or "normal".
std::string frameLayoutOf(const Face& face);

} // namespace triptych::cards
