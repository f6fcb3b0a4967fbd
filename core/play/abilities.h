#pragma once

#include "core/play/simulation.h"

#include <functional>

namespace triptych::play {

/// What a game lets its hero do on flat ground, in tiles and seconds.
struct Abilities {
    float topSpeed = 0;
    float jumpHeight = 0;
    float jumpLength = 0;
    float airTime = 0; ///< 0 if it cannot jump, or never comes down.
};

/// Roughly those of the Mario AI Framework's hero, with whom people played the levels that the models learned from.
inline constexpr Abilities kClassicAbilities{
    .topSpeed = 20, .jumpHeight = 4.15F, .jumpLength = 10.9F, .airTime = 0.55F};

/// Takes a run-up on the arena's runway, and then jumps.
Abilities measureAbilities(const Arena& arena);

/// The hero's jumps: standing, walking and running; with Jump held, and pressed again and again.
std::vector<Flight> traceJumps(const Arena& arena);

/// Follows a body from the ground until it lands or `mostTicks` are up. `step` moves it on by a tick and returns it.
Flight traceFlight(const Body& start, int mostTicks, const std::function<Body(int tick)>& step);

} // namespace triptych::play
