#pragma once

#include "core/levels/level.h"

#include <span>
#include <vector>

namespace triptych::levels {

/// The simulator measures in pixels and ticks.
inline constexpr int kTilePixels = 16;
inline constexpr float kTileSize = kTilePixels;
inline constexpr int kTicksPerSecond = 30;

/// A movement profile as the numbers that a tick needs.
struct Physique {
    float halfWidth = 0;
    int height = 0; ///< When small or ducking; a big player is twice as tall.
    float walkAcceleration = 0;
    float jumpImpulse = 0;
    float gravity = 0;
    float topSpeed = 0;
    float jumpRise = 0;

    static Physique of(const Movement& movement);
};

/// A level made ready for play. It never changes, so any number of worlds can share one.
class Course {
public:
    Course(const Level& level, const Ends& ends);

    const TileGrid& tiles() const { return tiles_; }
    const Physique& physique() const { return physique_; }
    const Ends& ends() const { return ends_; }

    /// The cells that win: the open stretch of the exit's column, from the floor under it to the ceiling over it.
    Area finishLine() const { return finishLine_; }

    /// The tile at `cell`. The edge columns repeat outward; above and below the level is air.
    Tile tileAt(Cell cell) const { return tiles_.at({std::clamp(cell.x, 0, tiles_.width() - 1), cell.y}); }

    /// The enemies and flowers that appear in the given columns.
    std::span<const Cell> spawnsIn(Area view) const { return inColumns(spawns_, view); }
    std::span<const Cell> cannonsIn(Area view) const { return inColumns(cannons_, view); }
    bool hasLadders() const { return hasLadders_; }

private:
    static std::span<const Cell> inColumns(const std::vector<Cell>& cells, Area view);

    TileGrid tiles_;
    Physique physique_;
    Ends ends_;
    Area finishLine_;
    std::vector<Cell> spawns_;  // Sorted by column.
    std::vector<Cell> cannons_; // Sorted by column.
    bool hasLadders_ = false;
};

} // namespace triptych::levels
