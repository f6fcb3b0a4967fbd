#pragma once

#include "core/cards/card.h"
#include "core/cards/magic/mse/block.h"

namespace triptych::cards::mse {

/// The template that a card is drawn with, which settles what its numbered keys mean.
struct Frame {
    /// `header` is the set's file, which has the defaults.
    Frame(const Block& card, const Block& header);

    bool is(std::string_view word) const { return stylesheet.contains(word); }
    /// "split", "transform" and so on, or "" if the frame does not tell.
    std::string layout() const;

    std::string stylesheet;
    Block styling;
};

/// Gives the card a frame that can show it, if it has become another kind of card than it `was`.
void chooseFrame(Block& block, const Block& header, const Card& card, const Card& was);
/// These keys are read before the rest of a card, whose keys depend on them.
void putFrameFirst(Block& block);
/// Gives the card styling of its own.
void setStyling(Block& block, const Block& styling);

/// "", "_2" or "_3", which ends the keys of a face.
std::string suffixOfFace(std::size_t face);

} // namespace triptych::cards::mse
