#include "core/levels/physics/world.h"

namespace triptych::levels {
namespace {

constexpr float kViewSize = 256;
constexpr float kVanishMargin = 64;
constexpr float kFatalDepth = 32;

float viewEdge(float centre, int tiles) {
    return std::max(0.0F, std::min(centre - (kViewSize / 2), (static_cast<float>(tiles) * kTileSize) - kViewSize));
}

} // namespace

World::World(const Course& course) : Simulation(course), terrain_(course) {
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
    const auto crowd = std::ssize(actors_);
    work_ += 1 + crowd + (crowd * crowd / 128); // Each newcomer searches and shifts the whole list.
    followPlayer();
    if (!running()) {
        return;
    }
    for (Actor& actor : actors_) {
        moveActor(actor);
    }
    movePlayer(buttons & course().buttons());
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

play::Hero World::hero() const {
    play::Hero hero = player_;
    const auto pushes = static_cast<float>(hero.jumpTicks);
    hero.riseLeft = (course().physique().jumpImpulse * pushes * (pushes + 1) / 2) + std::max(0.0F, -hero.vy);
    return hero;
}

play::Thing World::thingOf(const Actor& actor) const {
    return {actor,
            std::to_underlying(actor.kind),
            actor.timer / 6,
            is(actor, Harmful),
            isDangerous(actor),
            is(actor, Stompable),
            kindOf(actor.kind).hop > 0,
            is(actor, Peeking)};
}

void World::listThings(std::vector<play::Thing>& things) const {
    things.clear();
    for (const Actor& actor : actors_) {
        if (actor.alive) {
            things.push_back(thingOf(actor));
        }
    }
}

std::vector<play::Thing> World::sleepersIn(Area view) const {
    std::vector<play::Thing> sleepers;
    for (const Cell home : course().spawnsIn(view)) {
        if (terrain_.is(home, Moving) && !active_.contains(home) &&
            !std::ranges::contains(actors_, home, &Actor::origin)) {
            sleepers.push_back(thingOf(spawnAt(home)));
        }
    }
    return sleepers;
}

Buttons World::usefulButtons() const {
    const Cell feet = player_.cell();
    const bool atLadder = terrain_.is(feet, Climbable) || terrain_.is({feet.x, feet.y + 1}, Climbable);
    return course().buttons() &
           (play::kLeft | play::kRight | play::kRun | bit(Button::Jump, player_.mayJump || player_.jumpTicks > 0) |
            bit(Button::Up, atLadder) | bit(Button::Down, atLadder || (player_.power > 0 && player_.onGround)));
}

int World::hiddenState(bool clocks) const {
    const int phase = clocks && !course().cannonsIn(active_).empty() ? tick_ % kCannonPeriod / 4 : 0;
    return (terrain_.reshapings() * kCannonPeriod) + phase;
}

Actor World::actorAt(Tile kind, Cell cell, float offsetX, float offsetY) const {
    Actor actor;
    actor.kind = kind;
    actor.x = (static_cast<float>(cell.x) * kTileSize) + offsetX;
    actor.y = (static_cast<float>(cell.y) * kTileSize) + offsetY;
    actor.height = static_cast<std::int16_t>(kindOf(kind).height);
    return actor;
}

Actor World::spawnAt(Cell cell) const {
    const Tile tile = course().tileAt(cell);
    const Kind& home = kindOf(tile);
    Actor actor = actorAt(home.grows.value_or(tile), cell, isPipe(home.role) ? 17 : 8, 15);
    actor.origin = cell;
    if (is(actor, Peeking)) {
        actor.y += 3;
        actor.vy = -1;
    } else {
        actor.y -= home.grows ? kTileSize : 0;
        actor.facing = directionToPlayer(cell) < 0 ? -1 : 1;
    }
    return actor;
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
    for (const Cell cell : active_ != previous ? course().spawnsIn(active_) : std::span<const Cell>()) {
        if (active_.contains(cell) && !previous.contains(cell) &&
            !std::ranges::contains(actors_, cell, &Actor::origin)) {
            released_.push_back(spawnAt(cell));
        }
    }
    if (tick_ % kCannonPeriod == 0) {
        fireCannons();
    }
}

void World::fireCannons() {
    for (const Cell cell : course().cannonsIn(active_)) {
        if (const int direction = directionToPlayer(cell); direction != 0 && active_.contains(cell)) {
            const Tile kind = *kindOf(course().tileAt(cell)).fires;
            Actor bullet = actorAt(kind, cell, static_cast<float>(8 + (8 * direction)), 15);
            bullet.facing = static_cast<std::int8_t>(direction);
            released_.push_back(bullet);
        }
    }
}

int World::directionToPlayer(Cell from) const {
    const float offset = player_.x - ((static_cast<float>(from.x) * kTileSize) + 8);
    return static_cast<int>(offset > kTileSize) - static_cast<int>(offset < -kTileSize);
}

void World::kill(Actor& actor) {
    actor.alive = false;
    ++kills_;
}

void World::bump(Cell cell, bool breaksBricks) {
    const Kind& kind = kindOf(terrain_.at(cell));
    if (!kind.has(Breakable | Bumpable)) {
        return;
    }
    knockFromBelow({cell.x, cell.y - 1});
    if (kind.has(Breakable)) {
        if (breaksBricks) {
            terrain_.change(cell, Tile::Air);
        }
        return;
    }
    terrain_.change(cell, *kind.becomes);
    if (kind.releases.empty()) {
        ++coins_;
    } else {
        const Tile prize = kind.releases[std::min<std::size_t>(player_.power, kind.releases.size() - 1)];
        released_.push_back(actorAt(prize, cell, 9, 8));
    }
}

void World::collect(Cell cell) {
    const Kind& kind = kindOf(terrain_.at(cell));
    if (kind.has(Collectable) && !kind.has(Moving) && course().tiles().contains(cell)) {
        terrain_.change(cell, Tile::Air);
        player_.power = std::max<std::int8_t>(player_.power, kind.power);
        ++coins_;
    }
}

void World::knockFromBelow(Cell cell) {
    collect(cell);
    const float left = static_cast<float>(cell.x) * kTileSize;
    for (Actor& actor : actors_) {
        const bool above = actor.x + actor.halfWidth > left && actor.x - actor.halfWidth < left + kTileSize &&
                           cellAt(0, actor.y - 1).y == cell.y;
        if (!above || !actor.alive) {
            continue;
        }
        if (is(actor, Kickable)) {
            actor.facing = static_cast<std::int8_t>(-player_.facing);
            actor.vy = -kKnockSpeed;
        } else if (is(actor, Harmful) && !is(actor, Flying)) {
            kill(actor);
        }
    }
}

} // namespace triptych::levels
