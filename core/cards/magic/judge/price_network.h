#pragma once

#include "core/cards/completion/judge.h"
#include "core/cards/magic/judge/classifier.h"

namespace triptych::cards {

/// What is known of a card but its cost.
struct Offer {
    Features phrases;
    std::vector<float> measures;
};

/// A forecast of mana value.
struct Price {
    double mean = 0;
    double deviation = 0;
};

/// Trains a network with one hidden layer to say whether a card costs more than 0, more than 1 and so on.
void learnPriceNetwork(std::span<const Offer> offers, std::span<const int> manaValues, JudgeTables& tables);

/// Refers to the tables.
class PriceNetwork {
public:
    static bool isIn(const JudgeTables& tables);

    /// Throws Error if a table is missing.
    explicit PriceNetwork(const JudgeTables& tables);

    Price priceOf(const Offer& offer) const;

private:
    const JudgeTables* tables_;
    /// For each bucket, its column of the phrases' weights, or -1 if it is too rare to have one.
    std::vector<int> columns_;
    std::span<const float> ofPhrases_;
};

} // namespace triptych::cards
