#include "core/cards/completion/house_style.h"

#include "core/cards/completion/brief.h"
#include "core/cards/completion/judge.h"
#include "core/cards/language/hints.h"
#include "core/cards/language/phrasebook.h"
#include "core/cards/language/word_forms.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr double kWild = 0.75;

/// A text that is to do one or two things and is made longer gets filler.
std::string_view drawLength(const Field& rarity, const Prompt& prompt, Random& random) {
    constexpr std::array<std::array<double, tag::kLengths.size()>, 3> kByRarity{
        {{0.65, 0.35, 0}, {0.35, 0.65, 0}, {0.1, 0.65, 0.25}}};
    const bool isBriefed = !(prompt.face[key::kBrief] + prompt.face[key::kRole]).empty();
    const std::size_t level = prompt.face.has(rarity.key)
                                  ? std::ranges::find(rarity.choices, prompt.face[rarity.key]) - rarity.choices.begin()
                                  : (isBriefed && prompt.tags.size() <= 2 ? 0 : 1);
    return tag::kLengths.at(random.weighted(kByRarity.at(std::min(level, kByRarity.size() - 1))));
}

} // namespace

HouseStyle::HouseStyle(const Language& language, const CompletionRequest& request)
    : language_(&language), request_(&request), isWild_(request.wildness >= kWild),
      applies_(!request.given.has(key::kText)) {}

Tokens HouseStyle::drawTags(const Prompt& prompt, std::span<const std::string> keywords, int round,
                            Random& random) const {
    constexpr int kEverydayWord = 400;
    constexpr int kStrictRounds = 3;
    const Vocabulary& vocabulary = language_->vocabulary;
    const auto isEveryday = [&](const std::string& word) {
        return vocabulary.count(vocabulary.find(word)) >= kEverydayWord;
    };
    std::vector<std::string_view> tags;
    if (applies_ && !isWild_) {
        tags.push_back(tag::kRecent);
        if (round < kStrictRounds && std::ranges::all_of(keywords, isEveryday) &&
            std::ranges::all_of(prompt.mentions, isEveryday)) {
            tags.push_back(tag::kEvergreen);
        }
    }
    if (const Field* rarity = language_->schema->find(key::kRarity);
        rarity != nullptr && applies_ && round < kStrictRounds) {
        tags.push_back(drawLength(*rarity, prompt, random));
    }
    Tokens tokens = mapped(tags, [&](std::string_view tag) { return vocabulary.findTag(tag); });
    std::erase(tokens, Vocabulary::kUnknown);
    return tokens;
}

void HouseStyle::addBoosts(const Field& field, std::map<TokenId, double>& boosts) const {
    if (field.key == key::kSupertypes && applies_ && !isWild_ && !request_->given.has(key::kName)) {
        for (const TokenId token : language_->vocabulary.tokensOf(field)) {
            boosts[token] -= 2;
        }
    }
}

/// Keywords that few sets have had, subtypes that the game's makers coined, and care for a subtype that the card lacks.
int HouseStyle::countBorrowings(const Draft& draft) const {
    constexpr int kEverydayKeyword = 75;
    const CorpusFacts& facts = language_->facts;
    const Face& given = request_->given;
    const std::string asked = toLower(join(request_->keywords, " ") + draft.textStart + given[key::kBrief] +
                                      given[key::kName] + given[key::kSubtypes]);
    const SetContext* set = request_->set.get();
    const auto isRareKeyword = [&](const std::string& keyword) {
        return (!facts.keywords.contains(keyword) || facts.keywords.at(keyword).cards < kEverydayKeyword) &&
               !asked.contains(keyword) && (set == nullptr || !set->keywordCounts.contains(keyword));
    };
    const auto isCoinedSubtype = [&](const std::string& word) {
        return facts.subtypes.contains(word) && !word.ends_with("folk") && language_->judge->hasCoinedWord(word) &&
               !asked.contains(toLower(word)) && (set == nullptr || !set->subtypeCounts.contains(word));
    };
    const auto isStranger = [&](const std::string& word) {
        return isWellKnown(facts.subtypes, word) && !draft.face.hasWord(key::kSubtypes, word) &&
               !asked.contains(toLower(word)) && (set == nullptr || !set->subtypeCounts.contains(word));
    };
    const auto needsStranger = [&](std::string_view sentence) {
        return !sentence.contains("token") && !sentence.contains("become") &&
               std::ranges::any_of(splitRulesText(sentence), [&](const std::string& word) {
                   return std::ranges::any_of(formsOf(word), isStranger);
               });
    };
    // A planeswalker's subtype gives way to its own name.
    Face named = draft.face;
    named.fields[key::kName] = "Nameless";
    language_->schema->rules->matchName(named, given);
    const auto words = splitRulesText(named[key::kSubtypes] + " " + named[key::kText]);
    return static_cast<int>(std::ranges::count_if(keywordsOf(named[key::kText]), isRareKeyword)) +
           (language_->judge && std::ranges::any_of(words, isCoinedSubtype) ? 1 : 0) +
           (std::ranges::any_of(split(named[key::kText], '.'), needsStranger) ? 1 : 0);
}

/// Short of the judge's alarm, a text may still be far likelier on another colour.
bool HouseStyle::straysFromColors(const Face& face) const {
    constexpr double kLongOdds = -1.5;
    const Field* colors = language_->schema->findByAnyName("colors");
    if (!language_->judge || colors == nullptr || face[colors->key].empty()) {
        return false;
    }
    const auto evidence = language_->judge->evidenceOfColors({.fields = {{key::kText, face[key::kText]}}});
    const auto isLongOdds = [&](char color) { return evidence.contains(color) && evidence.at(color) < kLongOdds; };
    return std::ranges::all_of(face[colors->key], isLongOdds) &&
           std::ranges::any_of(evidence, [](const auto& color) { return color.second > 0; });
}

int HouseStyle::countOddities(const Draft& draft) const {
    const CorpusFacts& facts = language_->facts;
    if (!facts.phrases || !applies_ || isWild_) {
        return 0;
    }
    const auto count = [&](const Face& face) {
        return static_cast<int>(facts.phrases->oddClauses(*language_->schema->rules, facts, face).size());
    };
    Face start = draft.face;
    start.fields[key::kText] = draft.textStart.substr(0, draft.textStart.rfind('\n') + 1);
    return std::max(count(draft.face) - count(start), 0) + countBorrowings(draft) +
           (straysFromColors(draft.face) ? 2 : 0);
}

} // namespace triptych::cards
