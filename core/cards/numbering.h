#pragma once

#include "core/cards/card_set.h"

namespace triptych::cards {

/// Gives every face its card's collector number: from 1, in the game's order and then by name. Cards that do not count
/// in the set, such as tokens, get "T1" and so on.
void numberCards(const Schema& schema, std::vector<Card>& cards);

/// For drawing: a card that has no number of its own gets that of its place in the set.
Card numbered(Card card, std::size_t index);

} // namespace triptych::cards
