#include "core/levels/map/id_grid.h"

namespace triptych::levels {

IdGrid::IdGrid(int width, int height)
    : columns_(static_cast<std::size_t>(width), std::make_shared<Column>(static_cast<std::size_t>(height))),
      height_(height) {}

IdGrid::IdGrid(const Grid<TileId>& cells) : IdGrid(cells.width(), cells.height()) {
    cells.area().forEach([&](Cell cell) { set(cell, cells[cell]); });
}

bool IdGrid::operator==(const IdGrid& other) const {
    return std::ranges::equal(columns_, other.columns_,
                              [](const auto& a, const auto& b) { return a == b || *a == *b; });
}

void IdGrid::set(Cell cell, TileId id) {
    if (!area().contains(cell) || at(cell) == id) {
        return;
    }
    std::shared_ptr<Column>& column = columns_[static_cast<std::size_t>(cell.x)];
    if (column.use_count() > 1) {
        column = std::make_shared<Column>(*column);
    }
    (*column)[static_cast<std::size_t>(cell.y)] = id;
}

Grid<TileId> IdGrid::cropped(Area region) const {
    Grid<TileId> part(region.width, region.height);
    region.intersected(area()).forEach([&](Cell cell) { part[cell - region.corner()] = at(cell); });
    return part;
}

} // namespace triptych::levels
