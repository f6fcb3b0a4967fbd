#include "core/levels/physics/physique.h"

#include "core/play/simulation.h"

#include <cmath>

namespace triptych::levels {
namespace {

using play::kBeatsPerSecond;
using play::kTilePixels;

constexpr double kFastestFall = 60;
constexpr double kLeastDashSpeed = 18.75;

float perTick(double tilesPerSecond) {
    return static_cast<float>(tilesPerSecond * kTilePixels / kBeatsPerSecond);
}

int ticksIn(double seconds) {
    return static_cast<int>(std::lround(seconds * kBeatsPerSecond));
}

} // namespace

Physique Physique::of(const Movement& given) {
    const Movement movement = given.completed();
    // A body exactly as large as a corridor or a shaft should fit through it.
    const auto isWhole = [](double tiles) { return tiles == std::floor(tiles); };
    Physique physique{.isClassic = movement.isClassic(),
                      .moves = movement.moves,
                      .halfWidth = static_cast<float>(movement.playerWidth * kTilePixels / 2) -
                                   (isWhole(movement.playerWidth) ? 1.0F : 0.0F),
                      .height = static_cast<int>(std::ceil(movement.playerHeight * kTilePixels)) -
                                (isWhole(movement.playerHeight) ? 1 : 0),
                      .fallSpeed = perTick(movement.fallSpeed > 0 ? movement.fallSpeed : kFastestFall),
                      .climbSpeed = perTick(movement.climbSpeed),
                      .slideSpeed = perTick(movement.slideSpeed),
                      .graceTicks = ticksIn(movement.coyoteTime),
                      .lockTicks = ticksIn(movement.wallJumpLock)};
    if (physique.isClassic) {
        // Scaling impulse and gravity together changes a jump's height and leaves its duration alone, so the
        // distance then depends on the running speed only.
        const Movement reference;
        const auto lift = static_cast<float>(movement.jumpHeight / reference.jumpHeight);
        physique.acceleration = 0.6F * static_cast<float>(movement.jumpDistance / reference.jumpDistance);
        physique.topSpeed = physique.acceleration * (movement.can(Movement::Run) ? 2.0F : 1.0F) / (1 - kClassicDrag);
        physique.jumpImpulse = 1.9F * lift;
        physique.gravity = 3.0F * lift;
        physique.fallSpeed = movement.fallSpeed > 0 ? physique.fallSpeed : std::numeric_limits<float>::max();
    } else {
        physique.topSpeed = perTick(movement.runSpeed);
        physique.acceleration = physique.topSpeed / static_cast<float>(std::max(1, ticksIn(movement.runUp)));
        physique.gravity = perTick(movement.gravity) / kBeatsPerSecond;
        physique.jumpImpulse = physique.speedToRise(static_cast<float>(movement.jumpHeight * kTilePixels));
    }
    const auto dashPixels = static_cast<float>(movement.dashDistance * kTilePixels);
    physique.dashTicks =
        std::max(1, static_cast<int>(dashPixels / std::max(perTick(kLeastDashSpeed), physique.topSpeed)));
    physique.dashSpeed = dashPixels / static_cast<float>(physique.dashTicks);
    return physique;
}

float Physique::speedToRise(float pixels) const {
    float tooSlow = 0;
    float enough = pixels + 1;
    for (int halving = 0; halving < 20; ++halving) {
        const float trial = (tooSlow + enough) / 2;
        float risen = 0;
        float speed = -trial;
        while (speed < 0) {
            risen -= std::exchange(speed, fallen(speed));
        }
        (risen < pixels ? tooSlow : enough) = trial;
    }
    return enough;
}

} // namespace triptych::levels
