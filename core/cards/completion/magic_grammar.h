#pragma once

#include "core/cards/card.h"

namespace triptych::cards {

/// Whether the field, as the face holds it, is finished and agrees with the face's other fields.
bool isWholeMagicValue(const std::string& key, const Face& face);

/// Whether a type list or a cost that begins with `start` can still be finished so. The face lacks the field.
bool isStartOfMagicValue(const std::string& key, const std::string& start, const Face& face);

/// Generic mana and one symbol of each colour, for a mana value so large that no model has a token for it.
std::string plainCost(int manaValue, std::string_view colors);

} // namespace triptych::cards
