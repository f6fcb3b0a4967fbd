#pragma once

#include "core/cards/completion/card_model.h"
#include "core/cards/flavor/real_lines.h"

namespace triptych::cards {

/// An LSTM that writes flavour text, and its record of the real lines.
struct FlavorModel {
    std::shared_ptr<const CardModel> network;
    RealLines realLines;
};

} // namespace triptych::cards
