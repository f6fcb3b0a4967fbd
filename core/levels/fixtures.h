#pragma once

#include "core/levels/tile.h"
#include "core/play/simulation.h"

#include <array>
#include <map>

namespace triptych::levels {

/// Which of a cell's 16 by 16 pixels are filled.
struct Mask {
    static constexpr std::uint16_t kWholeColumn = 0xFFFF;

    /// From the left, each with its top pixel in the lowest bit.
    std::array<std::uint16_t, play::kTilePixels> columns{};

    /// Ground whose top runs straight between two heights, given in tiles.
    static Mask ramp(float left, float right);
    /// The bits of the rows from `first` to `last`, as far as those are inside the cell.
    static constexpr std::uint16_t rows(int first, int last) {
        first = std::max(first, 0);
        last = std::min(last, play::kTilePixels - 1);
        return first > last ? 0 : static_cast<std::uint16_t>((2U << last) - (1U << first));
    }

    bool operator==(const Mask&) const = default;
    Mask& operator|=(const Mask& other);
    int pixelCount() const;
    bool isWhole() const { return pixelCount() == play::kTilePixels * play::kTilePixels; }
    /// As Tiled flips a tile: diagonally first.
    Mask flipped(bool across, bool down, bool diagonally) const;
};

/// Something solid, one-way or harmful that fills only a part of its cell.
struct Fragment {
    Mask mask;
    Tile kind = Tile::Air;
    /// What the level's grid has in that cell. If it is `kind`, it merely stands for this. The fragment is void once
    /// the grid has anything else.
    Tile under = Tile::Air;

    bool operator==(const Fragment&) const = default;
};

/// A platform or a hazard that follows a track, whatever else happens. Its numbers are in pixels of play.
struct Mover {
    Tile kind = Tile::Air;
    float width = 0;
    float height = 0;
    std::vector<play::Position> track; ///< Of the middle of its top edge.
    bool loops = false;                ///< The track ends where it begins. Otherwise it is run to and fro.
    float seconds = 2;                 ///< From one end of the track to the other.

    bool operator==(const Mover&) const = default;
    float length() const;
    /// Where it is so many seconds into play.
    play::Position at(double time) const;
};

/// What a grid of kinds cannot say of a level.
struct Fixtures {
    std::map<Cell, Fragment> fragments;
    std::vector<Mover> movers;
    std::map<Cell, float> springHeights; ///< In tiles, where it is not the kind's own.
    /// Of keys and doors that belong together, a number above zero. Any key opens a door that has none.
    std::map<Cell, int> locks;
    /// The cells to touch in order to win. Without them, the exit's column wins.
    std::optional<Area> exit;
    /// The edge by which play comes into a room that has no start.
    std::optional<Area> entrance;

    bool operator==(const Fixtures&) const = default;
};

} // namespace triptych::levels
