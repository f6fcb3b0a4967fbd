#pragma once

#include "core/levels/physics/course.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace triptych::levels {

/// A point in pixels.
struct Position {
    float x = 0;
    float y = 0;

    bool operator==(const Position&) const = default;
};

/// The cell that holds a point. Like the reference engine, it rounds toward zero.
inline Cell cellAt(float x, float y) {
    return {static_cast<int>(x / kTileSize), static_cast<int>(y / kTileSize)};
}

/// A course's tiles together with what play has done to them. Copies share the changes until one adds to them.
class Terrain {
public:
    explicit Terrain(const Course& course) : course_(&course) {}

    const Course& course() const { return *course_; }

    Tile at(Cell cell) const {
        const Tile tile = course_->tileAt(cell);
        return changes_ && tile >= Tile::Brick && tile <= Tile::Coin ? changedAt(cell, tile) : tile;
    }

    void change(Cell cell, Tile tile);

    /// How many changes opened or closed a way, as opposed to taking a coin or emptying a box.
    int reshapings() const { return reshapings_; }

private:
    struct Change {
        Cell cell;
        Tile tile;
    };

    Tile changedAt(Cell cell, Tile original) const;

    const Course* course_;
    std::shared_ptr<const std::vector<Change>> changes_; // Sorted by cell.
    int reshapings_ = 0;
};

/// A moving box. Its position is the middle of its feet.
struct Body {
    float x = 0;
    float y = 0;
    float vx = 0;
    float vy = 0;
    float halfWidth = 4;
    std::int16_t height = 12;
    std::int8_t facing = 1;
    bool onGround = false;

    Cell cell() const { return cellAt(x, y); }
    Position position() const { return {x, y}; }
};

/// Moves sideways. If a wall is in the way, or a ledge for a `careful` body, it stops there and returns the cell.
std::optional<Cell> moveSideways(Body& body, float distance, const Terrain& terrain, bool careful = false);

/// Moves up or down. If a ceiling or floor is in the way, it stops there and returns the cell.
/// The top of a ladder is a floor to all but a `climbing` body.
std::optional<Cell> moveVertically(Body& body, float distance, const Terrain& terrain, bool climbing = false);

} // namespace triptych::levels
