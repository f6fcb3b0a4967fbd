#pragma once

#include "core/cards/magic/mse/block.h"
#include "core/cards/record.h"

namespace triptych::cards::mse {

inline constexpr std::size_t kMostFaces = 3;

/// Adds the card that a "card:" block holds, without its art. `header` is the set's file without its cards.
void readCard(const Block& block, const Block& header, const Place& place, Import& into);

/// Changes the block to hold the card. Keys whose meaning has not changed stay letter for letter.
void updateCard(Block& block, const Block& header, const Card& card, const std::shared_ptr<const Schema>& schema);

} // namespace triptych::cards::mse
