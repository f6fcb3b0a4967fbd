#pragma once

#include "core/cards/completion/decoder.h"

namespace triptych::cards {

/// How to pick a field's single best value, for a draft whose rules text is given. Colours are also judged by how
/// well each explains the rest of the card, and a mana value by its neighbours too, since a near miss is of some use.
Choice bestChoice(const CardModel& model, const Decoder& decoder, const Draft& draft, const Field& field);

} // namespace triptych::cards
