#pragma once

#include "core/levels/level.h"

namespace triptych::levels {

/// Piles whole tiles and fragments up into a level.
class LevelBuilder {
public:
    explicit LevelBuilder(Level& level) : level_(&level) {}

    /// Whether a kind can fill only a part of its cell. What changes in play cannot.
    static bool canBePartial(const Kind& kind);

    /// Writes a kind over what lies behind it. Scenery and water never hide anything that matters.
    void cover(Cell cell, Tile kind);
    /// Adds a part of a cell. If it `shows`, the grid takes its kind too.
    void addFragment(Cell cell, Tile kind, const Mask& mask, bool shows);
    /// Call when all is placed.
    void finish();

private:
    bool has(Tile kind, Traits traits) const { return level_->game->kind(kind).has(traits); }

    Level* level_;
};

} // namespace triptych::levels
