#pragma once

#include "core/common/job.h"
#include "core/games/level_model/trial.h"

namespace triptych::games {

/// Samples levels of three screens, up to `attempts` of them, until one is playable; or returns the best.
/// A level grows chunk by chunk, and a chunk that the rules cannot cross is drawn again.
Trial sampleLevel(const GameGraph& game, std::uint64_t seed, const Job& job = {}, int attempts = 16);

} // namespace triptych::games
