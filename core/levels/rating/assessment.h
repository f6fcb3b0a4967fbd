#pragma once

#include "core/levels/rating/rated_level.h"
#include "core/levels/rating/statistics.h"

namespace triptych::levels {

/// A model's predictions beside people's ratings, gathered over any number of test sets.
class Assessment {
public:
    void add(std::span<const RatedLevel> levels, const LevelRater& rater);

    std::size_t count(Aspect aspect) const { return actual_[aspect].size(); }
    Accuracy accuracy(Aspect aspect) const { return Accuracy::of(predicted_[aspect], actual_[aspect]); }
    /// The share of ratings that fell inside their intervals.
    double coverage(Aspect aspect) const { return meanOf(covered_[aspect]); }
    const std::vector<double>& predicted(Aspect aspect) const { return predicted_[aspect]; }

private:
    PerAspect<std::vector<double>> predicted_;
    PerAspect<std::vector<double>> actual_;
    PerAspect<std::vector<double>> covered_;
};

} // namespace triptych::levels
