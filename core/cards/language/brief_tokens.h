#pragma once

#include "core/cards/language/vocabulary.h"

#include <set>

namespace triptych::cards {

namespace tag {
/// Stands before and after the words of a brief.
inline constexpr std::string_view kBrief = "brief";
} // namespace tag

/// The encoder is given no more than these.
inline constexpr std::size_t kMostWordsOfBrief = 40;

bool readsBriefs(const Vocabulary& vocabulary);

/// A brief as the encoder reads it, between its two tags. A word is a token of rules text, a tag of its own or else a
/// piece of names, in whichever form the vocabulary has it. Empty for a model that was taught no briefs.
Tokens encodeBrief(const Vocabulary& vocabulary, std::string_view brief);

/// Whether the model reads briefs, and knows this word as more than a piece of names.
bool isWordOfBriefs(const Vocabulary& vocabulary, const std::string& word);

/// The tags for the commonest words of these briefs that rules texts lack, each with the briefs that have it.
std::map<std::string, std::vector<std::size_t>> tagsOfBriefs(std::span<const std::string> briefs,
                                                             const std::set<std::string>& rulesWords);

} // namespace triptych::cards
