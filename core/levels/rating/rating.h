#pragma once

#include "core/levels/rating/level_rater.h"
#include "core/levels/rating/windows.h"

#include <string>
#include <vector>

namespace triptych::levels {

/// A score with the interval that should hold 80% of people's ratings.
struct Estimate {
    float value = 0;
    float low = 0;
    float high = 0;
};

/// The scores of one window.
struct Section {
    Area area;
    Scores scores;
};

struct Rating {
    PerAspect<Estimate> overall;
    std::vector<Section> sections; ///< In the order of play.
    std::vector<std::string> warnings;

    Scores scores() const;
    /// One score for each column: the sections that cover it, each counting most at its middle.
    std::vector<float> curve(Aspect aspect, int columns) const;
};

/// Rates a level as the mean of its windows. Where it is unlike the levels that people rated, the rating says so
/// and its intervals widen.
Rating rate(const Level& level, const LevelRater& rater, const Job& job = {});

} // namespace triptych::levels
