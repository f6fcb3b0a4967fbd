#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/learning/lesson.h"

namespace triptych::games {

/// A newly learned game with its lesson, so that a clip can be added later. If it was learned again, `before` is the
/// game as the user last had it: the names and rules that they changed there are changed here too.
Game withLesson(const GameGraph& learned, const Lesson& lesson, const Game& before = {});

/// What a game was learned from. A video that has moved is looked for beside `file`. Throws Error if the game does not
/// say.
Lesson lessonOf(const Game& game, const std::filesystem::path& file);

} // namespace triptych::games
