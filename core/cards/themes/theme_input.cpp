#include "core/cards/themes/theme_input.h"

#include "core/cards/game_rules.h"
#include "core/cards/magic/colors.h"
#include "core/cards/rules_text.h"
#include "core/cards/set_rules.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {

std::vector<std::string> parseTypes(std::string_view typed) {
    std::vector<std::string> words = splitWords(replaceAll(toLower(typed), ",", " "));
    std::erase_if(words, [](const std::string& word) { return word == "and" || word == "or"; });
    return mapped(words, capitalised);
}

std::span<const std::string> archetypePairs(const Schema& schema) {
    return schema.rules->setRules().deckColors();
}

std::string parsePair(const Schema& schema, std::string_view typed) {
    const auto pairs = archetypePairs(schema);
    if (pairs.empty()) {
        throw Error(fmt::format("{} has no pairs of colours, so its sets have no archetypes", schema.title));
    }
    const std::string pair = parseColors(typed);
    if (!std::ranges::contains(pairs, pair)) {
        throw Error(fmt::format("\"{}\" is no pair of colours: use one of {}", typed, join(pairs, ", ")));
    }
    return pair;
}

void addNames(std::vector<std::string>& names, std::span<const std::string> more) {
    for (const std::string& name : more) {
        if (!trim(name).empty() && !std::ranges::contains(names, trim(name))) {
            names.emplace_back(trim(name));
        }
    }
}

void followRenaming(std::span<const Keyword> before, std::span<const Keyword> after, Archetypes& archetypes) {
    for (auto& [pair, archetype] : archetypes) {
        const auto named = std::ranges::find(before, archetype.keyword, &Keyword::name);
        if (before.size() == after.size() && named != before.end() && !named->name.empty() &&
            !after[named - before.begin()].name.empty()) {
            archetype.keyword = after[named - before.begin()].name;
        }
    }
}

bool hasThemes(const CardSet& set) {
    return !set.archetypes.empty() || set.world != World() ||
           std::ranges::any_of(set.keywords, [](const Keyword& keyword) { return keyword.share > 0; });
}

} // namespace triptych::cards
