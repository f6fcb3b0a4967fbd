#pragma once

#include "core/levels/rating/profile.h"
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

/// What playing a level has shown.
struct Evidence {
    bool isBeaten = false; ///< By the solver.
    /// The simulated player's failures for each whole level's length that it travelled.
    float hazard = 0;
    std::vector<int> failures; ///< By column.
    int runs = 0;
    std::optional<Cell> blockedAt; ///< Where the solver got no further.
};

struct Rating {
    PerAspect<Estimate> overall;
    std::vector<Section> sections; ///< In the order of play.
    std::vector<std::string> warnings;
    /// A sentence on each score. Only `judge` and `withReasons` fill them in.
    PerAspect<std::string> reasons;

    /// What the scores were made from.
    Profile profile;
    std::vector<Section> windows; ///< As the network scored them, each on its own.
    Scores margins;
    /// For each column, what it adds to the odds that a player fails. Empty without a whole-level model.
    std::vector<float> hazards;
    std::optional<Evidence> evidence; ///< What it was refined by.

    Scores scores() const;
    /// One score for each column. That of difficulty is what a level would get that was all like the tiles round it.
    std::vector<float> curve(Aspect aspect, int columns) const;
};

/// A quick rating, without playing. A level is at least as hard as its hardest window, and harder the likelier its
/// obstacles together are to cost a life. The longer it is, the more its fun follows people's votes on long levels.
/// Where it is unlike the levels that people rated, the rating says so and its intervals widen.
Rating rate(const Level& level, const LevelRater& rater, const Job& job = {});

/// The quick rating, corrected by what play has shown.
Rating refined(Rating quick, const Evidence& evidence, const LevelRater& rater);

} // namespace triptych::levels
