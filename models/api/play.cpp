#include "core/common/mapped.h"
#include "core/levels/solver/solver.h"
#include "models/api/access.h"
#include <triptych/games.h>

namespace triptych {

struct Play::Data {
    /// What all snapshots share.
    struct Stage {
        levels::Level level;
        std::unique_ptr<play::Arena> arena;
    };

    std::shared_ptr<const Stage> stage;
    std::unique_ptr<play::Simulation> world;
};

namespace {

Actor actorOf(std::string kind, const play::Body& body, float ticksPerSecond) {
    return {.kind = std::move(kind),
            .feet = detail::inTiles(body.position()),
            .velocity = detail::inTiles({body.vx * ticksPerSecond, body.vy * ticksPerSecond}),
            .width = 2 * body.halfWidth / play::kTileSize,
            .height = static_cast<float>(body.height) / play::kTileSize,
            .facesLeft = body.facing < 0,
            .onGround = body.onGround};
}

} // namespace

Play::Play(const Level& level) {
    auto stage = std::make_shared<Data::Stage>(detail::Access::flattened(level));
    auto arena = levels::prepare(stage->level);
    if (!arena) {
        throw Error(arena.error());
    }
    stage->arena = std::move(*arena);
    data_ = std::make_unique<Data>(stage, stage->arena->begin());
}

Play::Play(const Play& other) : data_(std::make_unique<Data>(other.data_->stage, other.data_->world->clone())) {}

Play& Play::operator=(const Play& other) {
    if (this != &other) {
        data_ = std::move(Play(other).data_);
    }
    return *this;
}

Play::~Play() = default;

void Play::step(const Buttons& buttons) {
    data_->world->step(detail::bitsOf(buttons));
}

double Play::ticksPerSecond() const {
    return data_->stage->arena->ticksPerSecond();
}

int Play::tick() const {
    return data_->world->tick();
}

Outcome Play::outcome() const {
    switch (data_->world->outcome()) {
    case play::Outcome::Running:
        return Outcome::Running;
    case play::Outcome::Won:
        return Outcome::Won;
    case play::Outcome::Fell:
        return Outcome::Fell;
    case play::Outcome::Killed:
        return Outcome::Killed;
    }
    std::unreachable();
}

int Play::coins() const {
    return data_->world->coins();
}

int Play::kills() const {
    return data_->world->kills();
}

Actor Play::hero() const {
    return actorOf("hero", data_->world->hero(), data_->stage->arena->ticksPerSecond());
}

std::vector<Actor> Play::things() const {
    const auto& [level, arena] = *data_->stage;
    std::vector<play::Thing> things;
    data_->world->listThings(things);
    things.append_range(data_->world->sleepersIn(level.tiles.area()));
    return mapped(things, [&](const play::Thing& thing) {
        return actorOf(level.game->kind(level.game->kindOf(thing)).key, thing, arena->ticksPerSecond());
    });
}

std::string Play::kindAt(int x, int y) const {
    const levels::Level& level = data_->stage->level;
    const play::Cell cell = detail::requireInside(level.tiles, x, y);
    levels::Tile tile = level.tiles[cell];
    for (const play::Change& change : data_->world->changes()) {
        tile = change.cell == cell ? static_cast<levels::Tile>(change.kind) : tile;
    }
    const bool hasLeft =
        level.game->isThing(tile) || level.game->kind(tile).has(levels::Shuttling) || tile == levels::Tile::Start;
    return level.game->kind(hasLeft ? levels::Tile::Air : tile).key;
}

} // namespace triptych
