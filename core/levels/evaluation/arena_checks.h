#pragma once

#include "core/levels/evaluation/finding.h"
#include "core/levels/rating/whole_level_fit.h"

namespace triptych::levels {

/// Scores difficulty against people's deaths and fun against their votes. Each level is rated by a whole-level model
/// that was fitted without its whole group, and again by one fitted without its tenth of the levels.
void scoreGauges(std::span<const PlayedLevel> levels, std::span<const Observed> observed, const LevelRater& rater,
                 const Report& report);

/// Reports the solver's answers, and how the network, the script and the two together fare on the beatable levels.
/// With `people`, who played the same levels, it also scores each one's clear rates against theirs.
void scorePilots(const std::string& section, std::span<const Level> levels, std::span<const HeadCount> people,
                 const PlayerPolicy& player, const Report& report, const Job& job = {});

/// Compares the simulated player's clear rate with people's at several timing errors.
void scoreTimingErrors(std::span<const PlayedLevel> levels, const PlayerPolicy& player, const Report& report,
                       const Job& job = {});

} // namespace triptych::levels
