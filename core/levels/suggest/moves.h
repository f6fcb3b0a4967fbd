#pragma once

#include "core/common/random.h"
#include "core/levels/suggest/repertoire.h"

#include <span>
#include <string_view>

namespace triptych::levels {

/// Where a move is to be made.
struct Site {
    TileGrid* tiles;
    Cell footing; ///< A cell in which the player can stand.
    Random* random;
    const Repertoire* repertoire = nullptr; ///< Repairs need none.
};

/// What a move is about, so that different suggestions can favour different things.
enum class Theme : std::uint8_t { Enemies, Obstacles, Rewards, Scenery };

/// One thing that a level designer might do. Each adds, changes or removes a whole structure, and declines where
/// that would not stand properly. A move that declines may have changed the tiles.
struct Move {
    bool (*make)(const Site& site);
    std::string_view summary; ///< What it did, such as "+ pipe".
    Theme theme;
    int danger;              ///< 1 if it is meant to make a level harder, -1 if easier, and otherwise 0.
    bool addsThings = false; ///< A game may have its own names for them.
};

std::span<const Move> designMoves();

/// Moves that may get a stuck player further. Their site is where the player is stuck; `heading` is 1 or -1.
struct Repair {
    bool (*make)(const Site& site, int heading);
    std::string_view summary;
};

std::span<const Repair> repairs();

/// Lays ground across the wide pits in an area, joining the ground at its sides. Returns whether there were any.
bool layGround(TileGrid& tiles, Area area, Random& random);

} // namespace triptych::levels
