#pragma once

#include "core/common/job.h"
#include "core/games/runtime/game_level.h"

namespace triptych::games {

/// A sampled level, and what a search through the game's rules made of it.
struct Trial {
    GameLevel level; ///< empty if the game has no level model
    /// The search crossed at least two screens from start to goal, and could not without jumping.
    bool playable = false;
    std::vector<Buttons> route; ///< the inputs that cross it, one for each tick; empty if none were found
    std::string verdict;        ///< a sentence
};

/// Searches for a way through a level, with jumping and without.
Trial judgeLevel(const GameGraph& game, GameLevel level);

/// Samples levels of three screens, up to `attempts` of them, until one is playable; or returns the best.
/// A level grows chunk by chunk, and a chunk that the rules cannot cross is drawn again.
Trial sampleLevel(const GameGraph& game, std::uint64_t seed, const Job& job = {}, int attempts = 16);

} // namespace triptych::games
