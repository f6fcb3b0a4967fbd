#pragma once

#include "core/levels/tile.h"

#include <span>

namespace triptych::levels {

/// Which sides of a tile touch another of its kind.
enum Joint : std::uint8_t { JoinsLeft = 1, JoinsRight = 2, JoinsAbove = 4 };

/// A tile as it is drawn in Triptych's art, where ground, platforms, pipes and cannons join up by themselves.
struct Look {
    Tile tile = Tile::Air;
    std::uint8_t joints = 0;

    auto operator<=>(const Look&) const = default;
};

Look lookAt(const TileGrid& tiles, Cell cell);

/// Every look, in the order of Triptych's tileset: each tile on its own, and then the joined forms.
std::span<const Look> tilesetLooks();

inline constexpr int kTilesetColumns = 8;
inline constexpr int kTilesetTilePixels = 32;

} // namespace triptych::levels
