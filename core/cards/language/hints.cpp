#include "core/cards/language/hints.h"

#include "core/cards/game_rules.h"
#include "core/cards/language/brief_tokens.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triptych::cards {
namespace {

constexpr int kRecentYears = 12;
constexpr std::size_t kFewestCardsOfEffect = 12;
constexpr std::size_t kRepeatsOfEffect = 36;
/// The most tokens that a text of each length has.
constexpr std::array<std::size_t, tag::kLengths.size()> kLongest{16, 30, 48};

using Words = std::vector<std::string>;

std::set<std::string> evergreenWords(std::span<const Words> texts, std::span<const int> years, int firstRecent) {
    constexpr int kUsesInAYear = 2;
    constexpr int kYearsInUse = 8;
    std::map<std::string, std::array<int, kRecentYears>> uses;
    for (std::size_t card = 0; card < texts.size(); ++card) {
        for (const std::string& word : std::set(texts[card].begin(), texts[card].end())) {
            if (years[card] >= firstRecent) {
                ++uses[word].at(years[card] - firstRecent);
            }
        }
    }
    std::set<std::string> words;
    for (const auto& [word, counts] : uses) {
        if (!isWord(word) ||
            std::ranges::count_if(counts, [](int count) { return count >= kUsesInAYear; }) >= kYearsInUse) {
            words.insert(word);
        }
    }
    return words;
}

EncodedField& textOf(EncodedCard& card) {
    return *std::ranges::find(card, FieldKind::Text, [](const EncodedField& entry) { return entry.field->kind; });
}

/// As a row of a skeleton does, gives a few of the short fields at most.
void leaveOutline(EncodedCard& card, Random& random) {
    const double share = random.uniform(0, 0.8);
    const bool hasTypeLine = random.chance(share);
    for (EncodedField& entry : card) {
        const Field& field = *entry.field;
        const bool isGiven =
            field.kind == FieldKind::Words
                ? hasTypeLine && (field.key != key::kSubtypes || random.chance(0.5))
                : (field.kind == FieldKind::Choice || !field.followsFrom.empty()) && random.chance(share);
        entry.isBlank = !field.isHidden && !isGiven;
    }
}

} // namespace

Hints::Hints(const Schema& schema, std::span<const Face> faces, const Vocabulary* begun) : descriptions_(faces.size()) {
    const GameRules& rules = *schema.rules;
    texts_ = mapped(faces, [&](const Face& face) { return splitRulesText(toLower(rules.canonicalText(face))); });
    auto years = mapped(faces, [](const Face& face) { return parseInteger(face[key::kYear]).value_or(0); });
    const int lastYear = std::ranges::max(years);
    const int firstRecent = lastYear - kRecentYears + 1;
    std::ranges::replace(years, 0, lastYear);
    const std::set<std::string> evergreen = evergreenWords(texts_, years, firstRecent);

    for (std::size_t card = 0; card < faces.size(); ++card) {
        auto& [style, effects, briefs] = descriptions_[card];
        if (lastYear > 0 && years[card] >= firstRecent) {
            style.push_back(tag::kRecent);
        }
        if (lastYear > 0 &&
            std::ranges::all_of(texts_[card], [&](const auto& word) { return evergreen.contains(word); })) {
            style.push_back(tag::kEvergreen);
        }
        if (const auto longest = std::ranges::lower_bound(kLongest, texts_[card].size()); longest != kLongest.end()) {
            style.push_back(tag::kLengths.at(longest - kLongest.begin()));
        }
        effects = mapped(rules.effectsOf(faces[card]), &Effect::name);
        for (const std::string_view effect : effects) {
            cardsByEffect_[effect].push_back(card);
        }
    }
    const auto isLeftOut = [&](std::string_view tag) {
        return begun != nullptr && begun->findTag(tag) == Vocabulary::kUnknown;
    };
    std::erase_if(cardsByEffect_, [&](const auto& effect) {
        return effect.second.size() < kFewestCardsOfEffect || isLeftOut(effect.first);
    });
    for (Description& card : descriptions_) {
        std::erase_if(card.style, isLeftOut);
        std::erase_if(card.effects, [this](std::string_view effect) { return !cardsByEffect_.contains(effect); });
    }
    if (!isLeftOut(tag::kBrief)) {
        gatherBriefs(faces);
    }
}

void Hints::gatherBriefs(std::span<const Face> faces) {
    constexpr int kUsesOfToken = 3;
    std::vector<std::string> briefs;
    std::vector<std::size_t> owners;
    std::map<std::string, int> uses;
    for (std::size_t card = 0; card < faces.size(); ++card) {
        for (const std::string_view brief : splitLines(faces[card][key::kBrief])) {
            briefs.emplace_back(brief);
            owners.push_back(card);
        }
        for (const std::string& word : texts_[card]) {
            ++uses[word];
        }
        for (const std::string& word : splitWords(toLower(faces[card][key::kSubtypes]))) {
            uses[word] = kUsesOfToken;
        }
    }
    // A corpus may have a few by chance, and they would teach nothing.
    constexpr std::size_t kFewestBriefs = 1000;
    if (briefs.size() < kFewestBriefs) {
        return;
    }
    for (std::size_t index = 0; index < briefs.size(); ++index) {
        descriptions_[owners[index]].briefs.push_back(briefs[index]);
    }
    std::erase_if(uses, [](const auto& word) { return word.second < kUsesOfToken; });
    for (const auto& [tag, having] : tagsOfBriefs(briefs, std::ranges::to<std::set>(std::views::keys(uses)))) {
        cardsByWord_[tag] = mapped(having, [&](std::size_t brief) { return owners[brief]; });
    }
    cardsByWord_.try_emplace(std::string(tag::kBrief));
}

std::vector<std::string> Hints::tags() const {
    std::set<std::string_view> tags;
    for (const Description& card : descriptions_) {
        tags.insert_range(card.style);
        tags.insert_range(card.effects);
    }
    tags.insert_range(std::views::keys(cardsByWord_));
    return {tags.begin(), tags.end()};
}

std::string Hints::typicalWord(std::string_view tag) const {
    const auto cardsIn = [&](const auto& groups) {
        const auto found = groups.find(tag);
        return found == groups.end() ? std::span<const std::size_t>() : found->second;
    };
    const auto having = cardsByEffect_.contains(tag) ? cardsIn(cardsByEffect_) : cardsIn(cardsByWord_);
    const auto sharesIn = [this](const auto& cards) {
        std::map<std::string_view, double> shares;
        for (const std::size_t card : cards) {
            for (const auto word : std::set<std::string_view>(texts_[card].begin(), texts_[card].end())) {
                shares[word] += 1.0 / static_cast<double>(std::size(cards));
            }
        }
        return shares;
    };
    const auto own = sharesIn(having);
    if (own.empty()) {
        return {};
    }
    auto usual = sharesIn(std::views::iota(0UZ, texts_.size()) | std::views::take(2000));
    const auto evidence = [&](const auto& word) {
        return isWord(word.first) ? word.second * std::log(word.second / (usual[word.first] + 1e-3)) : 0;
    };
    return std::string(std::ranges::max_element(own, {}, evidence)->first);
}

Tokens Hints::drawHints(const Description& card, const Tokens& text, std::string_view wanted,
                        const Vocabulary& vocabulary, Random& random) {
    Tokens hints;
    for (const std::string_view tag : card.style) {
        if (random.chance(0.8)) {
            hints.push_back(vocabulary.findTag(tag));
        }
    }
    const double share = random.chance(0.3) ? 0 : random.uniform();
    for (const std::string_view effect : card.effects) {
        if (effect == wanted || random.chance(share)) {
            hints.push_back(vocabulary.findTag(effect));
        }
    }
    for (auto words = random.weighted(std::array{0.55, 0.27, 0.12, 0.06}); words > 0 && !text.empty(); --words) {
        if (const Tokens mention = drawMention(text, vocabulary, random);
            !std::ranges::contains(hints, mention.front())) {
            hints.insert(hints.end(), mention.begin(), mention.end());
        }
    }
    return hints;
}

Tokens Hints::drawBriefed(const Description& card, const std::string& brief, const Tokens& text,
                          const Vocabulary& vocabulary, Random& random) {
    Tokens hints = encodeBrief(vocabulary, brief);
    // Designers will use words that the model lacks.
    for (TokenId& word : std::span(hints).first(std::max<std::size_t>(hints.size(), 1) - 1) | std::views::drop(1)) {
        word = random.chance(0.04) ? Vocabulary::kUnknown : word;
    }
    // With the effects' tags at hand, the model would not learn to read.
    hints.append_range(random.chance(0.25) ? drawHints(card, text, "", vocabulary, random)
                                           : drawHints({.style = card.style}, {}, "", vocabulary, random));
    return hints;
}

std::vector<Example> Hints::drawExamples(std::span<const EncodedCard> cards, const Vocabulary& vocabulary,
                                         Random& random) const {
    std::vector<Example> examples;
    const auto add = [&](std::size_t index, std::string_view wanted) {
        EncodedCard card = cards[index];
        if (random.chance(wanted.empty() ? 0.15 : 0.8)) {
            leaveOutline(card, random);
        } else {
            corrupt(card, Recipe::Studio, random);
        }
        EncodedField& text = textOf(card);
        text.isBlank = text.isBlank || !wanted.empty();
        const bool isHinted = text.isBlank && (!wanted.empty() || random.chance(0.8));
        const Tokens hints =
            isHinted ? drawHints(descriptions_[index], text.tokens, wanted, vocabulary, random) : Tokens();
        examples.push_back(exampleOf(card, vocabulary, Recipe::Studio, hints, random));
    };
    for (std::size_t index = 0; index < cards.size(); ++index) {
        const Description& description = descriptions_[index];
        if (description.briefs.empty() || random.chance(0.35)) {
            add(index, "");
        }
        for (const std::string& brief : description.briefs) {
            EncodedCard card = cards[index];
            leaveOutline(card, random);
            const Tokens hints = drawBriefed(description, brief, textOf(card).tokens, vocabulary, random);
            examples.push_back(exampleOf(card, vocabulary, Recipe::Studio, hints, random));
        }
    }
    for (auto [effect, having] : cardsByEffect_) {
        random.shuffle(having);
        for (const std::size_t index : having | std::views::take(kRepeatsOfEffect)) {
            add(index, effect);
        }
    }
    return examples;
}

} // namespace triptych::cards
