#include "core/cards/completion/connotation.h"

#include "core/cards/completion/brief.h"
#include "core/cards/completion/prompt.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

std::span<const Association> about(const Associations& associations, std::string_view key) {
    return std::ranges::equal_range(associations, key, {},
                                    [](const Association& each) -> std::string_view { return each.trait->key; });
}

/// The word before "of", or else the last: "Cave Goblin" is a Goblin, and "Goblin Grenade" is not.
std::string headOf(const std::string& name) {
    const std::vector<std::string> words = splitWords(name.substr(0, name.find(" of ")));
    return words.empty() ? "" : capitalised(words.back());
}

/// "Healing Rain" says what it does as a brief would. That counts where real names point the same way, however faintly.
Associations readName(const WordSense& sense, const std::string& name) {
    Associations associations = sense.read(Prose::Name, name);
    for (const Association& asked : sense.read(Prose::Brief, name)) {
        const auto same = std::ranges::lower_bound(associations, *asked.trait, {},
                                                   [](const Association& each) -> const Trait& { return *each.trait; });
        if (same != associations.end() && *same->trait == *asked.trait && same->lift() > 0.3) {
            same->chance = std::max(same->chance, 0.7 * asked.chance);
        }
    }
    return associations;
}

/// As "Zombie" is. The "Forest" of "Forest Elk" is not, and the "Giant" of "Giant Toad" is only its size.
bool isRace(const Language& language, const std::string& word) {
    return word != "Giant" &&
           std::ranges::any_of(language.sense->read(Prose::Name, word + " Warrior"), [&](const Association& each) {
               return each.chance > 0.5 && *each.trait == Trait{key::kSubtypes, word};
           });
}

Meaning meaningOf(const Language& language, const std::string& name, const Associations& associations) {
    Meaning meaning = Glossary::of(*language.schema->rules).ofName(name);
    // An "Eager Recruit" is no spell that recruits.
    const auto isBelied = [&](const Association& each) {
        const auto effect = std::ranges::find(meaning.effects, each.trait->value, &Effect::name);
        return effect != meaning.effects.end() && partOf(*effect) == Part::Outline && each.chance < 0.04;
    };
    if (std::ranges::any_of(about(associations, Trait::kEffect), isBelied)) {
        return {};
    }
    // A "Zombie Stag" is both.
    if (const auto words = splitWords(name); words.size() == 2 && meaning.face.fields.size() == 1 &&
                                             meaning.face.has(key::kSubtypes) && isRace(language, words[0]) &&
                                             words[0] != meaning.face[key::kSubtypes]) {
        meaning.face.fields[key::kSubtypes].insert(0, words[0] + " ");
    }
    return meaning;
}

} // namespace

Connotation::Connotation(const Language& language, const std::string& name, const std::string& flavor)
    : language_(&language), name_(name) {
    if (language.sense && !name.empty()) {
        readings_.push_back({readName(*language.sense, name)});
        meaning_ = meaningOf(language, name, readings_.front().associations);
    }
    if (language.sense && !flavor.empty()) {
        readings_.push_back({language.sense->read(Prose::Flavor, flavor), name.empty() ? 1.2 : 0.6});
    }
}

bool Connotation::takeMeaning(Face& face) const {
    Face meant = face;
    const auto takes = [&](const auto& field) { return suggest(*language_->schema, meant, field.first, field.second); };
    if (!std::ranges::all_of(meaning_.face.fields, takes)) {
        return false;
    }
    face = std::move(meant);
    return true;
}

std::vector<const Effect*> Connotation::deeds(Face face) const {
    if (meaning_.effects.empty()) {
        return {};
    }
    const GameRules& rules = *language_->schema->rules;
    const bool isTyped = face.has(rules.traits().typeLineKeys.front()) || face.has(key::kSubtypes);
    const auto isRuledOut = [&](const Effect* effect) {
        const auto ways = promptsOf(*effect);
        const bool isOfType = partOf(effect) == Part::Outline && ways.front().opening.empty();
        return isTyped && isOfType && !std::ranges::contains(rules.effectsOf(face), effect);
    };
    return takeMeaning(face) && std::ranges::none_of(meaning_.effects, isRuledOut) ? meaning_.effects
                                                                                   : std::vector<const Effect*>();
}

void Connotation::outline(Face& face, Random& random) const {
    if (isEmpty()) {
        return;
    }
    const Schema& schema = *language_->schema;
    const Associations& associations = readings_.front().associations;
    takeMeaning(face);
    if (const std::string head = headOf(name_);
        isWellKnown(language_->facts.subtypes, head) && !face.has(key::kSubtypes)) {
        // A type that goes with another, as a Wizard is also a Human, is left to the boosts.
        const auto own =
            std::ranges::find(associations, Trait{key::kSubtypes, head}, [](const auto& each) { return *each.trait; });
        if (own == associations.end() || own->chance < 0.5) {
            suggest(schema, face, key::kSubtypes, head);
        }
    }

    constexpr double kSharpness = 4;
    const std::string& typesKey = schema.rules->traits().typeLineKeys.front();
    const auto types = about(associations, typesKey);
    const auto weights = mapped(types, [&](const Association& type) {
        Face typed = face;
        // Most cards are of one type, which would otherwise win whenever the words leave a doubt.
        const double evidence = type.chance / std::pow(type.usualChance, 0.25);
        return type.chance > 0.01 && suggest(schema, typed, typesKey, type.trait->value)
                   ? std::pow(evidence, kSharpness)
                   : 0;
    });
    if (!face.has(typesKey) && std::ranges::any_of(weights, [](double weight) { return weight > 0; })) {
        face.fields[typesKey] = types[random.weighted(weights)].trait->value;
    }
}

const Effect* Connotation::drawEffect(Random& random) const {
    std::vector<const Effect*> effects;
    std::vector<double> weights;
    for (const Association& each :
         isEmpty() ? std::span<const Association>() : about(readings_.front().associations, Trait::kEffect)) {
        const Effect* effect =
            each.chance > 0.07 && each.lift() > 1 ? findEffect(*language_->schema->rules, each.trait->value) : nullptr;
        if (effect != nullptr && partOf(effect) != Part::Outline) {
            effects.push_back(effect);
            weights.push_back(std::pow(each.chance * each.lift(), 3));
        }
    }
    return effects.empty() ? nullptr : effects[random.weighted(weights)];
}

std::vector<std::string> Connotation::keywords() const {
    std::vector<std::string> keywords = meaning_.words;
    for (const Association& each :
         isEmpty() ? std::span<const Association>() : about(readings_.front().associations, Trait::kKeyword)) {
        if (each.chance > 0.6 && !std::ranges::contains(keywords, each.trait->value)) {
            keywords.push_back(each.trait->value);
        }
    }
    return keywords;
}

std::map<TokenId, double> Connotation::boosts(const Field& field) const {
    constexpr double kStrength = 1.5;
    constexpr double kLeastLift = -2;
    std::map<TokenId, double> boosts;
    for (const auto& [associations, weight] : readings_) {
        const auto values = about(associations, field.key);
        if (values.empty()) {
            continue;
        }
        // The field's end takes no boost, so the others are measured from it.
        const double ofEnd = values.front().trait->value.empty()
                                 ? values.front().lift()
                                 : std::ranges::max(values, {}, &Association::lift).lift() / 2;
        std::map<TokenId, double> lifts;
        for (const Association& value : values) {
            lifts[language_->vocabulary.find(value.trait->value)] = std::max(value.lift(), kLeastLift);
        }
        for (const TokenId token : language_->vocabulary.tokensOf(field)) {
            boosts[token] += kStrength * weight * ((lifts.contains(token) ? lifts[token] : kLeastLift) - ofEnd);
        }
    }
    return boosts;
}

double Connotation::fit(const Face& face) const {
    double fit = 0;
    if (!isEmpty()) {
        const std::vector<Trait> traits = traitsOf(*language_->schema, face);
        for (const auto& [associations, weight] : readings_) {
            fit += weight * fitOf(associations, traits);
        }
    }
    return fit;
}

} // namespace triptych::cards
