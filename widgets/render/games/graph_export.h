#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/runtime/game_level.h"

namespace triptych::games {

/// Writes a game as its suffix says: a picture of its graph (`.svg`, `.png`), Graphviz (`.dot`, `.gv`), its `.json`,
/// or another `.game`. Pictures need a QGuiApplication.
void exportGame(const Game& game, const std::filesystem::path& file);

/// Writes a level as a PNG.
void exportLevelPicture(const GameGraph& game, const GameLevel& level, const std::filesystem::path& file);

} // namespace triptych::games
