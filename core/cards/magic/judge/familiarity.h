#pragma once

#include "core/cards/completion/judge.h"

namespace triptych::cards {

/// Remembers which words follow one another on real cards, as hashes.
void learnWording(std::span<const Face> faces, JudgeTables& tables);

/// From 0 to 1: the share of a canonical text's pairs of words that no real card has. Numbers, mana and subtypes may
/// be any. It is 0 for tables that have not learned wording.
double strangenessOf(const JudgeTables& tables, std::string_view text);

} // namespace triptych::cards
