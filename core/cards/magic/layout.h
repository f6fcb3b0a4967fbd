#pragma once

#include "core/cards/card.h"

namespace triptych::cards {

/// Gives every face the layout that the card has or, failing that, the one that its faces suggest.
void settleLayout(Card& card);

} // namespace triptych::cards
