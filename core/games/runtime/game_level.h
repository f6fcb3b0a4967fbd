#pragma once

#include "core/games/graph/game_graph.h"
#include "core/play/grid.h"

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
    int goalColumn = 0; ///< the player wins by standing in this column or beyond, unless there is a `goal`
    play::Area goal;    ///< the cells in which it wins, standing or climbing

    [[nodiscard]] play::Area goalArea() const {
        return goal.empty() ? play::Area{goalColumn, 0, std::max(1, columns - goalColumn), rows} : goal;
    }
    bool operator==(const GameLevel&) const = default;
};

} // namespace triptych::games
