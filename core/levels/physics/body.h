#pragma once

#include "core/levels/physics/course.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace triptych::levels {

using play::Body;

/// A course's tiles together with what play has done to them. Copies share the changes until one adds to them.
class Terrain {
public:
    explicit Terrain(const Course& course) : course_(&course) {}

    const Course& course() const { return *course_; }

    Tile at(Cell cell) const {
        const Tile tile = course_->tileAt(cell);
        return changes_ && course_->is(tile, kChanging) ? changedAt(cell, tile) : tile;
    }
    bool is(Cell cell, Traits traits) const { return course_->is(at(cell), traits); }

    void change(Cell cell, Tile tile);
    std::span<const play::Change> changes() const { return changes_ ? *changes_ : std::span<const play::Change>(); }

    /// How many changes opened or closed a way, as opposed to taking a coin or emptying a box.
    int reshapings() const { return reshapings_; }

private:
    static constexpr Traits kChanging = Breakable | Bumpable | Collectable | Crumbling | Locked;

    Tile changedAt(Cell cell, Tile original) const;

    const Course* course_;
    std::shared_ptr<const std::vector<play::Change>> changes_; // Sorted by cell.
    int reshapings_ = 0;
};

/// Moves sideways. If a wall is in the way, or a ledge for a `careful` body, it stops there and returns the cell.
std::optional<Cell> moveSideways(Body& body, float distance, const Terrain& terrain, bool careful = false);

/// Moves up or down. If a ceiling or floor is in the way, it stops there and returns the cell.
/// The top of a ladder is a floor to all but a `climbing` body.
std::optional<Cell> moveVertically(Body& body, float distance, const Terrain& terrain, bool climbing = false);

} // namespace triptych::levels
