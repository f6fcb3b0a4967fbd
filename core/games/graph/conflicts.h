#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

/// Two rules of one node that contradict each other.
struct Conflict {
    RuleRef first;
    RuleRef second; ///< the one whose loss costs the game less
    std::string sentence;
};

/// A rule that only narrows another, as "climbing, and Up is held" does "climbing", is an exception and no conflict.
std::vector<Conflict> conflictsOf(const GameGraph& game);

} // namespace triptych::games
