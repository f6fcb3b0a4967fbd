#pragma once

#include "core/cards/completion/card_model.h"
#include "core/common/job.h"

namespace triptych::cards {

/// A count out of a total.
struct Share {
    int hits = 0;
    int trials = 0;

    void count(bool isHit) {
        hits += isHit ? 1 : 0;
        ++trials;
    }
    double value() const { return trials == 0 ? 0 : static_cast<double>(hits) / trials; }
};

struct CompletionScores {
    /// With cost, mana value, colours and name blank, on cards that have a cost.
    Share manaValueExact;
    Share manaValueWithinOne;
    Share colorsExact;
    /// With a random third to all of the fields blank.
    Share givenFieldsKept;
    /// What the filter demands, as a user gets it and of the first draft.
    struct Demanded {
        Share passChecker;
        /// With rules text and name blank, among results of 15 words or more.
        Share copiedTexts;
        Share realNames;
    };
    Demanded filtered;
    Demanded unfiltered;
};

/// Scores the first result of completeCard() at its default settings, as a user gets it.
CompletionScores scoreCompletions(const CardModel& model, std::span<const Face> faces, std::uint64_t seed,
                                  const Job& job);

/// How often a card's wording shows that it does a role's job.
struct RoleScores {
    std::string role;
    /// The baseline: of first drafts that were asked for nothing.
    Share unasked;
    Share unfiltered;
    Share filtered;
};
std::vector<RoleScores> scoreRoles(const CardModel& model, int trials, std::uint64_t seed, const Job& job);

/// How often the first draft for an empty request has the rules text of a card that the model was given.
Share copiesFromNothing(const CardModel& model, int trials, std::uint64_t seed);

/// With fewer cards than this, a designer is told what to expect.
inline constexpr std::size_t kEnoughCards = 1000;
std::string warningOfFewCards(const CardModel& model, std::size_t cards);

/// Of whole cards, with every field blank.
double wholeCardPerplexity(const CardModel& model, std::span<const Face> faces);
/// Under the paper's protocol. Only for models of the paper's recipes, which write given fields too.
double corruptedCardPerplexity(const CardModel& model, std::span<const Face> faces, std::uint64_t seed);

/// How often a brief of these faces makes its own likelier by more than it does nine of the others.
Share scoreBriefs(const CardModel& model, std::span<const Face> faces);

} // namespace triptych::cards
