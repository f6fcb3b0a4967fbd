#pragma once

#include "core/games/graph/game_graph.h"
#include "core/games/runtime/game_level.h"
#include "core/levels/level.h"

namespace triptych::games {

/// A game that has no rules, and the level model of one level of the editor: a goal for expansion.
GameGraph goalFromLevel(const levels::Level& level);

/// A game's level in the editor's tiles, each chosen by what the node's rules do, with the player's own jump.
levels::Level toEditorLevel(const GameGraph& game, const GameLevel& level);

} // namespace triptych::games
