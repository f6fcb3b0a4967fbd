#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/runtime/game_level.h"
#include "core/levels/definition.h"

namespace triptych::levels {

/// A learned game or a blend, standing where a definition can. Its things become kinds of its own, and the rule
/// interpreter plays its levels. Throws Error if it has no player.
SharedDefinition definitionOf(const games::Game& game, std::string source = {});

/// A level in a learned game's own terms, and that game with its stand-ins for the standard roles.
struct CastLevel {
    games::GameGraph game;
    games::GameLevel level;
    games::Game original;
};
/// The level's game must come from definitionOf().
CastLevel castLevel(const Level& level, const Ends& ends);

} // namespace triptych::levels
