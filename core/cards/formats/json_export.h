#pragma once

#include "core/cards/card_set.h"
#include "core/io/json.h"

namespace triptych::cards {

/// One object for each printed side. The sides of a two-faced card have MTGJSON's `faceName` and `side`; a split or
/// adventure card is one object, with its parts under `faces`.
std::vector<Json> sidesToJson(const Schema& schema, const Card& card);

/// An MTGJSON v5 set file.
std::string formatMtgJson(const CardSet& set);
std::string formatJsonLines(const CardSet& set);

} // namespace triptych::cards
