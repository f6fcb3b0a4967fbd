#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

/// One instance of a node, by the top left cell that it covers.
struct Placement {
    NodeId node = kNoNode;
    Cell cell;
    auto operator<=>(const Placement&) const = default;
};

/// A level of one game, or a chunk of one.
struct GameLevel {
    int columns = 0;
    int rows = 0;
    std::vector<Placement> placements;
    Cell start;         ///< the player stands at the bottom of this cell
    int goalColumn = 0; ///< the player wins by standing in this column or beyond
    bool operator==(const GameLevel&) const = default;
};

} // namespace triptych::games
