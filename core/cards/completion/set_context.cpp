#include "core/cards/completion/set_context.h"

#include "core/cards/keywords.h"
#include "core/cards/language/corpus_facts.h"
#include "core/cards/language/tokenizer.h"
#include "core/cards/rules_text.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards {

Gist gistOf(const GameRules& rules, const Face& face) {
    constexpr std::array<std::string_view, 13> kAmounts{"a",   "an",    "one",   "two",  "three", "four", "five",
                                                        "six", "seven", "eight", "nine", "ten",   "x"};
    Gist gist;
    std::string previous;
    for (std::string word : splitRulesText(toLower(rules.canonicalText(face)))) {
        if (isWord(word) && !std::ranges::contains(kAmounts, word)) {
            word.resize(word.size() - (word.ends_with('s') ? 1 : 0)); // "Draw a card" and "draw two cards".
            gist.push_back(stableHash(previous + " " + word));
            previous = word;
        }
    }
    std::ranges::sort(gist);
    gist.erase(std::ranges::unique(gist).begin(), gist.end());
    return gist;
}

double similarity(const Gist& first, const Gist& second) {
    Gist shared;
    std::ranges::set_intersection(first, second, std::back_inserter(shared));
    const std::size_t either = first.size() + second.size() - shared.size();
    return either == 0 ? 1 : static_cast<double>(shared.size()) / static_cast<double>(either);
}

SetContext SetContext::of(const CardSet& set) {
    SetContext context{.ownKeywords = set.keywords, .archetypes = set.archetypes, .world = set.world};
    for (const Card& card : set.cards) {
        for (const Face& face : card.faces) {
            context.add(*set.schema->rules, face);
        }
    }
    return context;
}

void SetContext::add(const GameRules& rules, const Face& face) {
    for (const std::string& subtype : rules.subtypesOf(face)) {
        ++subtypeCounts[subtype];
    }
    for (const std::string& keyword : keywordsOf(rules.canonicalText(face))) {
        ++keywordCounts[keyword];
    }
    const auto isNamed = [text = toLower(face[key::kText])](const Keyword& own) {
        return text.contains(toLower(own.name));
    };
    if (std::ranges::any_of(ownKeywords, isNamed) || !keywordUsesIn(face[key::kText], ownKeywords).empty()) {
        keywordExamples.push_back({.fields = face.fields});
    }
    ++faceCount;
    avoid(rules, face);
}

void SetContext::avoid(const GameRules& rules, const Face& face) {
    names.insert(nameFingerprint(face[key::kName]));
    gists.push_back(gistOf(rules, face));
}

bool SetContext::hasName(std::string_view name) const {
    return names.contains(nameFingerprint(name));
}

bool SetContext::hasNearly(const Gist& gist) const {
    return gist.size() > 2 &&
           std::ranges::any_of(gists, [&](const Gist& other) { return similarity(gist, other) >= 0.75; });
}

} // namespace triptych::cards
