#pragma once

#include "core/levels/tile.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace triptych::levels {

/// What a file stores in a cell: a Tiled tile number with its flip bits, or a text symbol. Zero is empty.
using TileId = std::uint32_t;

inline constexpr TileId kFlippedAcross = 0x8000'0000U;
inline constexpr TileId kFlippedDown = 0x4000'0000U;
inline constexpr TileId kFlippedDiagonally = 0x2000'0000U;

constexpr TileId withoutFlips(TileId id) {
    return id & 0x0FFF'FFFFU;
}

/// The cells of one layer. Copies share their columns until one is written to, so a whole map can be copied for
/// every undo step and every background job. Writing never touches a column that another copy can see.
class IdGrid {
public:
    IdGrid() = default;
    IdGrid(int width, int height);
    explicit IdGrid(const Grid<TileId>& cells);

    bool operator==(const IdGrid& other) const;
    int width() const { return static_cast<int>(columns_.size()); }
    int height() const { return height_; }
    Area area() const { return {0, 0, width(), height_}; }

    /// Zero beyond the edges.
    TileId at(Cell cell) const {
        return area().contains(cell) ? (*columns_[static_cast<std::size_t>(cell.x)])[static_cast<std::size_t>(cell.y)]
                                     : 0;
    }

    /// Does nothing beyond the edges.
    void set(Cell cell, TileId id);

    Grid<TileId> cropped(Area region) const;

private:
    using Column = std::vector<TileId>;

    std::vector<std::shared_ptr<Column>> columns_;
    int height_ = 0;
};

} // namespace triptych::levels
