#include "core/levels/map/shapes.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr double kHair = 0.01;

int toCell(double tiles) {
    constexpr double kRounding = 1e-9; // What a quarter turn leaves of a whole number.
    return static_cast<int>(std::floor(std::clamp(tiles, -1e6, 1e6) + kRounding));
}

/// The columns or rows before `count` whose middles lie between two coordinates.
std::pair<int, int> middlesBetween(double low, double high, int count) {
    return {std::max(0, -toCell(0.5 - low)), std::min(count - 1, toCell(high - 0.5))};
}

double heightAt(double x, MapPoint from, MapPoint to) {
    return from.y + ((to.y - from.y) * (x - from.x) / (to.x - from.x));
}

MapPoint transposed(MapPoint point) {
    return {point.y, point.x};
}

/// Cuts a polygon down the middle of each column, and calls `visit` with the top and bottom of each piece.
template <typename Visit>
void forEachSlice(const std::vector<MapPoint>& polygon, int columns, const Visit& visit) {
    const auto [left, right] = std::ranges::minmax(polygon, {}, &MapPoint::x);
    const auto [first, last] = middlesBetween(left.x, right.x, columns);
    for (int column = first; column <= last; ++column) {
        std::vector<double> crossings;
        MapPoint from = polygon.back();
        for (const MapPoint to : polygon) {
            if ((from.x > column + 0.5) != (to.x > column + 0.5)) {
                crossings.push_back(heightAt(column + 0.5, from, to));
            }
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
            visit(column, crossings[index], crossings[index + 1]);
        }
    }
}

std::vector<Cell> tidied(std::vector<Cell> cells, Area bounds) {
    std::erase_if(cells, [&](Cell cell) { return !bounds.contains(cell); });
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    return cells;
}

} // namespace

std::vector<MapPoint> edgeInCells(const Map& map, const Layer& layer, const MapObject& object) {
    std::vector<MapPoint> edge = object.polygon();
    for (MapPoint& point : edge) {
        point = {(point.x + layer.offset.x) / map.tileWidth, (point.y + layer.offset.y) / map.tileHeight};
    }
    return edge;
}

std::pair<MapPoint, MapPoint> cornersOf(const std::vector<MapPoint>& shape) {
    const auto [left, right] = std::ranges::minmax(shape, {}, &MapPoint::x);
    const auto [top, bottom] = std::ranges::minmax(shape, {}, &MapPoint::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

Area cellsAround(const std::vector<MapPoint>& shape) {
    const auto [least, most] = cornersOf(shape);
    return Area::spanning({toCell(least.x), toCell(least.y)},
                          {toCell(std::max(least.x, most.x - kHair)), toCell(std::max(least.y, most.y - kHair))});
}

Cell cellStoodIn(const std::vector<MapPoint>& shape) {
    const auto [left, right] = std::ranges::minmax(shape, {}, &MapPoint::x);
    const auto [top, bottom] = std::ranges::minmax(shape, {}, &MapPoint::y);
    return {toCell((left.x + right.x) / 2), toCell(bottom.y > top.y ? bottom.y - kHair : bottom.y)};
}

std::vector<Cell> cellsWithin(const std::vector<MapPoint>& polygon, Area bounds) {
    const auto [left, right] = std::ranges::minmax(polygon, {}, &MapPoint::x);
    const auto [top, bottom] = std::ranges::minmax(polygon, {}, &MapPoint::y);
    std::vector<Cell> cells;
    if (std::min(right.x - left.x, bottom.y - top.y) < 1 - kHair) {
        cellsAround(polygon).intersected(bounds).forEach([&](Cell cell) { cells.push_back(cell); });
        return tidied(std::move(cells), bounds);
    }
    const auto holdsNoMiddle = [](double low, double high) { return -toCell(0.5 - low) > toCell(high - 0.5); };
    forEachSlice(polygon, bounds.right(), [&](int column, double upper, double lower) {
        const auto [first, last] = middlesBetween(upper, lower - 1e-6, bounds.bottom());
        for (int row = first; row <= last; ++row) {
            cells.push_back({column, row});
        }
        if (holdsNoMiddle(upper, lower)) {
            cells.push_back({column, toCell((upper + lower) / 2)});
        }
    });
    std::vector<MapPoint> turned;
    std::ranges::transform(polygon, std::back_inserter(turned), transposed);
    forEachSlice(turned, bounds.bottom(), [&](int row, double from, double to) {
        if (holdsNoMiddle(from, to)) {
            cells.push_back({toCell((from + to) / 2), row});
        }
    });
    return tidied(std::move(cells), bounds);
}

std::vector<Cell> cellsAlong(const std::vector<MapPoint>& line, Area bounds) {
    std::vector<Cell> cells;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const bool steep = std::abs(line[index].y - line[index - 1].y) > std::abs(line[index].x - line[index - 1].x);
        const MapPoint from = steep ? transposed(line[index - 1]) : line[index - 1];
        const MapPoint to = steep ? transposed(line[index]) : line[index];
        const Cell size = steep ? Cell{bounds.bottom(), bounds.right()} : Cell{bounds.right(), bounds.bottom()};
        const auto [first, last] = middlesBetween(std::min(from.x, to.x), std::max(from.x, to.x), size.x);
        for (int along = first; along <= last && from.x != to.x; ++along) {
            const double height = heightAt(along + 0.5, from, to);
            // A line drawn on the map's far edge is inside it.
            const int across = std::abs(height - size.y) < kHair ? size.y - 1 : toCell(height);
            cells.push_back(steep ? Cell{across, along} : Cell{along, across});
        }
    }
    return tidied(cells.empty() ? std::vector{cellStoodIn(line)} : std::move(cells), bounds);
}

std::map<Cell, Mask> masksOf(const std::vector<MapPoint>& shape, bool isOpen, Area bounds) {
    constexpr int kLeastThickness = 2;
    std::vector<MapPoint> pixels;
    pixels.reserve(shape.size());
    for (const auto [x, y] : shape) {
        pixels.push_back({x * kTilePixels, y * kTilePixels});
    }
    std::map<Cell, Mask> masks;
    const int depth = bounds.bottom() * kTilePixels;
    const auto fill = [&](int x, double upper, double lower) {
        // A floor drawn on the map's lower edge is inside it.
        const int first = upper > depth + kHair ? depth : std::min(toCell(upper + 0.5), depth - kLeastThickness);
        const int last = std::min(depth - 1, std::max(toCell(lower - 0.5), first + kLeastThickness - 1));
        for (int row = std::max(0, first) / kTilePixels;
             row * kTilePixels <= last && x >= 0 && x < bounds.right() * kTilePixels; ++row) {
            masks[{x / kTilePixels, row}].columns[x % kTilePixels] |=
                Mask::rows(first - (row * kTilePixels), last - (row * kTilePixels));
        }
    };
    const auto [left, right] = std::ranges::minmax(pixels, {}, &MapPoint::x);
    if (!isOpen && right.x - left.x >= 1) {
        forEachSlice(pixels, bounds.right() * kTilePixels, fill);
        return masks;
    }
    for (std::size_t index = 1; index < pixels.size(); ++index) {
        const auto [from, to] =
            std::minmax(pixels[index - 1], pixels[index], [](MapPoint a, MapPoint b) { return a.x < b.x; });
        if (to.x - from.x < 1) {
            fill(toCell(from.x), std::min(from.y, to.y), std::max(from.y, to.y));
            continue;
        }
        const auto [first, last] = middlesBetween(from.x, to.x, bounds.right() * kTilePixels);
        for (int x = first; x <= last; ++x) {
            const auto [upper, lower] = std::minmax({heightAt(x, from, to), heightAt(x + 1, from, to)});
            fill(x, upper, (toCell((lower - kHair) / kTilePixels) + 1) * kTilePixels);
        }
    }
    return masks;
}

} // namespace triptych::levels
