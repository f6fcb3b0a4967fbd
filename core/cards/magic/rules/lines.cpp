#include "core/cards/magic/rules/lines.h"

#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

bool containsAny(std::string_view text, Phrases phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.contains(phrase); });
}

bool startsWithAny(std::string_view text, Phrases phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.starts_with(phrase); });
}

Lines::Lines(const Face& face) : whole(toLower(canonicalText(face))) {
    for (const std::string_view line : splitLines(whole)) {
        std::string& kept = own.emplace_back();
        bool isQuoted = false;
        for (const char letter : line) {
            isQuoted = isQuoted != (letter == '"');
            if (!isQuoted || letter == '"') {
                kept += letter;
            }
        }
    }
}

bool Lines::anyContains(Phrases phrases) const {
    return std::ranges::any_of(own, [&](const std::string& line) { return containsAny(line, phrases); });
}

bool Lines::anyStartsWith(Phrases phrases) const {
    return std::ranges::any_of(own, [&](const std::string& line) { return startsWithAny(line, phrases); });
}

} // namespace triptych::cards
