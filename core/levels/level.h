#pragma once

#include "core/levels/definition.h"
#include "core/levels/fixtures.h"

#include <expected>
#include <optional>
#include <string>
#include <vector>

namespace triptych::levels {

/// A level as the simulator and the models see it: one kind a cell, with art and layers left behind.
struct Level {
    TileGrid tiles;
    Movement movement; ///< In place of the game's own.
    /// Whether it may be taken to run from left to right when it has no markers. Rooms of a larger world may not.
    bool sideScroller = true;

    SharedDefinition game = standardGame();
    std::optional<Win> win; ///< In place of the game's own.
    Fixtures fixtures;
    /// The guesses about its map that may be wrong, in plain words. While there are any, it is never called unbeatable.
    std::vector<std::string> doubts;

    bool operator==(const Level&) const = default;
    /// The tiles with each of the game's own kinds replaced by its standard role.
    TileGrid roles() const;
};

/// The first cell that holds a tile, row by row.
std::optional<Cell> findMarker(const TileGrid& tiles, Tile marker);

/// The level's markers, or their defaults. The error says in plain words what is missing.
std::expected<Ends, std::string> findEnds(const Level& level);

/// The lowest cell of a column in which a player can stand.
std::optional<Cell> lowestFooting(const TileGrid& tiles, int column);

/// Whether nothing in the column stops a fall.
bool isPit(const TileGrid& tiles, int column);

/// A level from rows of Mario AI Framework symbols, for code that spells one out. Other symbols are air.
Level levelFromRows(const std::vector<std::string>& rows);

} // namespace triptych::levels
