#pragma once

#include "core/levels/movement.h"

#include <algorithm>

namespace triptych::levels {

/// A movement as the numbers that a tick needs, in pixels and ticks.
struct Physique {
    static constexpr float kClassicDrag = 0.89F; ///< The share of its sideways speed that a classic hero keeps.
    static constexpr float kClassicVerticalDrag = 0.85F;

    /// A classic hero gathers speed against drag, and is pushed upward for as long as Jump is held.
    /// Any other has a top speed, and flies a parabola.
    bool isClassic = true;
    Movement::Moves moves = 0;
    float halfWidth = 0;
    int height = 0; ///< When small or ducking; a big player is twice as tall.
    float acceleration = 0;
    float topSpeed = 0;
    float jumpImpulse = 0; ///< A classic hero's push for each tick of it that is left; another's speed at take-off.
    float gravity = 0;
    float fallSpeed = 0;
    float climbSpeed = 0;
    float slideSpeed = 0;
    float dashSpeed = 0;
    int dashTicks = 0;
    int graceTicks = 0;
    int lockTicks = 0;

    static Physique of(const Movement& movement);

    bool can(Movement::Moves any) const { return (moves & any) != 0; }
    /// The vertical speed a tick later, in the air.
    float fallen(float speed) const {
        return std::min((isClassic ? speed * kClassicVerticalDrag : speed) + gravity, fallSpeed);
    }
    /// The upward speed from which the hero coasts so far up.
    float speedToRise(float pixels) const;
};

} // namespace triptych::levels
