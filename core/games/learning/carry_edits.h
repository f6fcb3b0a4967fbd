#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

/// Makes the changes that turned `learned` into `edited` in `relearned` too: names, roles, and rules that were added,
/// changed or deleted. Things are recognised by their sprites. One that an edit needs and that is gone is put back.
void carryEdits(const GameGraph& learned, const GameGraph& edited, GameGraph& relearned);

} // namespace triptych::games
