#pragma once

#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"

#include <span>

namespace triptych::levels {

/// What a list of levels says about one.
struct LevelSummary {
    std::string title;
    std::string error; ///< Why it could not be read. If so, nothing more is known.
    Cell size;
    Cell start;
    Beatable beatable = Beatable::Unknown;
    double seconds = 0; ///< Of the solver's run.
    std::optional<PerAspect<Estimate>> scores;
    std::optional<double> clearRate;
    std::string reason; ///< Why it is not known to be beatable.
    std::vector<std::string> notes;
    std::string picture; ///< A PNG.
};

/// Either pointer may be null.
LevelSummary summarise(const Level& level, const Solution& solution, const Rating* rating, const Playtest* playtest);

/// How far up the scale a score lies, from 0 to 1.
inline float shareOfScale(float score) {
    return std::clamp((score - kLowestScore) / (kHighestScore - kLowestScore), 0.0F, 1.0F);
}

/// The least rise in difficulty that makes a spike.
inline constexpr float kSpikeRise = 1;

/// For each level, by how much its difficulty spikes, or zero. The rise is over both the level before and the median of
/// the last three, so that the return from one easy level is no spike.
std::vector<float> findSpikes(std::span<const LevelSummary> levels);

struct Tally {
    int beatable = 0;
    int unbeatable = 0;
    int unknown = 0;
    int unreadable = 0;
    int spikes = 0;

    static Tally of(std::span<const LevelSummary> levels);
    /// Such as "10 levels: 9 beatable, 1 not beatable, 2 spikes in difficulty".
    std::string inWords() const;
};

} // namespace triptych::levels
