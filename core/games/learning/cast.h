#pragma once

#include "core/games/learning/rules/interactions.h"
#include "core/games/learning/rules/movement.h"

namespace triptych::games {

/// Gives a game its nodes, as yet without edges, and returns each entity's node or kNoNode. Map pieces that behave
/// alike and look alike share a node, so that a ledge's ends and middle are one thing.
std::vector<NodeId> castNodes(GameGraph& game, const Footage& footage, const Movement& movement,
                              const Interactions& interactions);

} // namespace triptych::games
