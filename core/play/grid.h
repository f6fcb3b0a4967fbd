#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <span>
#include <vector>

namespace triptych::play {

/// A position in tiles. Rows count downward from the top.
struct Cell {
    int x = 0;
    int y = 0;

    auto operator<=>(const Cell&) const = default;
    Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
    Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
};

/// A block of cells. `right()` and `bottom()` lie just outside it.
struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    /// The smallest area that holds both cells.
    static Area spanning(Cell a, Cell b) {
        const auto [left, right] = std::minmax(a.x, b.x);
        const auto [top, bottom] = std::minmax(a.y, b.y);
        return {left, top, right - left + 1, bottom - top + 1};
    }

    bool operator==(const Area&) const = default;
    Cell corner() const { return {x, y}; }
    int right() const { return x + width; }
    int bottom() const { return y + height; }
    bool empty() const { return width <= 0 || height <= 0; }

    bool contains(Cell cell) const { return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom(); }

    Area intersected(Area other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        return {left, top, std::max(0, std::min(right(), other.right()) - left),
                std::max(0, std::min(bottom(), other.bottom()) - top)};
    }

    /// Calls `visit` with every cell, row by row.
    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (int row = y; row < bottom(); ++row) {
            for (int column = x; column < right(); ++column) {
                visit(Cell{column, row});
            }
        }
    }
};

/// A dense two-dimensional array, stored row by row.
template <typename T>
class Grid {
public:
    Grid() = default;
    Grid(int width, int height, T fill = T{})
        : width_(width), height_(height),
          values_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), fill) {}

    bool operator==(const Grid&) const = default;
    int width() const { return width_; }
    int height() const { return height_; }
    Area area() const { return {0, 0, width_, height_}; }
    bool contains(Cell cell) const { return area().contains(cell); }
    std::span<const T> values() const { return values_; }

    T& operator[](Cell cell) { return values_[indexOf(cell)]; }
    const T& operator[](Cell cell) const { return values_[indexOf(cell)]; }

    /// The value at `cell`, or `outside` beyond the edges.
    T at(Cell cell, T outside = T{}) const { return contains(cell) ? (*this)[cell] : outside; }

    /// Writes `value`, unless `cell` is beyond the edges.
    void set(Cell cell, T value) {
        if (contains(cell)) {
            (*this)[cell] = value;
        }
    }

    void fill(Area region, T value) {
        region.intersected(area()).forEach([&](Cell cell) { (*this)[cell] = value; });
    }

    /// A copy of `region`, with default values where it overhangs the edges.
    Grid cropped(Area region) const {
        Grid part(region.width, region.height);
        region.intersected(area()).forEach([&](Cell cell) { part[cell - region.corner()] = (*this)[cell]; });
        return part;
    }

private:
    std::size_t indexOf(Cell cell) const {
        return (static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width_)) + static_cast<std::size_t>(cell.x);
    }

    int width_ = 0;
    int height_ = 0;
    std::vector<T> values_;
};

} // namespace triptych::play
