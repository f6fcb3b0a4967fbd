#pragma once

#include "core/games/runtime/game_level.h"

#include <optional>

namespace triptych::games {

/// A sampled level, and what a search through the game's rules made of it.
struct Trial {
    GameLevel level; ///< empty if the game has no level model
    /// The search got from start to goal, and could not without jumping; or, for a player who only climbs, without
    /// that.
    bool playable = false;
    std::vector<Buttons> route;  ///< the inputs that cross it, one for each tick; empty if none were found
    std::string verdict;         ///< a sentence, which says why if it is not playable
    std::optional<Cell> deadEnd; ///< how far the search came, if it found no way
};

/// Searches for a way through a level, with jumping and without.
Trial judgeLevel(const GameGraph& game, GameLevel level);

} // namespace triptych::games
