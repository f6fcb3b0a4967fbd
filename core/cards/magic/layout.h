#pragma once

#include "core/cards/card.h"

namespace triptych::cards {

/// Whether all of the card's faces are printed on its front, as on split, adventure and flip cards.
bool sharesOneSide(const Card& card);

/// Adds a face, blank but for what its layout settles: "transform", "modal_dfc", "split" or "adventure".
void addSecondFace(Card& card, const std::string& layout);
void removeLastFace(Card& card);

/// Gives every face the layout that the card has or, failing that, the one that its faces suggest.
void settleLayout(Card& card);

} // namespace triptych::cards
