#pragma once

#include "core/cards/card_set.h"
#include "core/cards/magic/mse/block.h"

#include <span>

namespace triptych::cards::mse {

/// Gives the card, whose text has been read from the block, its italics and bold and the reminders that are off.
void readStyles(const Block& block, std::span<const Keyword> keywords, Card& card);
/// The inverse, which leaves alone what already agrees. A card from a set that knew no emphasis has none, and the
/// block's own is then kept.
void writeStyles(Block& block, std::span<const Keyword> keywords, const Card& card, bool knowsEmphasis);

} // namespace triptych::cards::mse
