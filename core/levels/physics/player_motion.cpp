#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr float kHorizontalDrag = 0.89F;
constexpr float kVerticalDrag = 0.85F;
constexpr float kClimbSpeed = 3;
constexpr std::int8_t kJumpTicks = 7;
constexpr std::int8_t kBounceTicks = 8;
constexpr std::int8_t kTicksSafeAfterHit = 32;
constexpr int kMostShots = 2;
constexpr int kPowerToShoot = 2;

float axis(Buttons buttons, Button negative, Button positive) {
    return static_cast<float>(holds(buttons, positive)) - static_cast<float>(holds(buttons, negative));
}

} // namespace

void World::movePlayer(Buttons buttons) {
    const Physique& physique = course().physique();
    const float previousX = player_.x;
    if (player_.invulnerableTicks > 0) {
        --player_.invulnerableTicks;
    }
    player_.wasOnGround = player_.onGround;
    if (player_.onGround) {
        player_.ducking = holds(buttons, Button::Down) && player_.power > 0;
    }
    const bool tall = player_.power > 0 && !player_.ducking;
    player_.height = static_cast<std::int16_t>(tall ? 2 * physique.height : physique.height);

    if (!climb(buttons)) {
        pressJump(holds(buttons, Button::Jump));
        steer(buttons);
        shoot(holds(buttons, Button::Run));
        player_.mayJump = player_.onGround && !holds(buttons, Button::Jump);
        player_.onGround = false;
        moveSideways(player_, player_.vx, terrain_);
        moveUpOrDown(player_.vy);
        player_.vx *= kHorizontalDrag;
        player_.vy = (player_.vy * kVerticalDrag) + (player_.onGround ? 0 : physique.gravity);
    }
    const float rightEdge = (static_cast<float>(course().tiles().width()) * kTileSize) - 1;
    if (player_.x < 0 || player_.x > rightEdge) {
        player_.x = std::clamp(player_.x, 0.0F, rightEdge);
        player_.vx = 0;
    }
    touchTiles(previousX);
}

void World::pressJump(bool held) {
    const float impulse = course().physique().jumpImpulse;
    if (!held) {
        player_.jumpTicks = 0;
    } else if (player_.onGround && player_.mayJump) {
        player_.jumpTicks = kJumpTicks;
        player_.vy = -impulse * kJumpTicks;
        player_.onGround = false;
    } else if (player_.jumpTicks > 0) {
        player_.vy = -impulse * static_cast<float>(player_.jumpTicks--);
    }
}

void World::steer(Buttons buttons) {
    const float walk = course().physique().walkAcceleration;
    const float push = player_.ducking ? 0 : axis(buttons, Button::Left, Button::Right);
    if (push != 0 || std::abs(player_.vx) > 2) {
        player_.facing = (push != 0 ? push : player_.vx) < 0 ? -1 : 1;
    }
    player_.vx += push * (holds(buttons, Button::Run) ? 2 * walk : walk);
    // The dead zone shrinks with a slow profile, which could otherwise never get going.
    if (std::abs(player_.vx) < std::min(0.5F, walk * 0.9F)) {
        player_.vx = 0;
    }
}

void World::shoot(bool held) {
    const std::optional<Tile> kind = course().game().shot;
    if (held && player_.mayShoot && kind && player_.power >= kPowerToShoot &&
        std::ranges::count(actors_, *kind, &Actor::kind) < kMostShots) {
        Actor shot = actorAt(*kind, {}, player_.x + (6 * static_cast<float>(player_.facing)), player_.y - 20);
        shot.facing = player_.facing;
        shot.vy = 4;
        released_.push_back(shot);
    }
    player_.mayShoot = !held;
}

/// Moves the player along a ladder. Returns false when ordinary movement applies to this tick.
bool World::climb(Buttons buttons) {
    if (!holds(course().buttons(), Button::Up)) {
        return false;
    }
    const bool onLadder = terrain_.is(player_.cell(), Climbable);
    const bool overLadder = terrain_.is(cellAt(player_.x, player_.y + 1), Climbable);
    const bool grabs = (onLadder && holds(buttons, Button::Up) && !holds(buttons, Button::Jump)) ||
                       (overLadder && holds(buttons, Button::Down));
    const bool leaps = player_.climbing && holds(buttons, Button::Jump) && player_.mayJump;
    player_.climbing = grabs || (player_.climbing && onLadder && !leaps);
    if (!player_.climbing) {
        player_.onGround = player_.onGround || leaps;
        return false;
    }
    player_.ducking = false;
    player_.onGround = false;
    player_.mayJump = !holds(buttons, Button::Jump);
    player_.jumpTicks = 0;
    // Climbing draws the player to the middle of the ladder, so that a shaft one tile wide is no trial.
    const float offCentre = (static_cast<float>(player_.cell().x) * kTileSize) + 8 - player_.x;
    const float sideways = axis(buttons, Button::Left, Button::Right) * kClimbSpeed;
    moveSideways(player_, sideways != 0 ? sideways : std::clamp(offCentre, -kClimbSpeed, kClimbSpeed), terrain_);
    moveUpOrDown(axis(buttons, Button::Up, Button::Down) * kClimbSpeed);
    player_.vx = 0;
    player_.vy = 0;
    player_.climbing = !player_.onGround;
    return true;
}

void World::moveUpOrDown(float distance) {
    if (const auto hit = moveVertically(player_, distance, terrain_, player_.climbing); hit && distance < 0) {
        player_.jumpTicks = 0;
        bump(*hit, player_.power > 0);
    }
}

void World::touchTiles(float previousX) {
    const Cell feet = player_.cell();
    const Area swept = Area::spanning(cellAt(previousX, player_.y), feet);
    if (!swept.intersected(course().finishLine()).empty()) {
        outcome_ = Outcome::Won;
        return;
    }
    const Cell head = cellAt(player_.x - player_.halfWidth, player_.y - static_cast<float>(player_.height));
    Area::spanning(head, cellAt(player_.x + player_.halfWidth, player_.y)).forEach([this](Cell cell) {
        const Tile tile = terrain_.at(cell);
        if (course().is(tile, Collectable)) {
            collect(cell);
        } else if (course().is(tile, Harmful) && !course().is(tile, Moving)) {
            hurtPlayer();
        }
    });
}

void World::bounceOff(const Actor& actor) {
    moveUpOrDown(actor.y - (static_cast<float>(actor.height) / 2) - player_.y);
    player_.jumpTicks = kBounceTicks;
    player_.vy = -course().physique().jumpImpulse * kBounceTicks;
    player_.onGround = false;
    player_.invulnerableTicks = std::max<std::int8_t>(player_.invulnerableTicks, 1);
}

void World::hurtPlayer() {
    if (player_.invulnerableTicks > 0 || !running()) {
        return;
    }
    if (player_.power == 0) {
        outcome_ = Outcome::Killed;
        return;
    }
    --player_.power;
    player_.invulnerableTicks = kTicksSafeAfterHit;
}

} // namespace triptych::levels
