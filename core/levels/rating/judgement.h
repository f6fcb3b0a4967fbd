#pragma once

#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"

namespace triptych::levels {

/// How the simulated player tries a level for the gauges. It is always the same, so that a level has one rating.
inline constexpr Skill kGaugeSkill = Skill::Average;
inline constexpr int kGaugeRuns = 60;
inline PlaytestOptions gaugeOptions(const Solution& solution) {
    return {.skill = kGaugeSkill, .runs = kGaugeRuns, .route = solution.inputs};
}

/// Whether runs with these options are the gauges' own.
inline bool servesGauges(const PlaytestOptions& options) {
    return options.skill == kGaugeSkill && options.runs == kGaugeRuns && options.seed == 0 &&
           options.pilot == play::Pilot::Both && !options.timingError;
}

/// What the solver and the runs have shown. Nothing where their failure may only mean that the map was misread.
std::optional<Evidence> evidenceOf(const Level& level, const Profile& profile, const Solution& solution,
                                   const Playtest& playtest);

/// The full rating, with its reasons: the quick one, refined by playing. `played` saves playing again, if it
/// serves the gauges.
Rating judge(const Level& level, const Solution& solution, const LevelRater& rater, const PlayerPolicy& player,
             const Playtest* played = nullptr, const Job& job = {});

} // namespace triptych::levels
