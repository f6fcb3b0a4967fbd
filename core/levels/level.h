#pragma once

#include "core/levels/tile.h"

#include <expected>
#include <optional>
#include <string>
#include <vector>

namespace triptych::levels {

/// How a game's hero moves, in tiles. The defaults are those of the Mario AI Framework.
struct Movement {
    double playerWidth = 0.5;
    double playerHeight = 0.75;
    double jumpHeight = 4.15;   ///< With the button held.
    double jumpDistance = 10.9; ///< At top speed, on flat ground.

    bool operator==(const Movement&) const = default;
};

/// A level as the simulator and the models see it: one role a cell, with art and layers left behind.
struct Level {
    TileGrid tiles;
    Movement movement;
    /// Whether it may be taken to run from left to right when it has no markers. Rooms of a larger world may not.
    bool sideScroller = true;

    bool operator==(const Level&) const = default;
};

/// Where play begins and ends.
struct Ends {
    Cell start;
    Cell exit;
    bool startAssumed = false;
    bool exitAssumed = false;
};

/// The level's markers, or their defaults. The error says in plain words what is missing.
std::expected<Ends, std::string> findEnds(const Level& level);

/// The lowest cell of a column in which a player can stand.
std::optional<Cell> lowestFooting(const TileGrid& tiles, int column);

/// Whether nothing in the column stops a fall.
bool isPit(const TileGrid& tiles, int column);

/// A level from rows of Mario AI Framework symbols, for code that spells one out. Other symbols are air.
Level levelFromRows(const std::vector<std::string>& rows);

} // namespace triptych::levels
