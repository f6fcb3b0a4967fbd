#include "core/levels/physics/course.h"

#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {

Physique Physique::of(const Movement& movement) {
    // Scaling impulse and gravity together changes a jump's height and leaves its duration alone, so the
    // distance then depends on the running speed only.
    const Movement reference;
    const auto lift = static_cast<float>(movement.jumpHeight / reference.jumpHeight);
    const auto pace = static_cast<float>(movement.jumpDistance / reference.jumpDistance);
    return {.halfWidth = static_cast<float>(movement.playerWidth * kTilePixels / 2),
            // A body exactly as tall as a corridor should fit through it.
            .height = static_cast<int>(std::ceil(movement.playerHeight * kTilePixels)) -
                      (movement.playerHeight == std::floor(movement.playerHeight) ? 1 : 0),
            .walkAcceleration = 0.6F * pace,
            .jumpImpulse = 1.9F * lift,
            .gravity = 3.0F * lift};
}

Course::Course(Level level, const Ends& ends) : level_(std::move(level)), physique_(Physique::of(level_.movement)) {
    std::ranges::transform(game().kinds, traits_.begin(), &Kind::traits);
    ends_ = ends;
    surfaces_ = {tiles().width(), tiles().height()};
    const Movement& movement = level_.movement;
    buttons_ = play::kLeft | play::kRight | play::kDown | bit(Button::Run, movement.can(Movement::Run)) |
               bit(Button::Jump, movement.can(Movement::Jump));
    const TileGrid roles = level_.roles();
    tiles().area().forEach([&](Cell cell) {
        const Kind& kind = game().kind(tiles()[cell]);
        surfaces_[cell] = kind.surface();
        buttons_ |= bit(Button::Up, kind.has(Climbable) && movement.can(Movement::Climb));
        // Of a pipe or a cannon that is several cells large, one cell acts.
        if (kind.has(Moving) || (kind.grows && (kind.role != Tile::FlowerPipe || growsFlower(roles, cell)))) {
            spawns_.push_back(cell);
        } else if (kind.fires && (kind.role != Tile::Cannon || firesBullets(roles, cell))) {
            cannons_.push_back(cell);
        }
    });
    std::ranges::sort(spawns_);
    std::ranges::sort(cannons_);
    finishAtExit(ends.exitAssumed || game().win == Win::ExitColumn);
}

std::unique_ptr<play::Simulation> Course::begin() const {
    return std::make_unique<World>(*this);
}

std::unique_ptr<play::Arena> Course::runway() const {
    Level bare{
        .tiles = {kRunwayFloor.right(), kRunwayFloor.bottom()}, .movement = level_.movement, .game = level_.game};
    bare.tiles.fill(kRunwayFloor, Tile::Ground);
    return std::make_unique<Course>(std::move(bare), Ends{.start = kRunwayStart, .exit = {-1, 0}});
}

std::span<const Cell> Course::inColumns(const std::vector<Cell>& cells, Area view) {
    return {std::ranges::lower_bound(cells, view.x, {}, &Cell::x),
            std::ranges::lower_bound(cells, view.right(), {}, &Cell::x)};
}

} // namespace triptych::levels
