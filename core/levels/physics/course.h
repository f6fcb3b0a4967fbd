#pragma once

#include "core/levels/level.h"
#include "core/levels/physics/physique.h"

namespace triptych::levels {

/// What fragments fill of one cell.
struct Relief {
    Mask solid;
    Mask ledges; ///< The top edges of what is one-way.
    Mask harmful;
};

/// A mover, with its place in every tick of its round.
struct Track {
    Mover mover;
    std::vector<Position> places;
    Area bounds; ///< The cells that it ever touches.

    Position at(int tick) const { return places[static_cast<std::size_t>(tick) % places.size()]; }
};

/// A level made ready for the tunable platformer, whose pixels and ticks are those of core/play.
class Course final : public play::Arena {
public:
    Course(Level level, const Ends& ends);

    std::unique_ptr<play::Simulation> begin() const override;
    std::unique_ptr<Arena> runway() const override;
    std::optional<play::Aids> aids() const override;

    /// Without the tiles that only stand for fragments and movers.
    const TileGrid& tiles() const { return level_.tiles; }
    const Fixtures& fixtures() const { return level_.fixtures; }
    const Definition& game() const { return *level_.game; }
    const Physique& physique() const { return physique_; }
    /// Whether a kind has any of these traits.
    bool is(Tile tile, Traits traits) const { return (traits_[std::to_underlying(tile)] & traits) != 0; }
    /// Whether it has nothing that the Mario AI Framework lacks but ladders, and so follows that engine to the pixel.
    bool isPlain() const { return isPlain_; }
    /// Whether what is solid at its top edge cannot be passed over, as it can in the classic game.
    bool wallsRiseForever() const { return !level_.sideScroller || fixtures().exit; }

    /// The tile at `cell`. The edge columns repeat outward; above and below the level is air.
    Tile tileAt(Cell cell) const { return tiles().at(inside(cell)); }
    bool hasHarmfulFragments() const { return hasHarmfulFragments_; }
    /// Null where there are no fragments.
    const Relief* reliefAt(Cell cell) const {
        const std::uint32_t number = reliefs_.empty() ? 0 : reliefNumbers_.at(inside(cell));
        return number == 0 ? nullptr : &reliefs_[number - 1];
    }

    /// The cells in the given columns from which things appear, and those that fire.
    std::span<const Cell> spawnsIn(Area view) const { return inColumns(spawns_, view); }
    std::span<const Cell> cannonsIn(Area view) const { return inColumns(cannons_, view); }
    std::span<const Track> tracks() const { return tracks_; }
    const play::Errands& errands() const { return errands_; }
    std::span<const Cell> doors() const { return doors_; }
    /// In pixels.
    float springHeightAt(Cell cell) const;

private:
    static std::span<const Cell> inColumns(const std::vector<Cell>& cells, Area view);
    Cell inside(Cell cell) const { return {std::clamp(cell.x, 0, tiles().width() - 1), cell.y}; }

    void takeFragments();
    void takeMovers();
    void surveyTiles();
    void surveyReliefs();
    void placeFinish();
    void listExtras(); // aids.cpp

    Level level_;
    Physique physique_;
    std::array<Traits, kMostKinds> traits_{}; // Beside the tiles, because every tick asks for them many times.
    Traits present_ = 0;                      // Of all its tiles together.
    bool isPlain_ = true;
    bool hasHarmfulFragments_ = false;
    bool surfacesAreExact_ = true; // Not if a fragment is a mere sliver, which no surface describes.
    std::vector<Cell> spawns_;     // Sorted by column.
    std::vector<Cell> cannons_;    // Sorted by column.
    std::vector<Cell> doors_;
    play::Errands errands_;
    Grid<std::uint32_t> reliefNumbers_;
    std::vector<Relief> reliefs_;
    std::vector<Track> tracks_;
};

} // namespace triptych::levels
