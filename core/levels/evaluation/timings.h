#pragma once

#include "core/levels/evaluation/finding.h"
#include "core/levels/level.h"
#include "core/levels/player/player_policy.h"
#include "core/levels/rating/level_rater.h"

namespace triptych::levels {

/// Times rating after a stroke, solving and simulating, each beside its plain baseline. The figures are CPU time, so
/// other programs hardly sway them. `levels` must not be empty; the long levels are made by repeating the first.
void timeLevelWork(std::span<const Level> levels, const LevelRater& rater, const PlayerPolicy& player,
                   const Report& report);

} // namespace triptych::levels
