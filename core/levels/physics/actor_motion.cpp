#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr float kWalkSpeed = 1.75F;
constexpr float kBulletSpeed = 4;
constexpr float kShellSpeed = 11;
constexpr float kFireballSpeed = 8;
constexpr float kFlowerRise = 20;
constexpr float kFlowerShyness = 25;
constexpr std::uint8_t kFlowerPause = 40;
constexpr std::uint8_t kSproutTicks = 9;

/// Walks on, turning round at an obstacle, which it returns.
std::optional<Cell> patrol(Actor& actor, float speed, const Terrain& terrain) {
    actor.vx = static_cast<float>(actor.facing) * speed;
    const auto obstacle = moveSideways(actor, actor.vx, terrain, actor.kind == ActorKind::ShellGuard);
    if (obstacle) {
        actor.facing = static_cast<std::int8_t>(-actor.facing);
    }
    return obstacle;
}

struct Flight {
    float drag;
    float gravity;
    float hop; ///< Upward speed on touching the ground.
};

constexpr Flight kHeavy{.drag = 0.85F, .gravity = 2, .hop = 0};
constexpr Flight kWinged{.drag = 0.95F, .gravity = 0.6F, .hop = 10};
constexpr Flight kBouncing{.drag = 0.95F, .gravity = 1.5F, .hop = 10};

void fall(Actor& actor, const Flight& flight, const Terrain& terrain) {
    actor.onGround = false;
    moveVertically(actor, actor.vy, terrain);
    actor.vy *= flight.drag;
    if (!actor.onGround) {
        actor.vy += flight.gravity;
    } else if (flight.hop > 0) {
        actor.vy = -flight.hop;
    }
}

bool touches(const Body& body, const Actor& actor, float reach) {
    const float below = body.y - actor.y;
    return std::abs(body.x - actor.x) < reach && below > static_cast<float>(-actor.height) &&
           below < static_cast<float>(body.height);
}

/// How near the middle of a player of ordinary width must come to touch it.
float reachOf(ActorKind kind) {
    if (kind == ActorKind::Flower) {
        return 8;
    }
    return kind < ActorKind::Flower ? 12 : 16;
}

} // namespace

void World::moveActor(Actor& actor) {
    if (!actor.alive) {
        return;
    }
    if (actor.kind >= ActorKind::GrowthPickup && actor.timer < kSproutTicks) {
        ++actor.timer;
        actor.y -= 1;
        return;
    }
    switch (actor.kind) {
    case ActorKind::Flower:
        moveFlower(actor);
        break;
    case ActorKind::Bullet:
        actor.vx = static_cast<float>(actor.facing) * kBulletSpeed;
        actor.x += actor.vx;
        break;
    case ActorKind::Shell:
        if (const auto wall = patrol(actor, kShellSpeed, terrain_)) {
            bump(*wall, true);
        }
        fall(actor, kHeavy, terrain_);
        break;
    case ActorKind::Fireball:
        actor.alive = !patrol(actor, kFireballSpeed, terrain_);
        fall(actor, kBouncing, terrain_);
        break;
    case ActorKind::FirePickup:
        break;
    default:
        patrol(actor, kWalkSpeed, terrain_);
        fall(actor, actor.winged ? kWinged : kHeavy, terrain_);
    }
}

void World::moveFlower(Actor& flower) const {
    const float hidden = (static_cast<float>(flower.origin.y) * kTileSize) + 18;
    const bool sunk = flower.vy > 0 && flower.y >= hidden;
    const bool risen = flower.vy < 0 && hidden - flower.y > kFlowerRise;
    if (sunk || risen) {
        flower.y = sunk ? hidden : hidden - kFlowerRise;
        flower.timer = std::min<std::uint8_t>(flower.timer, kFlowerPause) + 1;
        if (flower.timer > kFlowerPause && (risen || std::abs(player_.x - flower.x) >= kFlowerShyness)) {
            flower.timer = 0;
            flower.vy = -flower.vy;
        }
    }
    flower.y += flower.vy;
}

bool World::stomps(const Actor& actor) const {
    return actor.stompable() && player_.vy > 0 && player_.y <= actor.y && !(player_.onGround && player_.wasOnGround);
}

void World::meetPlayer(Actor& actor) {
    const float reach = reachOf(actor.kind) + player_.halfWidth - Body{}.halfWidth;
    if (!actor.alive || actor.kind == ActorKind::Fireball || !touches(player_, actor, reach)) {
        return;
    }
    if (actor.kind == ActorKind::Shell) {
        meetShell(actor);
    } else if (actor.dangerous()) {
        meetEnemy(actor);
    } else {
        actor.alive = false;
        if (actor.kind != ActorKind::LifePickup) {
            player_.power = std::max(player_.power, actor.kind == ActorKind::FirePickup ? Power::Fire : Power::Big);
        }
    }
}

void World::meetEnemy(Actor& enemy) {
    if (!stomps(enemy)) {
        hurtPlayer();
        return;
    }
    bounceOff(enemy);
    if (enemy.winged) {
        enemy.winged = false;
        enemy.vy = 0;
        return;
    }
    if (enemy.kind == ActorKind::ShellEnemy || enemy.kind == ActorKind::ShellGuard) {
        Actor shell = enemy;
        shell.kind = ActorKind::Shell;
        shell.height = 12;
        shell.facing = 0;
        shell.vy = -5;
        release(shell);
    }
    kill(enemy);
}

void World::meetShell(Actor& shell) {
    const bool sliding = shell.facing != 0;
    if (stomps(shell)) {
        bounceOff(shell);
        shell.facing = sliding ? std::int8_t{0} : player_.facing;
    } else if (sliding) {
        hurtPlayer();
    } else {
        player_.invulnerableTicks = std::max<std::int8_t>(player_.invulnerableTicks, 1);
        shell.facing = player_.facing;
    }
}

void World::strikeOthers(Actor& missile) {
    const bool fireball = missile.kind == ActorKind::Fireball;
    const bool slidingShell = missile.kind == ActorKind::Shell && missile.vx != 0;
    if (!fireball && !slidingShell) {
        return;
    }
    for (Actor& target : actors_) {
        if (&target == &missile || !missile.alive || !target.alive || target.kind > ActorKind::Shell ||
            !touches(missile, target, kTileSize)) {
            continue;
        }
        const bool fireproof = target.kind == ActorKind::Spiky || target.kind == ActorKind::Bullet;
        if (!(fireball && fireproof)) {
            kill(target);
        }
        missile.alive = !fireball && target.kind != ActorKind::Shell;
    }
}

} // namespace triptych::levels
