#pragma once

#include "core/games/graph/game_file.h"
#include "core/levels/definition.h"

namespace triptych::levels {

/// A learned game or a blend, standing where a definition can. Its things become kinds of its own, and the rule
/// interpreter plays its levels. Throws Error if it has no player.
SharedDefinition definitionOf(const games::Game& game, std::string source = {});

} // namespace triptych::levels
