#pragma once

#include "core/cards/magic/judge/appraisal.h"

namespace triptych::cards {

/// No rated card is far off its cost, so this is assumed and not learned: the score of each mana beyond the usual.
inline constexpr double kWorthOfMana = 0.5;

/// What a regression of strength looks at.
enum class Evidence {
    /// Ridge regression on phrases, cost, size and rarity: the baseline.
    Plain,
    /// A Gaussian process that adds the card's anatomy, and its likeness to each rated card, averaged with trees.
    Full
};

/// Fits scores that have a mean of 0 and a deviation of 1 within each of the `sets`, which number the cards' sets.
void learnStrength(std::span<const Appraisal> cards, std::span<const double> scores, std::span<const int> sets,
                   Evidence evidence, JudgeTables& tables);

/// Throws Error if the tables do not suit such an appraisal.
double predictScore(const JudgeTables& tables, const Appraisal& card, double manaValue);

/// The score at the card's own cost, even if that is far from any real card's.
double scoreOf(const JudgeTables& tables, const Appraisal& card);

} // namespace triptych::cards
