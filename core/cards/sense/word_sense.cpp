#include "core/cards/sense/word_sense.h"

#include "core/cards/game_rules.h"
#include "core/cards/language/corpus_facts.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {

std::vector<Trait> traitsOf(const Schema& schema, const Face& face) {
    const GameRules& rules = *schema.rules;
    std::set<Trait> traits;
    for (const Field& field : schema.fields) {
        if (field.key == key::kSubtypes) {
            for (const std::string& subtype : field.items(face[field.key])) {
                traits.insert({field.key, subtype});
            }
        } else if ((field.kind == FieldKind::Words || field.kind == FieldKind::Choice) && field.isModelled() &&
                   !field.isHidden && field.key != key::kRarity) {
            traits.insert({field.key, face[field.key]});
        }
    }
    for (const std::string& keyword : keywordsOf(rules.canonicalText(face))) {
        traits.insert({std::string(Trait::kKeyword), keyword});
    }
    for (const Effect* effect : rules.effectsOf(face)) {
        traits.insert({std::string(Trait::kEffect), std::string(effect->name)});
    }
    return {traits.begin(), traits.end()};
}

double Association::lift() const {
    return std::log((chance + 1e-6) / usualChance);
}

double fitOf(const Associations& associations, std::span<const Trait> traits) {
    // One trait alone, such as a creature type that the words repeat, must not outweigh all the others.
    constexpr double kMostLift = 2.5;
    double fit = 0;
    for (const Association& each : associations) {
        fit += std::ranges::binary_search(traits, *each.trait)
                   ? std::min(each.lift(), kMostLift)
                   : std::log((1.01 - each.chance) / (1.01 - each.usualChance));
    }
    return fit;
}

} // namespace triptych::cards
