#pragma once

#include "core/levels/edit/geometry.h"

namespace triptych::levels::generate {

/// The direction in which levels are cut and joined. The generator thinks of every level as lying on its side, with x
/// along it and y across. These turn a map's terms into those, and back.
struct Axis {
    bool isUpright = false;

    Cell turned(Cell cell) const { return isUpright ? Cell{cell.y, cell.x} : cell; }
    Area turned(Area area) const { return isUpright ? Area{area.y, area.x, area.height, area.width} : area; }
    MapBox turned(const MapBox& box) const {
        return isUpright ? MapBox{box.top, box.left, box.bottom, box.right} : box;
    }

    template <typename T>
    Grid<T> turned(const Grid<T>& grid) const {
        const Area area = turned(grid.area());
        Grid<T> result(area.width, area.height);
        area.forEach([&](Cell cell) { result[cell] = grid[turned(cell)]; });
        return result;
    }
};

} // namespace triptych::levels::generate
