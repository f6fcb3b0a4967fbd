#include "core/cards/completion/intent.h"

#include "core/cards/checker/checker.h"
#include "core/cards/completion/judge.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <mutex>

namespace triptych::cards {
namespace {

/// The network was trained on one mention, and loses its way with more than two.
constexpr std::size_t kMostMentions = 2;
constexpr int kWellKnown = 8;
constexpr std::size_t kLongestBrief = 500;

/// Compiled once, since that takes longer than a completion.
const Pattern& cuesOf(const Effect& effect) {
    static std::mutex mutex;
    static std::map<const Effect*, Pattern> patterns;
    const std::scoped_lock lock(mutex);
    return patterns.try_emplace(&effect, effect.cues).first->second;
}

/// The word as it stands, then what it may be the plural or a form of.
std::vector<std::string> formsOf(const std::string& word) {
    std::vector forms{word};
    for (const auto& [ending, stem] : {std::pair<std::string_view, const char*>{"s", ""},
                                       {"es", ""},
                                       {"ves", "f"},
                                       {"ies", "y"},
                                       {"ing", ""},
                                       {"ing", "e"}}) {
        if (word.size() > ending.size() + 1 && word.ends_with(ending)) {
            forms.push_back(word.substr(0, word.size() - ending.size()) + stem);
        }
    }
    return forms;
}

bool isWellKnown(const std::map<std::string, WordUsage>& usages, const std::string& word) {
    return usages.contains(word) && usages.at(word).cards >= kWellKnown;
}

/// In "a wall that punishes attackers", what the card is comes before "that" and what it does after.
bool endsSubject(std::string_view word) {
    return std::ranges::contains(split("that which who whose with for to when whenever and against of", ' '), word);
}

Prompt parsePrompt(std::string_view items) {
    Prompt prompt;
    for (const std::string_view item : split(items, ';')) {
        const std::size_t sign = item.find('=');
        if (sign == std::string_view::npos) {
            prompt.mentions.emplace_back(item);
        } else if (const std::string key(item.substr(0, sign)); key == key::kText) {
            prompt.opening = item.substr(sign + 1);
        } else {
            prompt.face.fields[key] = item.substr(sign + 1);
        }
    }
    return prompt;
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

Intent::Intent(const Language& language, Face given)
    : language_(&language), schema_(language.schema.get()), given_(std::move(given)), stated_(given_),
      title_(isMereMark(given_[key::kName]) ? "" : given_[key::kName]) {
    if (schema_->rules->effects().empty()) {
        return;
    }
    readRole();
    readBrief();
    if (!given_.has(key::kText) && !given_[key::kName].empty()) {
        readName();
    }
    if (given_.has(key::kText)) {
        effects_.clear();
        words_.clear();
        title_.clear();
    }
    // What only states a field goes first, then a trigger, which settles the type, and last what it triggers.
    std::ranges::stable_sort(effects_, {}, [](const Effect* effect) {
        const Prompt way = parsePrompt(split(effect->prompts, '|').front());
        return way.opening.empty() && way.mentions.empty() ? 0 : (way.opening.empty() || effect->isRole ? 2 : 1);
    });
}

void Intent::readRole() {
    const std::string role = join(splitWords(replaceAll(toLower(given_[key::kRole]), "_", " ")), "-");
    const auto effects = schema_->rules->effects();
    const auto found = std::ranges::find(effects, role, &Effect::name);
    if (found != effects.end() && found->isRole) {
        effects_.push_back(&*found);
    } else if (!role.empty()) {
        throw Error(fmt::format("\"{}\" is not a role. The roles are {}.", given_[key::kRole],
                                join(rolesOf(*schema_->rules), ", ")));
    }
}

void Intent::readBrief() {
    const std::string brief = join(splitWords(toLower(given_[key::kBrief].substr(0, kLongestBrief))), " ");
    if (brief.empty()) {
        return;
    }
    std::set<std::string> cued;
    for (const Effect& effect : schema_->rules->effects()) {
        if (const std::string cue = cuesOf(effect).firstMatchIn(brief); !cue.empty()) {
            effects_.push_back(&effect);
            cued.insert_range(splitRulesText(cue));
        }
    }
    for (const auto& [keyword, usage] : language_->facts.keywords) {
        if (keyword.contains(' ') && usage.cards >= kWellKnown && brief.contains(keyword)) {
            words_.push_back(keyword);
            cued.insert_range(splitWords(keyword));
        }
    }
    bool isUsed = !cued.empty();
    bool isSubject = true;
    bool isPurposeUsed = false;
    std::string noun;
    std::vector<std::string> purpose;
    for (const std::string& word : splitRulesText(brief)) {
        isSubject = isSubject && !endsSubject(word);
        const auto forms = formsOf(word);
        const bool meansField = isSubject && readSubject(word);
        const bool meansText = !meansField && !cued.contains(word) &&
                               std::ranges::any_of(forms, [this](const std::string& form) { return readDetail(form); });
        isUsed = isUsed || meansField || meansText;
        if (!isSubject) {
            purpose.push_back(word);
            isPurposeUsed = isPurposeUsed || meansText || cued.contains(word);
        }
        noun = isSubject ? (meansField || meansText || cued.contains(word) ? "" : word) : noun;
    }
    title_ = title_.empty() && isUsed ? noun : title_;
    if (given_.has(key::kText) && stated_ == given_) {
        whyUnused_ = "The brief is unused, because the rules text is already written.";
    } else if (!isUsed) {
        whyUnused_ =
            "The brief is unused: none of its words names a type, a keyword or an effect that the model knows.";
    } else if (!purpose.empty() && !isPurposeUsed) {
        whyUnused_ =
            fmt::format("Part of the brief is unused: the model can make nothing of \"{}\".", join(purpose, " "));
    }
}

void Intent::readName() {
    for (const std::string& word : splitWords(title_)) {
        // "Cave Goblin" is a Goblin, and "Goblin Grenade" is not.
        const bool isHead = title_.contains(" of ") ? title_.contains(word + " of ") : title_.ends_with(word);
        if (isHead && isWellKnown(language_->facts.subtypes, word)) {
            suggest(stated_, key::kSubtypes, word);
        }
    }
    const auto effects = schema_->rules->effects();
    const auto cued =
        std::ranges::find_if(effects, [this](const Effect& effect) { return cuesOf(effect).isIn(toLower(title_)); });
    if (cued != effects.end() && !isDemanding()) {
        effects_.push_back(&*cued);
    }
}

bool Intent::readSubject(const std::string& word) {
    for (const Field& field : schema_->fields) {
        std::string value;
        if (const auto choice = std::ranges::find(field.choices, word, toLower); choice != field.choices.end()) {
            value = *choice;
        } else if (field.key == key::kSubtypes && isWellKnown(language_->facts.subtypes, capitalised(word))) {
            value = capitalised(word);
        } else if (field.kind == FieldKind::Choice && !field.followsFrom.empty()) {
            for (const TokenId token : language_->vocabulary.tokensOf(field)) {
                const std::string known = toUpper(language_->vocabulary.spelling(token));
                value = schema_->rules->describe(field, known) == word ? known : value;
            }
        }
        if (field.isModelled() && !value.empty()) {
            // "Artifact creature" and "white blue" add to what the word before them said.
            const bool adds = stated_.has(field.key) && !given_.has(field.key) && field.key != key::kRarity;
            Face longer = stated_;
            longer.fields.erase(adds ? field.key : "");
            value = !adds ? value
                          : (field.kind == FieldKind::Words ? stated_[field.key] + " " + value
                                                            : schema_->rules->spell(field, stated_[field.key] + value));
            stated_ = suggest(longer, field.key, value) ? longer : stated_;
            return true;
        }
    }
    return false;
}

bool Intent::readDetail(const std::string& word) {
    // Words of many cards, such as "creature", ask for nothing, and words of a few are there by chance.
    constexpr int kCommon = 400;
    constexpr int kRare = 40;
    const Vocabulary& vocabulary = language_->vocabulary;
    const TokenId token = vocabulary.find(word);
    const bool isTerm =
        isWellKnown(language_->facts.keywords, word) || isWellKnown(language_->facts.subtypes, capitalised(word));
    const bool isTelling = isWord(word) && word.size() > 3 && token != Vocabulary::kUnknown &&
                           vocabulary.count(token) > kRare && vocabulary.count(token) < kCommon && effects_.empty();
    if (token == Vocabulary::kUnknown || !(isTerm || isTelling)) {
        return false;
    }
    words_.push_back(word);
    return true;
}

bool Intent::suggest(Face& face, const std::string& key, const std::string& value) const {
    if (face.has(key)) {
        return face[key] == value || (!value.empty() && face.hasWord(key, value));
    }
    Face fuller = face;
    fuller.fields[key] = value;
    const Field* field = schema_->find(key);
    if (field == nullptr || !findContradictions(*schema_, fuller).empty() ||
        std::ranges::any_of(schema_->rules->traits().typeLineKeys, [&](const std::string& part) {
            return fuller.has(schema_->rules->traits().typeLineKeys.front()) && !fuller[part].empty() &&
                   !schema_->rules->isWholeValue(part, fuller);
        })) {
        return false;
    }
    face = std::move(fuller);
    return true;
}

void Intent::follow(const Effect& effect, Prompt& prompt, Random& random) const {
    const Field* colorsField = schema_->findByAnyName("colors");
    const std::string colors = colorsField == nullptr ? "" : prompt.face[colorsField->key];
    const auto namesColors = [](const Prompt& way) { return way.opening.contains('$'); };
    std::vector<Prompt> ways = mapped(split(effect.prompts, '|'), parsePrompt);
    if (const auto way = std::ranges::find_if(ways, namesColors); way != ways.end() && colors.size() == 2) {
        prompt.face.fields.insert_range(way->face.fields);
        prompt.opening = replaceAll(replaceAll(way->opening, "$1", colors.substr(0, 1)), "$2", colors.substr(1));
        return;
    }
    std::erase_if(ways, namesColors);
    random.shuffle(ways);
    const auto applied = [&](const Prompt& way) -> std::optional<Face> {
        Face face = prompt.face;
        const auto takes = [&](const auto& field) { return suggest(face, field.first, field.second); };
        const bool canOpen = way.opening.empty() || way.opening.ends_with('\n') || prompt.opening.empty() ||
                             prompt.opening.ends_with('\n');
        return canOpen && std::ranges::all_of(way.face.fields, takes) ? std::optional(face) : std::nullopt;
    };
    const auto way = std::ranges::find_if(ways, [&](const Prompt& other) { return applied(other).has_value(); });
    if (way != ways.end()) {
        prompt.face = *applied(*way);
        prompt.opening.insert(way->opening.ends_with('\n') ? 0 : prompt.opening.size(), way->opening);
        prompt.mentions.append_range(way->mentions);
        return;
    }
    // On a card of another type, the model must find its own way to the opening's rarest word.
    const Prompt& any = ways.front();
    const std::vector<std::string> words = splitRulesText(toLower(any.opening));
    const auto rarest = std::ranges::min_element(words, {}, [&](const std::string& word) {
        return isWord(word) ? language_->vocabulary.count(language_->vocabulary.find(word)) : INT_MAX;
    });
    prompt.mentions.append_range(any.mentions.empty() && rarest != words.end() ? std::vector{*rarest} : any.mentions);
}

Prompt Intent::draw(Random& random) const {
    Prompt prompt{.face = stated_, .mentions = words_};
    if (!title_.empty() && language_->judge) {
        std::vector<Face> faces;
        std::vector<double> weights;
        for (const auto& [outline, chance] : language_->judge->guessFromName(title_)) {
            Face& face = faces.emplace_back(prompt.face);
            const auto takes = [&](const auto& field) { return suggest(face, field.first, field.second); };
            weights.push_back(std::ranges::all_of(outline.fields, takes) ? std::pow(chance, 4) : 0);
        }
        // A role says more about the type than a name does.
        if (std::ranges::max(weights) > 0 && (given_[key::kRole].empty() || random.chance(0.5))) {
            prompt.face = faces[random.weighted(weights)];
        }
    }
    for (const Effect* effect : effects_) {
        follow(*effect, prompt, random);
    }
    prompt.mentions.resize(std::min(prompt.mentions.size(), kMostMentions));
    return prompt;
}

int Intent::countMisses(const Face& face) const {
    if (!isDemanding()) {
        return 0;
    }
    const std::vector<const Effect*> done = schema_->rules->effectsOf(face);
    const std::string text = toLower(face[key::kText]);
    return static_cast<int>(
        std::ranges::count_if(effects_, [&](const Effect* effect) { return !std::ranges::contains(done, effect); }) +
        std::ranges::count_if(words_, [&](const std::string& word) { return !text.contains(word); }));
}

std::string whyBriefIsUnused(const Language& language, Face face) {
    face.fields.erase(key::kRole);
    if (unfinishedPart(face[key::kText]) || face.generated.contains(key::kText)) {
        face.fields.erase(key::kText);
    }
    return Intent(language, std::move(face)).whyBriefIsUnused();
}

} // namespace triptych::cards
