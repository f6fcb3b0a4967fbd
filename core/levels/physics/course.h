#pragma once

#include "core/levels/level.h"

namespace triptych::levels {

/// A movement profile as the numbers that a tick needs.
struct Physique {
    float halfWidth = 0;
    int height = 0; ///< When small or ducking; a big player is twice as tall.
    float walkAcceleration = 0;
    float jumpImpulse = 0;
    float gravity = 0;

    static Physique of(const Movement& movement);
};

/// A level made ready for the tunable platformer, whose pixels and ticks are those of core/play.
class Course final : public play::Arena {
public:
    Course(Level level, const Ends& ends);

    std::unique_ptr<play::Simulation> begin() const override;
    std::unique_ptr<Arena> runway() const override;
    std::optional<play::Aids> aids() const override;

    const TileGrid& tiles() const { return level_.tiles; }
    const Definition& game() const { return *level_.game; }
    const Physique& physique() const { return physique_; }
    /// Whether a kind has any of these traits.
    bool is(Tile tile, Traits traits) const { return (traits_[std::to_underlying(tile)] & traits) != 0; }

    /// The tile at `cell`. The edge columns repeat outward; above and below the level is air.
    Tile tileAt(Cell cell) const { return tiles().at({std::clamp(cell.x, 0, tiles().width() - 1), cell.y}); }

    /// The cells in the given columns from which things appear, and those that fire.
    std::span<const Cell> spawnsIn(Area view) const { return inColumns(spawns_, view); }
    std::span<const Cell> cannonsIn(Area view) const { return inColumns(cannons_, view); }

private:
    static std::span<const Cell> inColumns(const std::vector<Cell>& cells, Area view);

    Level level_;
    Physique physique_;
    std::array<Traits, kMostKinds> traits_{}; // Beside the tiles, because every tick asks for them many times.
    std::vector<Cell> spawns_;                // Sorted by column.
    std::vector<Cell> cannons_;               // Sorted by column.
};

} // namespace triptych::levels
