#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

/// Something in a map whose role the designer can confirm or correct, by storing a kind's key in `Map::roles`.
struct RoleGuess {
    std::string key; ///< In `Map::roles`. It may be that of a layer, a tile, a class of objects, one object or a rule.
    std::string label;
    Tile role = Tile::Air; ///< As it is now, corrected or not.
    std::string reason;
    bool doubtful = false; ///< False once it is confirmed.
    bool confirmed = false;
    std::vector<Cell> cells; ///< Where it is.
    TileId tile = 0;         ///< A picture of it, if it has one.
    /// Further keys that stand or fall with this one, such as tiles that differ only in their shape.
    std::vector<std::string> alike;
};

/// All that the map uses, with the doubtful first.
std::vector<RoleGuess> listGuesses(const Map& map);

} // namespace triptych::levels
