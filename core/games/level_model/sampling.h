#pragma once

#include "core/common/job.h"
#include "core/games/level_model/trial.h"

namespace triptych::games {

inline constexpr int kUsualAttempts = 16;

/// Samples levels, up to `attempts` of them, until one is playable; or returns the best. See course.h for how, and
/// one_screen.h for games that do not know their levels' height.
Trial sampleLevel(const GameGraph& game, std::uint64_t seed, const Job& job = {}, int attempts = kUsualAttempts);

} // namespace triptych::games
