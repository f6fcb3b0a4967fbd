#include "core/levels/physics/box_motion.h"
#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr std::int8_t kBounceTicks = 8;
constexpr std::int8_t kTicksSafeAfterHit = 32;
constexpr int kMostShots = 2;
constexpr int kPowerToShoot = 2;
/// What is left of its upward speed when a hero who flies a parabola lets go of Jump.
constexpr float kJumpCut = 0.5F;

} // namespace

void World::movePlayer(Buttons buttons) {
    const Physique& physique = course().physique();
    const Position before = player_.position();
    if (player_.invulnerableTicks > 0) {
        --player_.invulnerableTicks;
    }
    player_.wasOnGround = player_.onGround;
    if (player_.onGround) {
        player_.ducking = holds(buttons, Button::Down) && player_.power > 0;
    }
    const bool tall = player_.power > 0 && !player_.ducking;
    const int height =
        std::exchange(player_.height, static_cast<std::int16_t>(tall ? 2 * physique.height : physique.height));

    if (course().isPlain()) {
        if (!climb(buttons)) {
            runAndJump(buttons);
        }
    } else {
        if (player_.height > height && isBlocked(player_, {}, terrain_)) {
            player_.height = static_cast<std::int16_t>(height);
        }
        moveWithMechanics(buttons);
    }
    const float rightEdge = (static_cast<float>(course().tiles().width()) * kTileSize) - 1;
    if (player_.x < 0 || player_.x > rightEdge) {
        player_.x = std::clamp(player_.x, 0.0F, rightEdge);
        player_.vx = 0;
    }
    if (player_.y < 0 && course().wallsRiseForever() && blocks(course().surfaces().at({player_.cell().x, 0}))) {
        player_.x = before.x;
        player_.vx = 0;
    }
    touchTiles(before);
}

void World::runAndJump(Buttons buttons) {
    const Physique& physique = course().physique();
    pressJump(holds(buttons, Button::Jump));
    steer(buttons);
    shoot(holds(buttons, Button::Run));
    player_.mayJump = player_.onGround && !holds(buttons, Button::Jump);
    moveSideways(player_, player_.vx, terrain_);
    player_.onGround = false;
    moveUpOrDown(player_.vy);
    player_.vx *= physique.isClassic ? Physique::kClassicDrag : 1;
    if (!player_.onGround) {
        player_.vy = physique.fallen(player_.vy);
    } else {
        // Something must go on pressing it to the floor.
        player_.vy = course().isPlain() ? player_.vy * Physique::kClassicVerticalDrag : physique.gravity / 2;
    }
    if (!physique.isClassic && player_.vy >= 0) {
        player_.jumpTicks = 0;
    }
}

void World::pressJump(bool held) {
    const Physique& physique = course().physique();
    if (held && player_.onGround && (player_.mayJump || (!physique.isClassic && !player_.heldJump))) {
        leap(kJumpTicks);
    } else if (!held && !physique.can(Movement::FixedJump)) {
        player_.vy *= !physique.isClassic && player_.jumpTicks > 0 ? kJumpCut : 1;
        player_.jumpTicks = 0;
    } else if (physique.isClassic && player_.jumpTicks > 0) {
        player_.vy = -physique.jumpImpulse * static_cast<float>(player_.jumpTicks--);
    }
}

void World::leap(std::int8_t pushes) {
    const Physique& physique = course().physique();
    player_.jumpTicks = physique.isClassic ? pushes : std::int8_t{1};
    player_.vy = -physique.jumpImpulse * static_cast<float>(player_.jumpTicks);
    player_.onGround = false;
    player_.graceTicks = 0;
}

void World::steer(Buttons buttons) {
    const Physique& physique = course().physique();
    const float step = physique.acceleration;
    if (player_.lockTicks > 0) {
        --player_.lockTicks;
        return;
    }
    const float push = player_.ducking ? 0 : axis(buttons, Button::Left, Button::Right);
    if (push != 0 || std::abs(player_.vx) > 2) {
        player_.facing = (push != 0 ? push : player_.vx) < 0 ? -1 : 1;
    }
    if (!physique.isClassic) {
        // Turning round and stopping are twice as quick as setting off.
        const float most = push * player_.vx > 0 || player_.vx == 0 ? step : 2 * step;
        player_.vx += std::clamp((push * physique.topSpeed) - player_.vx, -most, most);
        return;
    }
    player_.vx += push * (holds(buttons, Button::Run) ? 2 * step : step);
    // The dead zone shrinks with a slow profile, which could otherwise never get going.
    if (std::abs(player_.vx) < std::min(0.5F, step * 0.9F)) {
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
    const Physique& physique = course().physique();
    if (!holds(course().buttons(), Button::Up) || !physique.can(Movement::Climb)) {
        return false;
    }
    const bool onLadder = course().surfaces().at(player_.cell()) == play::Surface::Ladder;
    const bool overLadder = course().surfaces().at(cellAt(player_.x, player_.y + 1)) == play::Surface::Ladder;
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
    const float speed = physique.climbSpeed;
    const float offCentre = (static_cast<float>(player_.cell().x) * kTileSize) + 8 - player_.x;
    const float sideways = axis(buttons, Button::Left, Button::Right) * std::min(speed, physique.topSpeed);
    moveSideways(player_, sideways != 0 ? sideways : std::clamp(offCentre, -speed, speed), terrain_);
    moveUpOrDown(axis(buttons, Button::Up, Button::Down) * speed);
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

void World::touchTiles(Position before) {
    const Cell feet = player_.cell();
    const Area swept = Area::spanning(cellAt(before.x, course().fixtures().exit ? before.y : player_.y), feet);
    const auto isSwept = [&](Cell cell) { return swept.contains(cell); };
    if (mustsLeft_ == 0 && (!swept.intersected(course().finishLine()).empty() ||
                            std::ranges::any_of(course().extras().otherExits, isSwept))) {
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
        } else if (course().is(tile, Springy) && player_.vy >= 0) {
            launch(course().springHeightAt(cell) + player_.y + 1 - (static_cast<float>(cell.y + 1) * kTileSize));
        }
    });
}

void World::bounceOff(const Actor& actor) {
    moveUpOrDown(actor.y - (static_cast<float>(actor.height) / 2) - player_.y);
    leap(kBounceTicks);
    regainMoves();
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
