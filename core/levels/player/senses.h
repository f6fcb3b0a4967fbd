#pragma once

#include "core/levels/player/player_policy.h"
#include "core/levels/solver/route_guide.h"

namespace triptych::levels {

/// What the simulated player knows besides the world.
struct Intent {
    int heading = 1;               ///< 1 if the way ahead is to the right, -1 if to the left.
    std::array<Cell, 2> waypoints; ///< Two places further along the way.
    int heldMove = 0;
    int landedMove = 0; ///< Differs from `heldMove` while a press is late.
    float timingError = 0;
};

Observation perceive(const World& world, const RouteGuide& guide, const Intent& intent);

} // namespace triptych::levels
