#pragma once

#include "core/levels/map/map.h"

#include <array>

namespace triptych::levels {

/// One of Tiled's Wang sets: tiles that say which terrain lies along each of their sides and at each corner.
struct TerrainSet {
    enum class Type : std::uint8_t { Corner, Edge, Mixed };
    /// Clockwise from the upper side. Terrains count from 1, and 0 is none.
    using Pattern = std::array<std::uint8_t, 8>;

    struct Colour {
        std::string name;
        TileId sample = 0; ///< A tile that shows it.
    };
    struct Piece {
        TileId id = 0;
        Pattern pattern{};
        double weight = 1; ///< How often it is chosen among tiles that fit as well.
    };

    std::string name;
    Type type = Type::Mixed;
    std::vector<Colour> colours;
    std::vector<Piece> pieces;

    /// Whether its tiles say anything at this place in a pattern.
    bool uses(std::size_t point) const { return type == Type::Mixed || (point % 2 == 1) == (type == Type::Corner); }
};

/// One terrain of a map's sets.
struct Terrain {
    std::size_t set = 0;
    std::uint8_t colour = 1;

    bool operator==(const Terrain&) const = default;
};

/// Covers cells of a tile layer with a terrain, and gives them and their neighbours the tiles that join up.
/// A set of corners needs two cells each way, so a thinner stroke spreads to the right and down.
void paintTerrain(Map& map, std::size_t layer, const std::vector<Cell>& cells, Terrain terrain);

/// Empties cells of a tile layer, and closes the borders of whichever terrains they were part of.
void eraseTerrain(Map& map, std::size_t layer, const std::vector<Cell>& cells);

} // namespace triptych::levels
