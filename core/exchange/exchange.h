#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/runtime/game_level.h"
#include "core/levels/level.h"

namespace triptych::games {

/// A game that has no rules, and the level model of one level of the editor: a goal for expansion.
GameGraph goalFromLevel(const levels::Level& level);

/// A game's level in the editor's tiles, to be played by that game. `source` is what loads the game again, if
/// anything does. Throws Error if the game has no player.
levels::Level toEditorLevel(const Game& game, const GameLevel& level, std::string source = {});

} // namespace triptych::games
