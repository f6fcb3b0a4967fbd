#pragma once

#include "core/cards/card_set.h"

#include <span>

namespace triptych::cards {

/// "creature, aura" gives "Creature" and "Aura".
std::vector<std::string> parseTypes(std::string_view typed);

/// The pairs of colours that can have an archetype. Empty in a game without them.
std::span<const std::string> archetypePairs(const Schema& schema);
/// One of those, from "uw" or "white blue". Throws Error.
std::string parsePair(const Schema& schema, std::string_view typed);

/// Adds each name that is not blank and not yet there.
void addNames(std::vector<std::string>& names, std::span<const std::string> more);

/// Has archetypes follow a keyword whose name was changed in place.
void followRenaming(std::span<const Keyword> before, std::span<const Keyword> after, Archetypes& archetypes);

/// Whether completions of the set's cards depend on more than its cards.
bool hasThemes(const CardSet& set);

} // namespace triptych::cards
