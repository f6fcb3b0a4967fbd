#pragma once

#include "core/games/learning/rules/movement.h"

namespace triptych::games {

/// Gives the nodes that are no map pieces their rules: the player's movement and camera, each mover's own, fitted here,
/// and those about things that meet. `nodeOf` has each entity's node, or kNoNode.
void writeRules(GameGraph& game, std::span<const NodeId> nodeOf, const Footage& footage,
                std::span<const Episode> episodes, const Movement& movement, const Interactions& interactions,
                Random& random, const Job& job);

} // namespace triptych::games
