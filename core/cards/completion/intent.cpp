#include "core/cards/completion/intent.h"

#include "core/cards/language/hints.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <climits>

namespace triptych::cards {
namespace {

/// The network loses its way with more.
constexpr std::size_t kMostMentions = 2;

const Effect* roleOf(const GameRules& rules, const Face& face) {
    const std::string role = join(splitWords(replaceAll(toLower(face[key::kRole]), "_", " ")), "-");
    if (const Effect* effect = findEffect(rules, role); effect != nullptr && effect->isRole) {
        return effect;
    }
    if (!role.empty() && !rules.effects().empty()) {
        throw Error(
            fmt::format("\"{}\" is not a role. The roles are {}.", face[key::kRole], join(rolesOf(rules), ", ")));
    }
    return nullptr;
}

Connotation connotationOf(const Language& language, const Face& given, const Wishes& wishes) {
    if (given.has(key::kText)) {
        return {language, "", ""};
    }
    const std::string& name = given[key::kName];
    return {language, isMereMark(name) || name.empty() ? wishes.subject : name, given[key::kFlavor]};
}

} // namespace

std::vector<std::string> rolesOf(const GameRules& rules) {
    std::vector<std::string> roles;
    for (const Effect& effect : rules.effects()) {
        if (effect.isRole) {
            roles.emplace_back(effect.name);
        }
    }
    return roles;
}

Intent::Intent(const Language& language, const Face& given)
    : language_(&language), schema_(language.schema.get()), wishes_(readBrief(language, given)),
      connotation_(connotationOf(language, given, wishes_)) {
    if (const Effect* role = roleOf(*schema_->rules, given);
        role != nullptr && !std::ranges::contains(wishes_.effects, role)) {
        wishes_.effects.push_back(role);
    }
    if (given.has(key::kText)) {
        wishes_ = {.face = wishes_.face};
    } else if (!isDemanding()) {
        wishes_.effects = connotation_.deeds(wishes_.face);
    }
    std::ranges::stable_sort(wishes_.effects, {}, partOf);
}

bool Intent::suitsDeeds(const Effect& effect, const Prompt& way) const {
    const auto goesWith = [&](const Prompt& other) {
        return std::ranges::includes(other.face.fields, way.face.fields);
    };
    return partOf(&effect) == Part::Outline && std::ranges::any_of(wishes_.effects, [&](const Effect* other) {
               return partOf(other) == Part::Result && std::ranges::any_of(promptsOf(*other), goesWith);
           });
}

void Intent::follow(const Effect& effect, bool leads, Prompt& prompt, Random& random) const {
    const bool isTaught = language_->vocabulary.findTag(effect.name) != Vocabulary::kUnknown;
    const Field* colorsField = schema_->findByAnyName("colors");
    const std::string colors = colorsField == nullptr ? "" : prompt.face[colorsField->key];
    const auto namesColors = [](const Prompt& way) { return way.opening.contains('$'); };
    std::vector<Prompt> ways = promptsOf(effect);
    if (const auto way = std::ranges::find_if(ways, namesColors); way != ways.end() && colors.size() == 2) {
        prompt.face.fields.insert_range(way->face.fields);
        prompt.opening = replaceAll(replaceAll(way->opening, "$1", colors.substr(0, 1)), "$2", colors.substr(1));
        return;
    }
    std::erase_if(ways, namesColors);
    random.shuffle(ways);
    const auto isSequel = [](const Prompt& way) { return !way.sequel.empty(); };
    if (const auto way = std::ranges::find_if(ways, isSequel); way != ways.end() && prompt.opening.ends_with(',')) {
        prompt.opening += " " + way->sequel;
        prompt.mentions.append_range(way->mentions);
        return;
    }
    std::erase_if(ways, isSequel);
    // A spell that counters is an instant, and one that sweeps a sorcery.
    std::ranges::stable_partition(ways, [&](const Prompt& way) { return suitsDeeds(effect, way); });
    // A way for one of the card's own colours comes first, and is followed word for word.
    const auto isForItsColor = [&](const Prompt& way) {
        return !colors.empty() && way.face.has(colorsField->key) && colors.contains(way.face[colorsField->key]);
    };
    for (Prompt& way :
         std::ranges::subrange(ways.begin(), std::ranges::stable_partition(ways, isForItsColor).begin())) {
        way.face.fields.erase(colorsField->key);
        leads = true;
    }
    const bool needsWords = !isTaught || leads;
    for (const Prompt& way : ways) {
        Face face = prompt.face;
        const auto takes = [&](const auto& field) { return suggest(*schema_, face, field.first, field.second); };
        const bool canOpen = !needsWords || way.opening.empty() || way.opening.ends_with('\n') ||
                             prompt.opening.empty() || prompt.opening.ends_with('\n');
        if (canOpen && std::ranges::all_of(way.face.fields, takes)) {
            prompt.face = std::move(face);
            if (needsWords) {
                prompt.opening.insert(way.opening.ends_with('\n') ? 0 : prompt.opening.size(), way.opening);
                prompt.mentions.append_range(way.mentions);
            }
            return;
        }
    }
    if (!isTaught) {
        // On a card of another type, the model must find its own way to the opening's rarest word.
        const Prompt& any = ways.front();
        const std::vector<std::string> words = splitRulesText(toLower(any.opening));
        const auto rarest = std::ranges::min_element(words, {}, [&](const std::string& word) {
            return isWord(word) ? language_->vocabulary.count(language_->vocabulary.find(word)) : INT_MAX;
        });
        prompt.mentions.append_range(any.mentions.empty() && rarest != words.end() ? std::vector{*rarest}
                                                                                   : any.mentions);
    }
}

Prompt Intent::draw(bool leads, Random& random) const {
    Prompt prompt{.face = wishes_.face, .mentions = wishes_.words};
    // "A hasty attacker" is a creature, whatever its noun suggests. A role says more about the type than a name does.
    const auto firstDeed =
        std::ranges::find_if(wishes_.effects, [](const Effect* effect) { return partOf(effect) != Part::Outline; });
    const auto followEach = [&](auto first, auto last) {
        std::for_each(first, last, [&](const Effect* effect) { follow(*effect, leads, prompt, random); });
    };
    followEach(wishes_.effects.begin(), firstDeed);
    if (prompt.face[key::kRole].empty() || random.chance(0.5)) {
        connotation_.outline(prompt.face, random);
    }
    followEach(firstDeed, wishes_.effects.end());
    std::vector<const Effect*> effects = wishes_.effects;
    if (const Effect* implied = isDemanding() ? nullptr : connotation_.drawEffect(random)) {
        effects.push_back(implied);
    }
    std::ranges::sort(effects); // In the order of the game's table, as in training.
    prompt.tags = mapped(effects, [this](const Effect* effect) { return language_->vocabulary.findTag(effect->name); });
    std::erase(prompt.tags, Vocabulary::kUnknown);
    for (std::string& keyword : connotation_.keywords()) {
        if (!std::ranges::contains(prompt.mentions, keyword)) {
            prompt.mentions.push_back(std::move(keyword));
        }
    }
    // A model that knows tags takes words as hints too, which unlike mentions it may ignore.
    const bool takesHints = language_->vocabulary.findTag(tag::kRecent) != Vocabulary::kUnknown;
    std::vector<std::string> hints =
        mapped(wishes_.terms, [](const std::string& term) { return splitWords(replaceAll(term, "|", " ")).front(); });
    if (!wishes_.topics.empty() && random.chance(0.5)) {
        hints.push_back(random.pick(wishes_.topics));
    }
    random.shuffle(hints);
    for (const std::string& hint : hints | std::views::take(kMostMentions)) {
        if (const TokenId token = language_->vocabulary.find(hint);
            token != Vocabulary::kUnknown && !std::ranges::contains(prompt.tags, token) && takesHints) {
            prompt.tags.push_back(token);
        }
    }
    prompt.mentions.resize(std::min(prompt.mentions.size(), kMostMentions));
    return prompt;
}

std::map<TokenId, double> Intent::boostsOfName() const {
    constexpr double kPull = 5;
    const std::string noun = capitalised(wishes_.subject);
    const TokenId token = language_->vocabulary.findInNames(noun);
    // A subtype draws the name after it as it is.
    if (language_->vocabulary.spelling(token) != noun || isWellKnown(language_->facts.subtypes, noun)) {
        return {};
    }
    return {{token, kPull}};
}

bool Intent::isDisjointed(const Face& face) const {
    const auto hasBoth = [](const auto& effects) {
        return std::ranges::contains(effects, Part::Trigger, partOf) &&
               std::ranges::contains(effects, Part::Result, partOf);
    };
    const auto joinsThem = [&](std::string_view line) {
        Face part = face;
        part.fields[key::kText] = line;
        std::vector<const Effect*> done = schema_->rules->effectsOf(part);
        std::erase_if(done, [this](const Effect* effect) { return !std::ranges::contains(wishes_.effects, effect); });
        return hasBoth(done);
    };
    const auto lines = splitLines(face[key::kText]);
    return hasBoth(wishes_.effects) && lines.size() > 1 && std::ranges::none_of(lines, joinsThem);
}

int Intent::countMisses(Face face) const {
    if (!isDemanding()) {
        return 0;
    }
    // What is only one mode of several is not what was asked for, unless modes were.
    if (!std::ranges::contains(wishes_.effects, "modal", &Effect::name)) {
        face.fields[key::kText] = face[key::kText].substr(0, face[key::kText].find("•"));
    }
    const std::vector<const Effect*> done = schema_->rules->effectsOf(face);
    const std::string text = toLower(face[key::kText]);
    const auto misses =
        std::ranges::count_if(wishes_.effects,
                              [&](const Effect* effect) { return !std::ranges::contains(done, effect); }) +
        std::ranges::count_if(wishes_.words, [&](const std::string& word) { return !text.contains(word); });
    return misses == 0 && isDisjointed(face) ? 1 : static_cast<int>(misses);
}

int Intent::countUnsaid(const Face& face) const {
    const std::string text = toLower(face[key::kText]);
    return static_cast<int>(std::ranges::count_if(wishes_.terms, [&](const std::string& term) {
        return std::ranges::none_of(split(term, '|'), [&](std::string_view form) { return text.contains(form); });
    }));
}

double Intent::fit(const Face& face) const {
    constexpr double kWorthOfTopic = 1.5;
    constexpr std::size_t kStem = 5;
    const std::string text = toLower(face[key::kText]);
    const auto topics = std::ranges::count_if(
        wishes_.topics, [&](const std::string& word) { return text.contains(word.substr(0, kStem)); });
    return connotation_.fit(face) + (kWorthOfTopic * static_cast<double>(topics));
}

} // namespace triptych::cards
