#pragma once

#include "core/play/player/player_policy.h"
#include "core/play/route_guide.h"

namespace triptych::play {

/// What the simulated player knows besides the world.
struct Intent {
    int heading = 1;               ///< 1 if the way ahead is to the right, -1 if to the left.
    std::array<Cell, 2> waypoints; ///< Two places further along the way.
    int heldMove = 0;
    int landedMove = 0; ///< Differs from `heldMove` while a press is late.
    float timingError = 0;
};

Observation perceive(const Simulation& world, const RouteGuide& guide, const Intent& intent);

} // namespace triptych::play
