#pragma once

#include "core/cards/plan/per_booster.h"
#include "core/cards/plan/planner.h"

#include <optional>

namespace triptych::cards {

/// A set beside its plan, and beside real sets.
struct Health {
    struct Comparison : Frequency {
        std::optional<RealSets::Range> real;

        bool isLow() const;
        bool isHigh() const;
    };

    /// The set's own, or else the usual one for its size. Empty if the game has no plans.
    SetPlan plan;
    bool hasOwnPlan = false;
    SetPlan counts;

    std::vector<Comparison> measures;
    std::vector<Comparison> mechanics;
    /// Why those two are empty.
    std::string boosterProblem;
    /// How many real sets they are compared with.
    std::size_t realSets = 0;

    /// Those that its cards make, and it lacks.
    std::vector<Card> missingTokens;

    /// How many cards the group is short of in this measure, or 0. Real sets stray from the usual plan too, so against
    /// that a third must be missing, and more than one card.
    int holeAt(const std::string& group, const std::string& measure) const;
};

/// `planner` is null for a game without real sets.
Health healthOf(const CardSet& set, const Planner* planner);

} // namespace triptych::cards
