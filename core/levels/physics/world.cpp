#include "core/levels/physics/world.h"

namespace triptych::levels {
namespace {

constexpr float kViewSize = 256;
constexpr float kVanishMargin = 64;
constexpr float kFatalDepth = 32;

float viewEdge(float centre, int tiles) {
    return std::max(0.0F, std::min(centre - (kViewSize / 2), (static_cast<float>(tiles) * kTileSize) - kViewSize));
}

Actor actorAt(ActorKind kind, Cell cell, float offsetX, float offsetY) {
    Actor actor;
    actor.kind = kind;
    actor.x = (static_cast<float>(cell.x) * kTileSize) + offsetX;
    actor.y = (static_cast<float>(cell.y) * kTileSize) + offsetY;
    return actor;
}

Actor enemyAt(Tile tile, Cell cell, int direction) {
    if (tile == Tile::FlowerPipe) {
        Actor flower = actorAt(ActorKind::Flower, cell, 17, 18);
        flower.vy = -1;
        flower.origin = cell;
        return flower;
    }
    const auto kind = static_cast<ActorKind>(std::to_underlying(withoutWings(tile)) - std::to_underlying(Tile::Walker));
    Actor enemy = actorAt(kind, cell, 8, 15);
    enemy.height = kind == ActorKind::ShellEnemy || kind == ActorKind::ShellGuard ? 24 : 12;
    enemy.winged = isWinged(tile);
    enemy.facing = direction < 0 ? -1 : 1;
    enemy.origin = cell;
    return enemy;
}

} // namespace

World::World(const Course& course) : terrain_(course) {
    const Cell start = course.ends().start;
    player_.x = (static_cast<float>(start.x) * kTileSize) + 8;
    player_.y = (static_cast<float>(start.y) * kTileSize) + 15;
    player_.halfWidth = course.physique().halfWidth;
    player_.height = static_cast<std::int16_t>(course.physique().height);
}

void World::step(Buttons buttons) {
    if (!running()) {
        return;
    }
    ++tick_;
    followPlayer();
    if (!running()) {
        return;
    }
    for (Actor& actor : actors_) {
        moveActor(actor);
    }
    movePlayer(buttons);
    for (Actor& actor : actors_) {
        meetPlayer(actor);
    }
    for (Actor& actor : actors_) {
        strikeOthers(actor);
    }
    std::erase_if(actors_, [](const Actor& actor) { return !actor.alive; });
    // Newcomers take their first step at once, which can release yet more of them.
    while (!released_.empty()) {
        Actor newcomer = released_.back();
        released_.pop_back();
        moveActor(newcomer);
        actors_.insert(actors_.begin(), newcomer);
    }
}

void World::followPlayer() {
    const TileGrid& tiles = course().tiles();
    const float left = viewEdge(player_.x, tiles.width());
    const float top = viewEdge(player_.y, tiles.height());
    const float abyss = (static_cast<float>(tiles.height()) * kTileSize) + kFatalDepth;
    if (player_.y > abyss) {
        outcome_ = Outcome::Fell;
        return;
    }
    for (Actor& actor : actors_) {
        actor.alive =
            actor.x >= left - kVanishMargin && actor.x <= left + kViewSize + kVanishMargin && actor.y <= abyss;
    }
    const Area previous =
        std::exchange(active_, Area::spanning(cellAt(left, top) - Cell{1, 1},
                                              cellAt(left + kViewSize, top + kViewSize) + Cell{1, 1}));
    if (active_ != previous) {
        spawnEnemies(previous);
    }
    if (tick_ % kCannonPeriod == 0) {
        fireCannons();
    }
}

void World::spawnEnemies(Area previous) {
    for (const Cell cell : course().spawnsIn(active_)) {
        if (active_.contains(cell) && !previous.contains(cell) &&
            std::ranges::find(actors_, cell, &Actor::origin) == actors_.end()) {
            release(enemyAt(course().tileAt(cell), cell, directionToPlayer(cell)));
        }
    }
}

void World::fireCannons() {
    for (const Cell cell : course().cannonsIn(active_)) {
        if (const int direction = directionToPlayer(cell); direction != 0 && active_.contains(cell)) {
            Actor bullet = actorAt(ActorKind::Bullet, cell, static_cast<float>(8 + (8 * direction)), 15);
            bullet.facing = static_cast<std::int8_t>(direction);
            release(bullet);
        }
    }
}

int World::directionToPlayer(Cell from) const {
    const float offset = player_.x - ((static_cast<float>(from.x) * kTileSize) + 8);
    return static_cast<int>(offset > kTileSize) - static_cast<int>(offset < -kTileSize);
}

void World::release(Actor actor) {
    released_.push_back(actor);
}

void World::kill(Actor& actor) {
    actor.alive = false;
    ++kills_;
}

void World::bump(Cell cell, bool breaksBricks) {
    const Tile tile = terrain_.at(cell);
    if (!(isBrickOrBox(tile) || isHidden(tile)) || tile == Tile::UsedBox) {
        return;
    }
    knockFromBelow({cell.x, cell.y - 1});
    if (tile == Tile::Brick) {
        if (breaksBricks) {
            terrain_.change(cell, Tile::Air);
        }
        return;
    }
    terrain_.change(cell, Tile::UsedBox);
    if (holdsPowerUp(tile)) {
        release(actorAt(player_.power == Power::Small ? ActorKind::GrowthPickup : ActorKind::FirePickup, cell, 9, 8));
    } else if (tile == Tile::LifeBrick || tile == Tile::HiddenLife) {
        release(actorAt(ActorKind::LifePickup, cell, 9, 8));
    } else {
        ++coins_;
    }
}

void World::knockFromBelow(Cell cell) {
    if (terrain_.at(cell) == Tile::Coin) {
        terrain_.change(cell, Tile::Air);
        ++coins_;
    }
    const float left = static_cast<float>(cell.x) * kTileSize;
    for (Actor& actor : actors_) {
        const bool above = actor.x + actor.halfWidth > left && actor.x - actor.halfWidth < left + kTileSize &&
                           cellAt(0, actor.y - 1).y == cell.y;
        if (!above || !actor.alive) {
            continue;
        }
        if (actor.kind <= ActorKind::Flower) {
            kill(actor);
        } else if (actor.kind == ActorKind::Shell) {
            actor.facing = static_cast<std::int8_t>(-player_.facing);
            actor.vy = -10;
        }
    }
}

} // namespace triptych::levels
