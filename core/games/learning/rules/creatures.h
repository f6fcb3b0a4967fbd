#pragma once

#include "core/games/learning/rules/habits.h"
#include "core/games/learning/rules/movement.h"

namespace triptych::games {

/// What is known of a mover before its paths are looked at.
struct Upbringing {
    float gravity = 0; ///< the player's
    float playerHeight = 0;
    int horizon = 1;           ///< half a second
    bool heedsButtons = false; ///< they were logged, and so are not inferred from the player's own motion
};

/// The rules by which a mover gets about. A greedy search keeps those that predict its trails half a second ahead.
/// Turns and hops that they leave unexplained are put down to chance, at the rate at which they were counted. One that
/// walks the ground but was never seen to fall is assumed to fall as the player does.
std::vector<Rule> learnCreature(std::span<const Route> routes, const Node& node, const Upbringing& upbringing,
                                Random& random, const Job& job);

/// The rules by which the camera follows the player, on the axes along which it ever moved.
std::vector<Rule> learnCamera(std::span<const Episode> episodes);

} // namespace triptych::games
