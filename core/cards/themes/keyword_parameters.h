#pragma once

#include "core/cards/keywords.h"
#include "core/common/random.h"

namespace triptych::cards {

/// A card of the set that has a keyword.
struct KeywordExample {
    Face face;
    std::vector<std::string> parameters;
};

/// Numbers, costs or words for each of the keyword's placeholders. They follow the examples, or else hand-written rules
/// that read the reminder. Numbers grow with `size`, a mana value, and costs follow the face's own.
std::vector<std::string> drawParameters(const Keyword& keyword, std::span<const KeywordExample> examples,
                                        const Face& face, int size, Random& random);

/// With these in place of "{param1}" and so on.
std::string withParameters(std::string text, std::span<const std::string> parameters);

} // namespace triptych::cards
