#include "core/cards/plan/per_booster.h"

#include "core/cards/draft/boosters.h"
#include "core/cards/game_rules.h"
#include "core/cards/pattern.h"
#include "core/cards/plan/measures.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

/// "Flying, ward {2}" gives flying and ward, and "Landfall — Whenever" landfall.
std::set<std::string> keywordsIn(std::string_view text) {
    static const Pattern beforeDash(R"(\A(?!choose|[ivx]+\b)[a-z']+( [a-z']+){0,2}(?=( \d+)? ?—.))");
    static const Pattern listed(
        R"(\A(?!level )(protection(?= from)|enchant(?= )|[a-z'-]{3,}( [a-z'-]{2,}){0,2}(?=( [\d{x].*)?\z)))");
    std::set<std::string> keywords;
    for (const std::string_view line : splitLines(text)) {
        keywords.insert(beforeDash.firstMatchIn(line));
        if (line.find_first_of(".:\"") == std::string_view::npos && !line.contains("—")) {
            for (const std::string_view part : split(line, ',')) {
                keywords.insert(listed.firstMatchIn(trim(part)));
            }
        }
    }
    keywords.erase("");
    return keywords;
}

/// A set's own keyword may be a verb in mid-sentence. Any other counts only where the card has it.
std::set<std::string> mechanicsOf(const CardSet& set, const Card& card) {
    std::set<std::string> mechanics;
    for (const Face& face : card.faces) {
        const std::string text = toLower(set.schema->rules->canonicalText(face));
        mechanics.merge(keywordsIn(text));
        for (const Keyword& keyword : set.keywords) {
            if (const std::string name = toLower(keyword.name); !name.empty() && replaceWords(text, name, "") != text) {
                mechanics.insert(name);
            }
        }
    }
    mechanics.erase("enchant");
    return mechanics;
}

} // namespace

BoosterContents boosterContentsOf(const CardSet& set) {
    const Measures measures(*set.schema);
    BoosterContents contents{mapped(measures.all(), [](const Measure& one) { return Frequency{one.key, one.label}; })};
    std::map<std::string, Frequency> mechanics;
    std::set<std::string> own;
    for (const Keyword& keyword : set.keywords) {
        mechanics[*own.insert(toLower(keyword.name)).first];
    }
    for (const auto& [index, chance] : Boosters(set, {.takesBlanks = true}).chances()) {
        const auto add = [&](Frequency& frequency) {
            ++frequency.cards;
            frequency.perBooster += chance;
        };
        for (const std::size_t met : measures.metBy(set.cards[index].front())) {
            add(contents.measures[met]);
        }
        for (const std::string& mechanic : mechanicsOf(set, set.cards[index])) {
            add(mechanics[mechanic]);
        }
    }
    std::erase_if(contents.measures, [&](const Frequency& frequency) {
        const Measure::Kind kind = measures.at(frequency.key).kind;
        return kind == Measure::Kind::Cards || kind == Measure::Kind::Rarity; // The booster's slots settle those.
    });
    for (const auto& [name, counted] : mechanics) {
        if (!name.empty() && (counted.cards > 1 || own.contains(name))) {
            contents.mechanics.push_back({name, capitalised(name), counted.cards, counted.perBooster});
        }
    }
    std::ranges::stable_sort(contents.mechanics, std::greater(), &Frequency::perBooster);
    return contents;
}

} // namespace triptych::cards
