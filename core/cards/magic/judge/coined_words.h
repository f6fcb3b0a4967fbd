#pragma once

#include "core/cards/completion/judge.h"

namespace triptych::cards {

/// Finds the words of real names that a dictionary's lower-case `words` lack, and the pairs of words that recur.
void learnCoinedWords(std::span<const Face> faces, const std::set<std::string>& words, JudgeTables& tables);

bool hasCoinedWord(const JudgeTables& tables, const std::string& name);

} // namespace triptych::cards
