#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

/// Names every node: by what its sprites' file names share where that is telling ("frog_walk_2" gives "Frog"), and
/// otherwise by its colour and role ("Green platform").
void nameNodes(GameGraph& game);

} // namespace triptych::games
