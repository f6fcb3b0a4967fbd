#include "core/levels/physics/world.h"

#include "core/levels/physics/box_motion.h"

namespace triptych::levels {
namespace {

constexpr float kViewSize = World::kViewColumns * kTileSize;
constexpr float kVanishMargin = 64;
constexpr float kFatalDepth = 32;
/// Within so many tiles of its track, it matters where a mover is.
constexpr int kMoverRange = 5;
constexpr float kMoverGrain = 12;

std::uint32_t mixed(std::uint32_t hash, std::uint32_t value) {
    hash = (hash ^ value) * 0x9E37'79B1U;
    return hash ^ (hash >> 15U);
}

float viewEdge(float centre, int tiles) {
    return std::max(0.0F, std::min(centre - (kViewSize / 2), (static_cast<float>(tiles) * kTileSize) - kViewSize));
}

} // namespace

World::World(const Course& course)
    : Simulation(course), terrain_(course), mustsLeft_(static_cast<int>(course.errands().musts.size())) {
    const Cell start = course.ends().start;
    player_.x = (static_cast<float>(start.x) * kTileSize) + 8;
    player_.y = (static_cast<float>(start.y) * kTileSize) + 15;
    player_.halfWidth = course.physique().halfWidth;
    player_.height = static_cast<std::int16_t>(course.physique().height);
    if (!course.isPlain()) {
        unwedge(player_, terrain_);
    }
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
    const Physique& physique = course().physique();
    const auto riseAfter = [&](float pushes, float speed) {
        return physique.isClassic ? (physique.jumpImpulse * pushes * (pushes + 1) / 2) + speed
                                  : speed * speed / (2 * physique.gravity);
    };
    hero.riseLeft = riseAfter(hero.jumpTicks, std::max(0.0F, -hero.vy));
    if (!course().isPlain()) {
        // Drag lets a classic hero coast far only from the speed that a spring gives.
        hero.riseLeft += physique.isClassic && hero.jumpTicks == 0 && hero.vy < 0
                             ? hero.vy * hero.vy / ((2 * physique.gravity) - (0.15F * hero.vy))
                             : 0;
        hero.riseLeft += player_.hasAirJump || player_.graceTicks > 0 ? riseAfter(8, physique.jumpImpulse) : 0;
    }
    return hero;
}

play::Surface World::surfaceAt(Cell cell) const {
    const Tile tile = terrain_.at(cell);
    return course().isPlain() || tile != course().tileAt(cell) || !course().tiles().contains(cell)
               ? kindOf(tile).surface()
               : course().surfaces()[cell];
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
    for (const Track& track : course().tracks()) {
        const auto [x, y] = track.at(tick_);
        const bool hurts = course().is(track.mover.kind, Harmful);
        const Body body{.x = x,
                        .y = y + track.mover.height - 1,
                        .halfWidth = track.mover.width / 2,
                        .height = static_cast<std::int16_t>(track.mover.height)};
        things.push_back({body, std::to_underlying(track.mover.kind), 0, hurts, hurts});
        things.back().stretches = true;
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
    const auto isLadder = [&](Cell cell) { return course().surfaces().at(cell) == play::Surface::Ladder; };
    const bool atLadder = holds(course().buttons(), Button::Up) && (isLadder(feet) || isLadder({feet.x, feet.y + 1}));
    Buttons useful = play::kLeft | play::kRight | play::kRun |
                     bit(Button::Jump, player_.mayJump || player_.jumpTicks > 0) | bit(Button::Up, atLadder) |
                     bit(Button::Down, atLadder || (player_.power > 0 && player_.onGround));
    if (!course().isPlain()) {
        const Physique& physique = course().physique();
        const bool swims = isInWater(0);
        const bool canLeap = player_.onGround || player_.graceTicks > 0 || player_.hasAirJump ||
                             (physique.can(Movement::WallJump) && sideOfWall() != 0);
        const bool canDrop =
            player_.onGround && physique.can(Movement::DropThrough) && !isBlocked(player_, {0, 1}, terrain_);
        useful |= bit(Button::Jump, swims || (canLeap && !player_.heldJump)) | bit(Button::Down, swims || canDrop) |
                  bit(Button::Action, player_.hasDash && !player_.heldDash);
    }
    return course().buttons() & useful;
}

int World::hiddenState(bool clocks) const {
    const int phase = clocks && !course().cannonsIn(active_).empty() ? tick_ % kCannonPeriod / 4 : 0;
    if (course().isPlain()) {
        return (terrain_.reshapings() * kCannonPeriod) + phase;
    }
    std::uint32_t hash = mixed(errandsDone_, (terrain_.reshapings() * kCannonPeriod) + phase);
    for (const bool flag :
         {player_.heldJump, player_.hasAirJump, player_.hasDash, player_.graceTicks > 0, player_.lockTicks > 0}) {
        hash = mixed(hash, flag ? 2 : 1);
    }
    hash = mixed(hash, player_.dashTicks);
    for (const Track& track : course().tracks()) {
        if (isNear(track, course().is(track.mover.kind, Harmful) ? 1 : kMoverRange)) {
            const float pixelsPerTick = track.mover.length() / (track.mover.seconds * play::kBeatsPerSecond);
            hash = mixed(hash, static_cast<std::uint32_t>(static_cast<float>(tick_ % track.places.size()) *
                                                          pixelsPerTick / kMoverGrain));
        }
    }
    return static_cast<int>(hash);
}

bool World::rewardsWaiting() const {
    return player_.onGround && std::ranges::any_of(course().tracks(), [&](const Track& track) {
               return isNear(track, course().is(track.mover.kind, Harmful) ? 1 : kMoverRange);
           });
}

play::Errands World::errands() const {
    play::Errands left = course().errands();
    for (std::vector<Cell>* cells : {&left.keys, &left.musts}) {
        std::erase_if(*cells, [&](Cell cell) { return !terrain_.is(cell, Collectable); });
    }
    return left;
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
        if (!course().isPlain() && !is(actor, Flying)) {
            unwedge(actor, terrain_);
        }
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
        if (kind.has(Unlocking) || mustsLeft_ > 0) {
            mustsLeft_ -= mustsLeft_ > 0 ? 1 : 0;
            errandsDone_ += mixed(mixed(1, cell.x), cell.y) | 1U; // A sum, so that the order does not matter.
        }
        if (kind.has(Unlocking)) {
            unlockDoors(cell);
        }
    }
}

void World::unlockDoors(Cell key) {
    const auto lockAt = [&locks = course().fixtures().locks](Cell cell) {
        return locks.contains(cell) ? locks.at(cell) : 0;
    };
    for (const Cell door : course().doors()) {
        if (terrain_.is(door, Locked) && (lockAt(door) == 0 || lockAt(door) == lockAt(key))) {
            terrain_.change(door, Tile::Air);
        }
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
