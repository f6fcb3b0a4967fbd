#pragma once

#include "core/cards/card.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

/// Stands for the card itself.
inline const std::string kSelf = "~";

/// Without parenthesised sentences, and without the lines that held nothing else. "(2)" stays: it is a cost.
std::string withoutReminders(std::string_view text);

/// The face's rules text as models and the checker read it: no reminders, one wording for every era, typographic
/// marks made plain, and "~" for each way a card names itself.
std::string canonicalText(const Face& face);

/// With the name in place of "~" and "CARDNAME".
std::string withNameInPlace(std::string text, const Face& face);

/// Splits into words, numbers, symbols, punctuation marks and line breaks. Letter case is kept.
std::vector<std::string> splitRulesText(std::string_view text);

/// Whether the token at `index` takes a capital because of its place.
bool startsSentence(std::span<const std::string> tokens, std::size_t index);

/// Joins tokens with Oracle's spacing, and capitalises each that starts a sentence. With `from`, it gives only what
/// follows the first `from` tokens.
std::string joinRulesText(std::span<const std::string> tokens, std::size_t from = 0);

/// Text that ends in "…" or "..." is to be continued. Gives the part before that mark.
std::optional<std::string> unfinishedPart(std::string_view text);

/// Whether a name, such as "-", cannot be told from the punctuation of rules text.
bool isMereMark(std::string_view name);

bool isWord(std::string_view token);
std::string capitalised(std::string word);

} // namespace triptych::cards
