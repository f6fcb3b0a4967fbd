#pragma once

#include "core/cards/card.h"

namespace triptych::cards {

/// Whether all of the card's faces are printed on its front, as on split, adventure and flip cards.
bool sharesOneSide(const Card& card);

/// Gives every face the layout that the card has or, failing that, the one that its faces suggest.
void settleLayout(Card& card);

} // namespace triptych::cards
