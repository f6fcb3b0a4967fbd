#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

/// A sentence for each kind of rule that a game only assumes, with the footage that would settle it.
std::vector<std::string> unsettledIn(const GameGraph& game);

} // namespace triptych::games
