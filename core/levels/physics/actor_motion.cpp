#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr float kPeekRise = 20;
constexpr float kPeekShyness = 25;
constexpr std::uint8_t kPeekPause = 40;
constexpr std::uint8_t kSproutTicks = 9;

void fall(Actor& actor, const Kind& kind, const Terrain& terrain) {
    actor.onGround = false;
    moveVertically(actor, actor.vy, terrain);
    actor.vy *= kind.drag;
    if (!actor.onGround) {
        actor.vy += kind.gravity;
    } else if (kind.hop > 0) {
        actor.vy = -kind.hop;
    }
}

bool touches(const Body& body, const Actor& actor, float reach) {
    const float below = body.y - actor.y;
    return std::abs(body.x - actor.x) < reach && below > static_cast<float>(-actor.height) &&
           below < static_cast<float>(body.height);
}

} // namespace

void World::moveActor(Actor& actor) {
    const Kind& kind = kindOf(actor.kind);
    if (!actor.alive) {
        return;
    }
    if (kind.has(Sprouting) && actor.timer < kSproutTicks) {
        ++actor.timer;
        actor.y -= 1;
        return;
    }
    if (kind.has(Crumbling)) {
        crumble(actor);
        return;
    }
    if (kind.has(Peeking)) {
        peek(actor);
        return;
    }
    actor.vx = static_cast<float>(actor.facing) * kind.speed;
    if (kind.has(Flying)) {
        actor.x += actor.vx;
        return;
    }
    if (const auto wall = moveSideways(actor, actor.vx, terrain_, kind.has(Careful))) {
        actor.facing = static_cast<std::int8_t>(-actor.facing);
        actor.alive = !kind.has(Shot);
        if (kind.has(Kickable)) {
            bump(*wall, true);
        }
    }
    fall(actor, kind, terrain_);
}

void World::peek(Actor& actor) const {
    const float hidden = (static_cast<float>(actor.origin.y) * kTileSize) + 18;
    const bool sunk = actor.vy > 0 && actor.y >= hidden;
    const bool risen = actor.vy < 0 && hidden - actor.y > kPeekRise;
    if (sunk || risen) {
        actor.y = sunk ? hidden : hidden - kPeekRise;
        actor.timer = std::min<std::uint8_t>(actor.timer, kPeekPause) + 1;
        if (actor.timer > kPeekPause && (risen || std::abs(player_.x - actor.x) >= kPeekShyness)) {
            actor.timer = 0;
            actor.vy = -actor.vy;
        }
    }
    actor.y += actor.vy;
}

void World::meetPlayer(Actor& actor) {
    const Kind& kind = kindOf(actor.kind);
    if (!actor.alive || !touches(player_, actor, kind.reach + player_.halfWidth - Body{}.halfWidth)) {
        return;
    }
    if (kind.has(Stompable) && player_.vy > 0 && player_.y <= actor.y && !(player_.onGround && player_.wasOnGround)) {
        stomp(actor);
    } else if (isDangerous(actor)) {
        hurtPlayer();
    } else if (kind.has(Kickable)) {
        player_.invulnerableTicks = std::max<std::int8_t>(player_.invulnerableTicks, 1);
        actor.facing = player_.facing;
    } else if (kind.has(Collectable)) {
        actor.alive = false;
        player_.power = std::max<std::int8_t>(player_.power, kind.power);
    }
}

void World::stomp(Actor& actor) {
    const Kind& kind = kindOf(actor.kind);
    bounceOff(actor);
    if (kind.has(Kickable)) {
        actor.facing = actor.facing != 0 ? std::int8_t{0} : player_.facing;
    } else if (kind.becomes) {
        actor.kind = *kind.becomes;
        actor.height = static_cast<std::int16_t>(kindOf(actor.kind).height);
        actor.vy = 0;
    } else {
        for (const Tile remains : kind.releases) {
            Actor& left = released_.emplace_back(actor);
            left.kind = remains;
            left.height = static_cast<std::int16_t>(kindOf(remains).height);
            left.facing = is(left, Kickable) ? std::int8_t{0} : actor.facing;
            left.vy = -5;
        }
        kill(actor);
    }
}

void World::strikeOthers(Actor& missile) {
    const bool isShot = is(missile, Shot);
    if (!isShot && (!is(missile, Kickable) || missile.vx == 0)) {
        return;
    }
    work_ += std::ssize(actors_) / 8; // A glance at a body costs far less than moving it.
    for (Actor& target : actors_) {
        if (&target == &missile || !missile.alive || !target.alive || !is(target, Harmful) ||
            !touches(missile, target, kTileSize)) {
            continue;
        }
        if (!isShot || !is(target, Shotproof)) {
            kill(target);
        }
        missile.alive = !isShot && !is(target, Kickable);
    }
}

} // namespace triptych::levels
