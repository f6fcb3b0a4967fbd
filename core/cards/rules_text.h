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

/// Replaces whole words only. With `outsideQuotes`, abilities that the card grants to others are left alone.
std::string replaceWords(std::string text, std::string_view from, std::string_view to, bool outsideQuotes = false);

/// The face's rules text, with "~" for its name and for "CARDNAME".
std::string withSelfMarked(const Face& face);
/// Without reminders, and with typographic marks made plain.
std::string plainWording(std::string_view text);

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
