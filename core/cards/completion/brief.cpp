#include "core/cards/completion/brief.h"

#include "core/cards/checker/checker.h"
#include "core/cards/completion/asked_effects.h"
#include "core/cards/completion/glossary.h"
#include "core/cards/completion/prompt.h"
#include "core/cards/language/brief_tokens.h"
#include "core/cards/language/word_forms.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/cards/sense/lexicon.h"
#include "core/cards/sense/word_sense.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

bool isOneOf(std::string_view words, std::string_view word) {
    return std::ranges::contains(split(words, ' '), word);
}

/// In "a wall that punishes attackers", what the card is comes before "that" and what it does after.
bool endsSubject(std::string_view word) {
    return isOneOf("that which who whose where you with without for to when whenever and but against of ,", word);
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
        : language_(language), schema_(*language.schema), glossary_(Glossary::of(*schema_.rules)), given_(given),
          wishes_{.face = given} {}

    Wishes read(const std::vector<std::string>& words) && {
        auto border = std::ranges::find_if(words, endsSubject);
        // "A red and green Beast" goes on.
        while (border != words.end() && border + 1 != words.end() && isOneOf("and ,", *border) &&
               fieldNamedBy(border[1])) {
            border = std::ranges::find_if(border + 1, words.end(), endsSubject);
        }
        const std::vector subject(words.begin(), border);
        const std::vector purpose(border, words.end());
        const AskedEffects asked = findAskedEffects(language_, words, subject.size());
        wishes_.effects = asked.effects;
        const bool hasPhrases = readPhrases(words);
        readSubject(subject, asked.isCued);
        addUsualSubtype();
        const bool hasDetails = readDetails(purpose) || hasPhrases || isReadByModel(purpose);
        constexpr std::size_t kMostTerms = 3;
        wishes_.terms = glossary_.termsIn(purpose);
        wishes_.terms.resize(std::min(wishes_.terms.size(), kMostTerms));
        std::set<std::string> said;
        std::erase_if(wishes_.words, [&](const std::string& word) { return !said.insert(word).second; });
        const bool isUsed = !wishes_.effects.empty() || !wishes_.words.empty() || wishes_.face != given_ ||
                            !wishes_.subject.empty() || isReadByModel(words);
        if (given_.has(key::kText) && wishes_.face == given_) {
            wishes_.whyUnused = "The brief is unused, because the rules text is already written.";
        } else if (!isUsed) {
            wishes_.whyUnused =
                "The brief is unused: none of its words names a type, a keyword or an effect that the model knows.";
        } else if (!purpose.empty() && !hasDetails &&
                   wishes_.effects == findAskedEffects(language_, subject, subject.size()).effects) {
            wishes_.whyUnused =
                fmt::format("Part of the brief is unused: the model can make nothing of \"{}\".", join(purpose, " "));
        }
        if (isUsed) {
            wishes_.tokens = encodeBrief(language_.vocabulary, given_[key::kBrief]);
        }
        if (!wishes_.tokens.empty() && wishes_.tokens.size() < kMostWordsOfBrief) {
            // The model tells these from the whole brief, and they would overrule it with less.
            std::erase(wishes_.effects, findEffect(*schema_.rules, "spell"));
            wishes_.terms.clear();
            wishes_.topics.clear();
        }
        return std::move(wishes_);
    }

private:
    bool isReadByModel(const std::vector<std::string>& words) const {
        return std::ranges::any_of(words, [this](const std::string& word) {
            return word.size() > 3 && !endsSubject(word) &&
                   !isOneOf("this these those them they their other thing things something should would could some "
                            "very into from have does",
                            word) &&
                   isWordOfBriefs(language_.vocabulary, word);
        });
    }

    /// Takes the glossary's details, and a bonus such as +2/+0. Returns whether there were any.
    bool readPhrases(const std::vector<std::string>& words) {
        static const Pattern bonus(R"([+-]\d/[+-]\d(?! counter))");
        if (std::string numbers = bonus.firstMatchIn(given_[key::kBrief]); !numbers.empty()) {
            wishes_.words.push_back(std::move(numbers));
        }
        const auto details = glossary_.detailsIn(words);
        for (const Glossary::Match& detail : details) {
            const Meaning& meaning = *detail.meanings.front();
            wishes_.words.append_range(meaning.words);
            for (const auto& [key, value] : meaning.face.fields) {
                suggest(schema_, wishes_.face, key, value);
            }
        }
        return !details.empty() || !wishes_.words.empty();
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

    bool tellsType(const std::string& noun) const {
        const auto isSure = [this](const Association& each) {
            return each.trait->key == schema_.rules->traits().typeLineKeys.front() && each.chance > 0.7;
        };
        return findEffect(*schema_.rules, noun) == nullptr &&
               std::ranges::any_of(language_.sense->read(Prose::Name, noun), isSure);
    }

    void readSubject(const std::vector<std::string>& words, const std::vector<bool>& isCued) {
        static const Pattern size(R"(^\d/\d$)");
        for (std::size_t at = 0; at < words.size(); ++at) {
            const auto named = fieldNamedBy(words[at]);
            // "A giant spider" is no Giant.
            const bool isAdjective =
                named && named->first->key == key::kSubtypes && at + 1 < words.size() && isCued[at] && !isCued[at + 1];
            if (named && !isAdjective) {
                state(*named->first, named->second);
            } else if (size.isIn(words[at])) {
                suggest(schema_, wishes_.face, "power", words[at].substr(0, 1));
                suggest(schema_, wishes_.face, "toughness", words[at].substr(2));
            } else if (isEverydayKeyword(language_, words[at])) {
                wishes_.words.push_back(words[at]);
            }
        }
        if (const auto thing = glossary_.thingAtEndOf(words)) {
            wishes_.subject = join(std::span(words).last(thing->length), " ");
        } else if (!words.empty() && !isEverydayKeyword(language_, words.back()) &&
                   language_.sense->isEnglish(words.back()) &&
                   !isOneOf("a an the card spell something permanent one thing effect", words.back())) {
            // A "spy" is a cue and a creature too, but a "board wipe" or a "sac outlet" is only a cue.
            const auto named = fieldNamedBy(words.back());
            if (named ? named->first->key == key::kSubtypes : !isCued[words.size() - 1] || tellsType(words.back())) {
                wishes_.subject = words.back();
            }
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
                    (isWellKnown(language_.facts.subtypes, capitalised(word)) &&
                     glossary_.termsIn({&word, 1}).empty()) ||
                    (isTelling && wishes_.effects.empty() && !readsBriefs(vocabulary)));
        };
        const std::size_t before = wishes_.words.size();
        for (std::size_t at = 0; at < words.size(); ++at) {
            // Someone "who curses" has nothing to do with Curses.
            const bool isVerb = at > 0 && isOneOf("that which who", words[at - 1]);
            auto forms = formsOf(words[at]);
            std::erase_if(forms, [&](const std::string& form) {
                return isVerb && isWellKnown(language_.facts.subtypes, capitalised(form));
            });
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
    const Glossary& glossary_;
    const Face& given_;
    Wishes wishes_;
};

} // namespace

Wishes readBrief(const Language& language, const Face& given) {
    constexpr std::size_t kMostWords = 100;
    std::vector<std::string> words = plainWordsOf(given[key::kBrief]);
    words.resize(std::min(words.size(), kMostWords));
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

bool isEverydayKeyword(const Language& language, const std::string& word) {
    constexpr int kFewestCards = 100;
    const auto keyword = language.facts.keywords.find(word);
    return keyword != language.facts.keywords.end() && keyword->second.cards >= kFewestCards;
}

bool isWellKnown(const std::map<std::string, WordUsage>& usages, const std::string& word) {
    constexpr int kFewestCards = 8;
    return usages.contains(word) && usages.at(word).cards >= kFewestCards;
}

} // namespace triptych::cards
