#include "core/cards/language/tokenizer.h"

#include "core/cards/game_rules.h"
#include "core/cards/rules_text.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

std::vector<std::string> tokenizeField(const GameRules& rules, const Field& field, const Face& face) {
    const std::string& value = face[field.key];
    const bool placeIsKnown = std::ranges::all_of(field.appliesTo, [&](const auto& on) { return face.has(on.first); });
    if (value.empty() || (placeIsKnown && !field.belongsOn(face))) {
        return {};
    }
    switch (field.kind) {
    case FieldKind::Name:
        return splitWords(replaceAll(value, ",", " ,"));
    case FieldKind::Words:
        return field.items(value);
    case FieldKind::Text:
        return splitRulesText(rules.canonicalText(face));
    case FieldKind::ManaCost:
        return splitRulesText(value);
    default:
        return {value};
    }
}

std::vector<std::string> splitSyllables(std::string_view word) {
    const auto isVowel = [&](std::size_t at) {
        return at < word.size() && std::string_view("aeiouyAEIOU").contains(word[at]);
    };
    const auto isAscii = [&](std::size_t at) { return static_cast<unsigned char>(word[at]) < 0x80; };
    std::vector<std::string> syllables{""};
    bool hasVowel = false;
    for (std::size_t at = 0; at < word.size(); ++at) {
        // A syllable starts at the last consonant before a vowel, unless that would part "th" or "sh".
        const bool isDigraph = word.substr(at + 1).starts_with('h') && isVowel(at + 2);
        if (hasVowel && isAscii(at) && !isVowel(at) && (isVowel(at + 1) || isDigraph)) {
            syllables.emplace_back();
            hasVowel = false;
        }
        hasVowel = hasVowel || isVowel(at);
        syllables.back() += word[at];
    }
    return syllables;
}

std::uint64_t textFingerprint(const GameRules& rules, const Face& face) {
    const auto tokens = splitRulesText(toLower(rules.canonicalText(face)));
    return tokens.empty() ? 0 : stableHash(join(tokens, " "));
}

std::uint64_t nameFingerprint(std::string_view name) {
    std::string letters = toLower(name);
    std::erase_if(letters, [](char letter) { return std::string_view(" ,-'").contains(letter); });
    return stableHash(letters);
}

} // namespace triptych::cards
