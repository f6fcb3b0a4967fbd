#pragma once

#include "core/cards/schema.h"

#include <string>
#include <vector>

namespace triptych::cards {

/// A field's value as the tokens that a model reads, in their printed case. A name gives its whole words.
/// A field that does not belong on the card, such as a creature's left-over loyalty, gives none.
std::vector<std::string> tokenizeField(const GameRules& rules, const Field& field, const Face& face);

/// "Kareth" gives "Ka" and "reth". A name's rare words are learned as syllables, so that new ones can be invented.
std::vector<std::string> splitSyllables(std::string_view word);

/// Equal for cards whose rules text says the same, whatever their names and reminders. 0 for no text.
std::uint64_t textFingerprint(const GameRules& rules, const Face& face);
std::uint64_t nameFingerprint(std::string_view name);

} // namespace triptych::cards
