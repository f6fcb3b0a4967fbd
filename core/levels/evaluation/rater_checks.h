#pragma once

#include "core/common/random.h"
#include "core/levels/evaluation/rating_tables.h"

#include <memory>
#include <span>

namespace triptych::levels {

/// How a rater answers edits whose effect is not in doubt.
struct Behaviour {
    /// One entry a trial: by how much difficulty rose.
    std::vector<double> enemyAdded;
    std::vector<double> gapWidened;
    /// The most that any score moved under padding with sky, buried rock or flat ground.
    float paddingShift = 0;

    /// A rise of this much shows on a gauge. A constant rater never has one.
    static constexpr double kVisibleRise = 0.05;

    void addTrials(const Level& level, const LevelRater& rater, Random& random);
    /// The share of rises of at least `least`.
    static double shareAbove(std::span<const double> rises, double least);
    Finding finding(const std::string& subject) const;
};

using RaterTrainer = std::function<std::unique_ptr<LevelRater>(std::span<const RatedLevel> levels)>;

/// Trains a rater on each split. Reports its accuracy, the coverage of its intervals, its behaviour on the test
/// levels and on `others`, and the levels that it gets most wrong.
void scoreRater(const Benchmark& benchmark, const RaterTrainer& train, std::span<const Level> others,
                const Report& report, const Job& job = {});

/// Asks for difficulty +1.5 and −1.5 on the first split's test levels, with a rater trained without them.
void scoreSuggestions(const Benchmark& benchmark, const RaterTrainer& train, const Report& report, const Job& job = {});

} // namespace triptych::levels
