#pragma once

#include "core/games/runtime/game_level.h"

#include <span>

namespace triptych::games {

/// A piece of level, half a screen wide and one screen high.
struct Chunk {
    std::vector<Placement> placements; ///< sorted
    int leftNeighbour = -1;            ///< the index of the chunk that it continued
};

/// Cuts a whole level into chunks, from its bottom rows.
std::vector<Chunk> chunksOf(const GameGraph& game, const GameLevel& level);

/// Clusters chunks into categories (L) and their shapes into styles (S), and gives the game's nodes their G, D and N
/// edges and the game its ordering of categories.
void learnLevelModel(GameGraph& game, std::span<const Chunk> chunks);

} // namespace triptych::games
