#include "core/levels/physics/box_motion.h"
#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr float kSwimSpeed = 2.5F;
constexpr float kSinkSpeed = 1;
/// The share of the difference from the speed that it wants, that a swimmer makes up in a tick.
constexpr float kWaterGrip = 0.3F;
/// With no deeper water than this over its feet, the hero can jump out.
constexpr float kWadingDepth = 8;
constexpr int kWallReach = 2;

} // namespace

void World::moveWithMechanics(Buttons buttons) {
    const Physique& physique = course().physique();
    if (player_.onGround && holds(buttons, Button::Down) && physique.can(Movement::DropThrough) &&
        !isBlocked(player_, {0, 2}, terrain_)) {
        player_.y += 2;
        player_.onGround = false;
    }
    const Position before = player_.position();
    rideDeck();
    if (player_.onGround && player_.dashTicks == 0) {
        regainMoves();
        player_.graceTicks = static_cast<std::int8_t>(physique.graceTicks + 1);
    }
    if (climb(buttons) || dash(buttons) || swim(buttons)) {
        player_.lockTicks = 0;
    } else {
        if (holds(buttons, Button::Jump) && !player_.heldJump && !player_.onGround) {
            jumpInTheAir();
        }
        slideDownWall(buttons);
        runAndJump(buttons);
    }
    if (player_.climbing) {
        regainMoves();
    }
    player_.graceTicks = static_cast<std::int8_t>(std::max(0, player_.graceTicks - 1));
    player_.heldJump = holds(buttons, Button::Jump);
    player_.heldDash = holds(buttons, Button::Action);
    landOnDeck(before.y);
    crumbleUnderfoot();
    touchMovers();
    // A fast hero must not skip over something thin.
    const int looks = 1 + static_cast<int>(std::max(std::abs(player_.x - before.x), std::abs(player_.y - before.y)) /
                                           std::max(2.0F, player_.halfWidth));
    for (int look = 1; look <= looks && course().hasHarmfulFragments(); ++look) {
        Body passing = player_;
        passing.x = std::lerp(before.x, player_.x, static_cast<float>(look) / static_cast<float>(looks));
        passing.y = std::lerp(before.y, player_.y, static_cast<float>(look) / static_cast<float>(looks));
        if (touchesHarmfulFragment(passing, terrain_)) {
            hurtPlayer();
        }
    }
}

void World::regainMoves() {
    player_.hasAirJump = course().physique().can(Movement::DoubleJump);
    player_.hasDash = course().physique().can(Movement::Dash);
}

void World::jumpInTheAir() {
    const Physique& physique = course().physique();
    const int wall = physique.can(Movement::WallJump) && player_.graceTicks == 0 ? sideOfWall() : 0;
    if (wall != 0) {
        player_.facing = static_cast<std::int8_t>(-wall);
        player_.vx = static_cast<float>(-wall) * physique.topSpeed * (physique.isClassic ? 0.5F : 1);
        player_.lockTicks = static_cast<std::int8_t>(physique.lockTicks);
    } else if (player_.graceTicks == 0 && !std::exchange(player_.hasAirJump, false)) {
        return;
    }
    // For a moment it stands on the air, so that the jump is an ordinary one.
    player_.onGround = player_.mayJump = true;
}

int World::sideOfWall() const {
    Body upper = player_; // A slope under its feet is no wall.
    upper.height = static_cast<std::int16_t>(player_.height / 2);
    upper.y -= static_cast<float>(player_.height - upper.height);
    for (const int side : {static_cast<int>(player_.facing), -player_.facing}) {
        if (isBlocked(upper, {side * kWallReach, 0}, terrain_)) {
            return side;
        }
    }
    return 0;
}

void World::slideDownWall(Buttons buttons) {
    const Physique& physique = course().physique();
    const float push = axis(buttons, Button::Left, Button::Right);
    if (physique.can(Movement::WallSlide | Movement::WallJump) && !player_.onGround &&
        player_.vy > physique.slideSpeed && push != 0 && static_cast<float>(sideOfWall()) == push) {
        player_.vy = physique.slideSpeed;
    }
}

bool World::dash(Buttons buttons) {
    const Physique& physique = course().physique();
    if (holds(buttons, Button::Action) && !player_.heldDash && player_.dashTicks == 0 &&
        std::exchange(player_.hasDash, false)) {
        if (const float push = axis(buttons, Button::Left, Button::Right); push != 0) {
            player_.facing = static_cast<std::int8_t>(push);
        }
        player_.dashTicks = static_cast<std::int8_t>(physique.dashTicks);
        player_.jumpTicks = 0;
        player_.mayJump = false;
        player_.vx = std::copysign(player_.vx, player_.facing);
        player_.vy = std::max(player_.vy, physique.gravity / 2);
    }
    if (player_.dashTicks == 0) {
        return false;
    }
    const bool hit =
        moveSideways(player_, physique.dashSpeed * static_cast<float>(player_.facing), terrain_).has_value();
    player_.dashTicks = static_cast<std::int8_t>(hit ? 0 : player_.dashTicks - 1);
    player_.onGround = player_.onGround && isBlocked(player_, {0, 1}, terrain_);
    return true;
}

bool World::isInWater(float aboveFeet) const {
    return player_.y >= aboveFeet &&
           course().surfaces().at(cellAt(player_.x, player_.y - aboveFeet)) == play::Surface::Water;
}

bool World::swim(Buttons buttons) {
    const bool isLeaping = player_.vy < -kSwimSpeed && !isInWater(kWadingDepth);
    if (!isInWater(0) || isLeaping) {
        return false;
    }
    regainMoves();
    if (holds(buttons, Button::Jump) && !isInWater(kWadingDepth)) {
        player_.onGround = player_.mayJump = true;
        return false;
    }
    const float push = axis(buttons, Button::Left, Button::Right);
    const float dive = holds(buttons, Button::Jump) ? -1 : axis(buttons, Button::Up, Button::Down);
    player_.facing = push == 0 ? player_.facing : static_cast<std::int8_t>(push);
    player_.vx = std::lerp(player_.vx, push * std::min(kSwimSpeed, course().physique().topSpeed), kWaterGrip);
    player_.vy = std::lerp(player_.vy, dive == 0 ? kSinkSpeed : dive * kSwimSpeed, kWaterGrip);
    player_.jumpTicks = 0;
    player_.onGround = player_.onGround && player_.vy > 0;
    moveSideways(player_, player_.vx, terrain_);
    player_.onGround = false;
    moveUpOrDown(player_.vy);
    return true;
}

void World::launch(float pixels) {
    player_.vy = -course().physique().speedToRise(std::max(1.0F, pixels));
    player_.jumpTicks = player_.graceTicks = player_.dashTicks = 0;
    player_.onGround = player_.mayJump = player_.climbing = false;
    regainMoves();
}

} // namespace triptych::levels
