#pragma once

#include "core/cards/magic/judge/appraisal.h"

namespace triptych::cards {

/// What a regression of strength looks at.
enum class Evidence {
    /// Ridge regression on phrases, cost, size and rarity: the baseline.
    Plain,
    /// A Gaussian process that adds the card's effects, and its likeness to each rated card as the encoder reads them.
    Full
};

/// Fits scores that have a mean of 0 and a deviation of 1.
void learnStrength(std::span<const Appraisal> cards, std::span<const double> scores, Evidence evidence,
                   JudgeTables& tables);

/// Throws Error if the tables do not suit such an appraisal.
double predictScore(const JudgeTables& tables, const Appraisal& card, double manaValue);

} // namespace triptych::cards
