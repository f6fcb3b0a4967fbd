#include "core/cards/completion/brief.h"

#include "core/cards/checker/checker.h"
#include "core/cards/completion/prompt.h"
#include "core/cards/language/word_forms.h"
#include "core/cards/rules_text.h"
#include "core/cards/sense/lexicon.h"
#include "core/cards/sense/word_sense.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr std::size_t kLongestBrief = 500;

bool isOneOf(std::string_view words, std::string_view word) {
    return std::ranges::contains(split(words, ' '), word);
}

/// In "a wall that punishes attackers", what the card is comes before "that" and what it does after.
bool endsSubject(std::string_view word) {
    return isOneOf("that which who whose with for to when whenever and against of ,", word);
}

bool isArticle(std::string_view word) {
    return isOneOf("a an the", word);
}

/// "I want a wall" is "a wall", and "destroy a wall" is "a spell to destroy a wall".
std::vector<std::string> asNounPhrase(std::vector<std::string> words) {
    const auto article = std::ranges::find_if(words, isArticle);
    if (article != words.end() && article != words.begin() && isOneOf("want need me like", article[-1]) &&
        article - words.begin() <= 3) {
        return {article, words.end()};
    }
    const auto startsObject = [](const std::string& word) {
        return isArticle(word) || isOneOf("all any each every my target their two three your", word);
    };
    const auto object = std::ranges::find_if(words, startsObject);
    if (object != words.begin() && object < std::ranges::find_if(words, endsSubject)) {
        words.insert_range(words.begin(), splitWords(words.front().ends_with('s') ? "a card that" : "a spell to"));
    }
    return words;
}

class BriefReader {
public:
    BriefReader(const Language& language, const Face& given)
        : language_(language), schema_(*language.schema), given_(given), wishes_{.face = given} {}

    Wishes read(const std::vector<std::string>& words) && {
        auto border = std::ranges::find_if(words, endsSubject);
        // "A red and green Beast" goes on.
        while (border != words.end() && border + 1 != words.end() && isOneOf("and ,", *border) &&
               fieldNamedBy(border[1])) {
            border = std::ranges::find_if(border + 1, words.end(), endsSubject);
        }
        const std::vector subject(words.begin(), border);
        const std::vector purpose(border, words.end());
        std::vector withoutNoun = words;
        if (!subject.empty()) {
            withoutNoun[subject.size() - 1] = "card";
        }
        const std::vector beforeTrigger(words.begin(), std::ranges::find_if(words, [](const std::string& word) {
                                            return isOneOf("when whenever", word);
                                        }));
        const auto readings =
            language_.sense->read(Prose::Brief, std::array{join(words, " "), join(subject, " "), join(withoutNoun, " "),
                                                           join(beforeTrigger, " ")});
        wishes_.effects = effectsIn(readings[0]);

        readSubject(subject, wishes_.effects != effectsIn(readings[2]));
        addUsualSubtype();
        // In "draws a card when it dies", the trigger can hide what it triggers.
        if (!std::ranges::contains(wishes_.effects, Part::Result, partOf)) {
            for (const Effect* effect : effectsIn(readings[3])) {
                if (partOf(effect) == Part::Result) {
                    wishes_.effects.push_back(effect);
                }
            }
        }
        const bool hasDetails = readDetails(purpose);
        const bool isUsed =
            !wishes_.effects.empty() || !wishes_.words.empty() || wishes_.face != given_ || !wishes_.subject.empty();
        if (given_.has(key::kText) && wishes_.face == given_) {
            wishes_.whyUnused = "The brief is unused, because the rules text is already written.";
        } else if (!isUsed) {
            wishes_.whyUnused =
                "The brief is unused: none of its words names a type, a keyword or an effect that the model knows.";
        } else if (!purpose.empty() && !hasDetails && wishes_.effects == effectsIn(readings[1])) {
            wishes_.whyUnused =
                fmt::format("Part of the brief is unused: the model can make nothing of \"{}\".", join(purpose, " "));
        }
        return std::move(wishes_);
    }

private:
    /// The likely ones or, for want of any, the best guess.
    std::vector<const Effect*> effectsIn(Associations reading) const {
        constexpr std::size_t kMostEffects = 4;
        std::ranges::sort(reading, std::greater(), &Association::chance);
        std::vector<const Effect*> effects;
        for (const Association& each : reading | std::views::take(kMostEffects)) {
            const Effect* effect = findEffect(*schema_.rules, each.trait->value);
            if (effect != nullptr && each.chance > (effects.empty() ? 0.2 : 0.4)) {
                effects.push_back(effect);
            }
        }
        std::ranges::sort(effects);
        return effects;
    }

    std::optional<std::pair<const Field*, std::string>> fieldNamedBy(const std::string& word) const {
        for (const Field& field : schema_.fields | std::views::filter(&Field::isModelled)) {
            if (const auto choice = std::ranges::find(field.choices, word, toLower); choice != field.choices.end()) {
                return std::pair(&field, *choice);
            }
            if (field.key == key::kSubtypes && isWellKnown(language_.facts.subtypes, capitalised(word))) {
                return std::pair(&field, capitalised(word));
            }
            if (field.kind == FieldKind::Choice && !field.followsFrom.empty()) {
                for (const TokenId token : language_.vocabulary.tokensOf(field)) {
                    const std::string known = toUpper(language_.vocabulary.spelling(token));
                    if (schema_.rules->describe(field, known) == word) {
                        return std::pair(&field, known);
                    }
                }
            }
        }
        return std::nullopt;
    }

    /// "Artifact creature" and "white blue" add to what the word before them said.
    void state(const Field& field, std::string value) {
        Face longer = wishes_.face;
        if (longer.has(field.key) && !given_.has(field.key) && field.key != key::kRarity) {
            value = field.kind == FieldKind::Words ? longer[field.key] + " " + value
                                                   : schema_.rules->spell(field, longer[field.key] + value);
            longer.fields.erase(field.key);
        }
        if (suggest(schema_, longer, field.key, value)) {
            wishes_.face = std::move(longer);
        }
    }

    /// A Knight is as a rule a Human Knight, and a Curse an Aura Curse.
    void addUsualSubtype() {
        const std::string stated = wishes_.face[key::kSubtypes];
        if (given_.has(key::kSubtypes) || stated.empty() || stated.contains(' ')) {
            return;
        }
        for (const Association& each : language_.sense->read(Prose::Name, "old " + stated)) {
            if (each.trait->key == key::kSubtypes && each.trait->value != stated && each.chance > 0.4) {
                wishes_.face.fields[key::kSubtypes] = each.trait->value + " " + stated;
            }
        }
    }

    void readSubject(const std::vector<std::string>& words, bool isNounACue) {
        constexpr int kEverydayKeyword = 100; // The "storm" of "a storm spirit" is none.
        for (const std::string& word : words) {
            const auto keyword = language_.facts.keywords.find(word);
            if (const auto named = fieldNamedBy(word)) {
                state(*named->first, named->second);
            } else if (keyword != language_.facts.keywords.end() && keyword->second.cards >= kEverydayKeyword) {
                wishes_.words.push_back(word);
            }
        }
        if (words.empty() || !wishes_.words.empty() || fieldNamedBy(words.back()) ||
            !language_.sense->isEnglish(words.back()) ||
            isOneOf("a an the card spell something permanent one thing", words.back())) {
            return;
        }
        // A "healer" is a cue and a creature too, but a "board wipe" or a "sac outlet" is only a cue.
        const Associations asName = language_.sense->read(Prose::Name, words.back());
        const bool isSure = std::ranges::any_of(asName, [this](const Association& each) {
            return each.trait->key == schema_.rules->traits().typeLineKeys.front() && each.chance > 0.85;
        });
        if (!isNounACue || (isSure && std::ranges::none_of(wishes_.effects, [&](const Effect* effect) {
                                return effect->name == words.back();
                            }))) {
            wishes_.subject = words.back();
        }
    }

    /// Takes the keywords and subtypes among the words and, if nothing else was understood, any that is telling.
    bool readDetails(const std::vector<std::string>& words) {
        // Words of many cards, such as "creature", ask for nothing, and words of a few are there by chance.
        constexpr int kCommon = 400;
        constexpr int kRare = 40;
        constexpr int kEverywhere = 5000;
        const Vocabulary& vocabulary = language_.vocabulary;
        const auto isDetail = [&](const std::string& word) {
            const TokenId token = vocabulary.find(word);
            const bool isTelling =
                word.size() > 3 && vocabulary.count(token) > kRare && vocabulary.count(token) < kCommon;
            return token != Vocabulary::kUnknown && isWord(word) &&
                   (isWellKnown(language_.facts.keywords, word) ||
                    (isOneOf("two three four", word) && !wishes_.effects.empty()) ||
                    isWellKnown(language_.facts.subtypes, capitalised(word)) || (isTelling && wishes_.effects.empty()));
        };
        const std::size_t before = wishes_.words.size();
        for (std::size_t at = 0; at < words.size(); ++at) {
            const auto forms = formsOf(words[at]);
            if (at + 1 < words.size() && isWellKnown(language_.facts.keywords, words[at] + " " + words[at + 1])) {
                wishes_.words.push_back(words[at] + " " + words[at + 1]);
                ++at;
            } else if (const auto form = std::ranges::find_if(forms, isDetail); form != forms.end()) {
                wishes_.words.push_back(*form);
            } else if (const int count = vocabulary.count(vocabulary.find(words[at]));
                       count > kRare && count < kEverywhere && words[at].size() > 3 && !endsSubject(words[at])) {
                wishes_.topics.push_back(words[at]);
            }
        }
        return wishes_.words.size() > before;
    }

    const Language& language_;
    const Schema& schema_;
    const Face& given_;
    Wishes wishes_;
};

} // namespace

Wishes readBrief(const Language& language, const Face& given) {
    const std::vector<std::string> words = plainWordsOf(given[key::kBrief].substr(0, kLongestBrief));
    return words.empty() || !language.sense ? Wishes{.face = given}
                                            : BriefReader(language, given).read(asNounPhrase(words));
}

std::string whyBriefIsUnused(const Language& language, Face face) {
    if (unfinishedPart(face[key::kText]) || face.generated.contains(key::kText)) {
        face.fields.erase(key::kText);
    }
    return readBrief(language, face).whyUnused;
}

bool suggest(const Schema& schema, Face& face, const std::string& key, const std::string& value) {
    if (face.has(key)) {
        return face[key] == value || (!value.empty() && face.hasWord(key, value));
    }
    Face fuller = face;
    fuller.fields[key] = value;
    const auto& typeLine = schema.rules->traits().typeLineKeys;
    const auto isBroken = [&](const std::string& part) {
        return fuller.has(typeLine.front()) && !fuller[part].empty() && !schema.rules->isWholeValue(part, fuller);
    };
    if (schema.find(key) == nullptr || !findContradictions(schema, fuller).empty() ||
        std::ranges::any_of(typeLine, isBroken)) {
        return false;
    }
    face = std::move(fuller);
    return true;
}

bool isWellKnown(const std::map<std::string, WordUsage>& usages, const std::string& word) {
    constexpr int kFewestCards = 8;
    return usages.contains(word) && usages.at(word).cards >= kFewestCards;
}

} // namespace triptych::cards
