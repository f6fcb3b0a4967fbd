#pragma once

#include "core/levels/suggest/suggestions.h"

namespace triptych::levels {

/// Measures how far a rating is from a goal.
class Aim {
public:
    Aim(Goal goal, const Rating& original, int columns)
        : goal_(std::move(goal)), original_(original.scores()), columns_(columns) {}

    float distance(const Rating& rating) const;
    /// For each column, how much harder it should get. Zero everywhere if the goal is not about difficulty.
    std::vector<float> needs(const Rating& rating) const;

private:
    Goal goal_;
    Scores original_;
    int columns_;
};

} // namespace triptych::levels
