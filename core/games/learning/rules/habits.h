#pragma once

#include "core/games/learning/rules/trail.h"

namespace triptych::games {

/// A trail, with the map that it lies in.
struct Route {
    const Trail* trail = nullptr;
    const Terrain* map = nullptr;
};

/// What can be counted and measured along the trails of one kind of thing, in pixels and ticks.
struct Habits {
    int ticks = 0;
    int movingTicks = 0;
    int stillTicks = 0;
    int groundTicks = 0;
    std::vector<float> paces;
    std::vector<float> climbs; ///< vertical speeds, with their sign
    std::vector<float> pulls;
    std::vector<float> hopHeights;
    std::vector<float> rests; ///< from one hop to the next
    std::vector<float> legs;  ///< from one turn to the next
    std::vector<float> verticalLegs;
    std::vector<float> strolls; ///< how long it moved sideways without a stop
    std::vector<float> pauses;
    int turns = 0;
    int openTurns = 0; ///< at no wall and no ledge
    int ends = 0;
    int endsAtWalls = 0;
};
Habits habitsAlong(std::span<const Route> routes, const Node& node);

/// How far below the floor that it walks on a thing's picture hangs.
float sinkAlong(std::span<const Route> routes);

} // namespace triptych::games
