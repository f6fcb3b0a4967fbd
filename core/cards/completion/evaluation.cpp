#include "core/cards/completion/evaluation.h"

#include "core/cards/completion/briefed_model.h"
#include "core/cards/completion/completer.h"
#include "core/cards/completion/intent.h"
#include "core/cards/language/brief_tokens.h"
#include "core/cards/language/perplexity.h"
#include "core/cards/mana_cost.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

/// A finished card as a designer would give it in full: what it lacks is "none".
Face spelledOut(const Schema& schema, Face face) {
    for (const Field& field : schema.fields) {
        if (field.isModelled()) {
            face.fields.emplace(field.key, "");
        }
    }
    return face;
}

Face without(const GameRules& rules, Face face, const std::vector<std::string>& keys) {
    if (std::ranges::contains(keys, key::kName)) {
        face.fields[key::kText] = rules.canonicalText(face); // The text must not name a card that has no name.
    }
    for (const std::string& key : keys) {
        face.fields.erase(key);
    }
    return face;
}

/// A refusal counts against every measure, so it comes back as an empty card with a problem.
Completion firstResult(const CardModel& model, const Face& given, std::uint64_t seed, bool isFiltered = true) {
    try {
        return completeCard(model, {.given = given, .seed = seed, .isFiltered = isFiltered}).front();
    } catch (const Error& error) {
        return {.problems = {{"refused", "", error.cause()}}};
    }
}

void scoreCost(const CardModel& model, const Face& real, Random& random, CompletionScores& scores) {
    const Schema& schema = *model.language().schema;
    const Field* cost = schema.costField();
    const auto realValue = cost == nullptr ? std::nullopt : parseInteger(real[schema.amountField()->key]);
    if (!realValue || real[cost->key].empty()) {
        return;
    }
    std::vector blanks{key::kName, cost->key};
    for (const Field& field : schema.fields) {
        if (field.followsFrom == cost->key) {
            blanks.push_back(field.key);
        }
    }
    const Face made = firstResult(model, without(*schema.rules, real, blanks), random.next()).face;
    const auto value = parseInteger(made[schema.amountField()->key]);
    scores.manaValueExact.count(value == realValue);
    scores.manaValueWithinOne.count(value && std::abs(*value - *realValue) <= 1);
    if (cost->kind == FieldKind::ManaCost) {
        scores.colorsExact.count(made.has(cost->key) && colorsOf(made[cost->key]) == colorsOf(real[cost->key]));
    }
}

void scoreAnyFields(const CardModel& model, const Face& real, Random& random, CompletionScores& scores) {
    const double share = random.uniform(1.0 / 3, 1);
    std::vector<std::string> blanks;
    for (const Field& field : model.language().schema->fields) {
        if (field.isModelled() && !field.isHidden && (!field.followsFrom.empty() || random.chance(share))) {
            blanks.push_back(field.key);
        }
    }
    const Face given = without(*model.language().schema->rules, real, blanks);
    const std::uint64_t seed = random.next();
    const Completion made = firstResult(model, given, seed);
    scores.givenFieldsKept.count(std::ranges::includes(made.face.fields, given.fields));
    scores.filtered.passChecker.count(made.problems.empty());
    scores.unfiltered.passChecker.count(firstResult(model, given, seed, false).problems.empty());
}

void scoreNovelty(const CardModel& model, const Face& real, Random& random, CompletionScores& scores) {
    const GameRules& rules = *model.language().schema->rules;
    const CorpusFacts& facts = model.language().facts;
    const std::uint64_t seed = random.next();
    for (const bool isFiltered : {true, false}) {
        const Face made = firstResult(model, without(rules, real, {key::kName, key::kText}), seed, isFiltered).face;
        auto& demanded = isFiltered ? scores.filtered : scores.unfiltered;
        demanded.realNames.count(facts.isRealName(made[key::kName]));
        if (splitWords(made[key::kText]).size() >= 15) {
            demanded.copiedTexts.count(facts.isRealText(rules, made));
        }
    }
}

double perplexity(const CardModel& model, const ScoredExamples& scored) {
    return std::exp(std::ranges::fold_left(model.losses(scored.examples), 0.0, std::plus()) / scored.tokens);
}

} // namespace

CompletionScores scoreCompletions(const CardModel& model, std::span<const Face> faces, std::uint64_t seed,
                                  const Job& job) {
    CompletionScores scores;
    Random random(seed);
    for (std::size_t index = 0; index < faces.size(); ++index) {
        job.progress(static_cast<double>(index) / static_cast<double>(faces.size()), "completing unseen cards");
        const Face real = spelledOut(*model.language().schema, faces[index]);
        scoreCost(model, real, random, scores);
        scoreAnyFields(model, real, random, scores);
        scoreNovelty(model, real, random, scores);
    }
    return scores;
}

std::vector<RoleScores> scoreRoles(const CardModel& model, int trials, std::uint64_t seed, const Job& job) {
    const GameRules& rules = *model.language().schema->rules;
    auto scores = mapped(rolesOf(rules), [](const std::string& role) { return RoleScores{role}; });
    Random seeds(seed);
    const auto effectsFor = [&](const std::string& role, bool isFiltered) {
        const CompletionRequest request{
            .given = {.fields = {{key::kRole, role}}}, .seed = seeds.next(), .isFiltered = isFiltered};
        return mapped(rules.effectsOf(completeCard(model, request, job).front().face), &Effect::name);
    };
    for (int trial = 0; trial < trials && !scores.empty(); ++trial) {
        const auto unasked = effectsFor("", false);
        for (RoleScores& score : scores) {
            score.unasked.count(std::ranges::contains(unasked, score.role));
            score.unfiltered.count(std::ranges::contains(effectsFor(score.role, false), score.role));
            score.filtered.count(std::ranges::contains(effectsFor(score.role, true), score.role));
        }
    }
    return scores;
}

Share copiesFromNothing(const CardModel& model, int trials, std::uint64_t seed) {
    Share copies;
    for (Random random(seed); copies.trials < trials;) {
        const Face made = firstResult(model, {}, random.next(), false).face;
        copies.count(model.language().facts.isRealText(*model.language().schema->rules, made));
    }
    return copies;
}

std::string warningOfFewCards(const CardModel& model, std::size_t cards) {
    return fmt::format(
        "The model learned from {} cards, with the rest held out. That is too few to write freely: expect your own "
        "phrases recombined, not always sensibly. {:.0f}% of its drafts repeat one of your texts.",
        cards, 100 * copiesFromNothing(model, 50, 0).value());
}

Share scoreBriefs(const CardModel& model, std::span<const Face> faces) {
    constexpr std::size_t kLineUp = 10;
    std::vector<Face> briefed(faces.begin(), faces.end());
    std::erase_if(briefed, [](const Face& face) { return face[key::kBrief].empty(); });
    Share recognized;
    for (std::size_t first = 0; first + kLineUp <= briefed.size(); first += kLineUp) {
        const auto lineUp = std::span(briefed).subspan(first, kLineUp);
        for (std::size_t own = 0; own < kLineUp; ++own) {
            for (const std::string_view brief : splitLines(lineUp[own][key::kBrief])) {
                const auto lifts = liftsByBrief(model, encodeBrief(model.language().vocabulary, brief), lineUp);
                recognized.count(std::ranges::max_element(lifts) == lifts.begin() + static_cast<std::ptrdiff_t>(own));
            }
        }
    }
    return recognized;
}

double wholeCardPerplexity(const CardModel& model, std::span<const Face> faces) {
    const Language& language = model.language();
    return perplexity(model, wholeCards(*language.schema, language.vocabulary, faces, language.recipe));
}

double corruptedCardPerplexity(const CardModel& model, std::span<const Face> faces, std::uint64_t seed) {
    const Language& language = model.language();
    Random random(seed);
    return perplexity(model, corruptedCards(*language.schema, language.vocabulary, faces, language.recipe, random));
}

} // namespace triptych::cards
