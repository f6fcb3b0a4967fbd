#pragma once

#include "core/cards/card.h"

#include <initializer_list>
#include <string>
#include <vector>

namespace triptych::cards {

using Phrases = std::initializer_list<std::string_view>;

bool containsAny(std::string_view text, Phrases phrases);
bool startsWithAny(std::string_view text, Phrases phrases);

/// The face's rules text with one wording for every era, and "~" for each way that a card of Magic names itself.
std::string oracleText(const Face& face);

/// A face's rules text, ready for searching: canonical and in lower case.
struct Lines {
    explicit Lines(const Face& face);

    std::string whole;
    /// Line by line, without the abilities in quotation marks, which are those of other cards.
    std::vector<std::string> own;

    bool anyContains(Phrases phrases) const;
    bool anyStartsWith(Phrases phrases) const;
};

} // namespace triptych::cards
