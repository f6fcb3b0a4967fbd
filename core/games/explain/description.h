#pragma once

#include "core/games/explain/controls.h"
#include "core/games/graph/game_file.h"

namespace triptych::games {

/// What a game is, written from its rules and, for a blend, from its parents'. All of it is plain text.
struct Description {
    std::string name;
    std::string lineage; ///< "A blend of Seahorse and Mr. Rescue"; empty for a learned game
    std::string paragraph;
    std::vector<Control> controls;
};
Description describeGame(const Game& game);
std::string lineageOf(const Game& game);

} // namespace triptych::games
