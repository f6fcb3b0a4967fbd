#pragma once

#include "core/games/learning/rules/movement.h"

namespace triptych::games {

/// The rules by which a mover gets about, from its tracks: its pace, whether it falls, where it turns, how it hops.
/// One that keeps to the ground but was never seen to fall is given `gravity`, the player's.
std::vector<Rule> learnCreature(const Footage& footage, std::span<const Episode> episodes,
                                std::span<const Terrain> maps, int entity, float gravity);

/// The rules by which the camera follows the player, on the axes along which it ever moved.
std::vector<Rule> learnCamera(std::span<const Episode> episodes);

} // namespace triptych::games
