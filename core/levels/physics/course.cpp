#include "core/levels/physics/course.h"

#include <cmath>

namespace triptych::levels {
namespace {

/// Rows beyond the top and bottom edges that a finish line covers when nothing ends it.
constexpr int kOpenAirRows = 64;

Area finishLineOf(const TileGrid& tiles, const Ends& ends) {
    const int x = ends.exit.x;
    int top = ends.exit.y;
    int bottom = ends.exit.y + 1;
    while (top > -kOpenAirRows && (ends.exitAssumed || !isSolid(tiles.at({x, top - 1})))) {
        --top;
    }
    while (bottom < tiles.height() + kOpenAirRows && (ends.exitAssumed || !isFloor(tiles.at({x, bottom})))) {
        ++bottom;
    }
    return {x, top, 1, bottom - top};
}

} // namespace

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
            .gravity = 3.0F * lift,
            .topSpeed = 10.91F * pace,
            .jumpRise = 66.5F * lift};
}

Course::Course(const Level& level, const Ends& ends)
    : tiles_(level.tiles), physique_(Physique::of(level.movement)), ends_(ends),
      finishLine_(finishLineOf(tiles_, ends)) {
    tiles_.area().forEach([this](Cell cell) {
        const Tile tile = tiles_[cell];
        if (isEnemy(tile) || (tile == Tile::FlowerPipe && growsFlower(tiles_, cell))) {
            spawns_.push_back(cell);
        } else if (isCannon(tile) && firesBullets(tiles_, cell)) {
            cannons_.push_back(cell);
        }
        hasLadders_ = hasLadders_ || tile == Tile::Ladder;
    });
    std::ranges::sort(spawns_);
    std::ranges::sort(cannons_);
}

std::span<const Cell> Course::inColumns(const std::vector<Cell>& cells, Area view) {
    return {std::ranges::lower_bound(cells, view.x, {}, &Cell::x),
            std::ranges::lower_bound(cells, view.right(), {}, &Cell::x)};
}

} // namespace triptych::levels
