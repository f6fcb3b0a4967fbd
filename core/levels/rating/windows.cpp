#include "core/levels/rating/windows.h"

namespace triptych::levels {
namespace {

constexpr int kStride = 8;
/// In a window that follows a route, the rows left under the player's feet.
constexpr int kRowsUnderRoute = 5;
/// The rows at the bottom of a window in which a floor counts as ground, and not as something over a gap.
constexpr int kGroundRows = 5;

/// Cuts a window out. Beyond the level's ends lies flat ground, and where a fall out of the window would be
/// caught further down, the window gets a floor.
Window cut(const Layout& layout, Area area) {
    const TileGrid& tiles = layout.tiles;
    Window window{.area = area, .tiles = TileGrid(area.width, area.height)};
    const Area inside = area.intersected(tiles.area());
    for (Cell first = inside.corner(); !inside.empty() && first.y < inside.bottom(); ++first.y) {
        std::copy_n(&tiles[first], inside.width, &window.tiles[first - area.corner()]);
    }
    for (int column = 0; column < kWindowColumns; ++column) {
        const int source = std::clamp(area.x + column, 0, tiles.width() - 1);
        const auto& footing = layout.footings[source];
        const int ground = footing ? footing->y + 1 - area.y : kWindowRows - 1;
        if (source != area.x + column) {
            window.tiles.fill({column, std::min(ground, kWindowRows - 1), 1, kWindowRows}, Tile::Ground);
        } else if (ground >= kWindowRows && !isFloor(window.tiles[{column, kWindowRows - 1}])) {
            window.tiles[{column, kWindowRows - 1}] = Tile::Ground;
        }
    }
    window.area.x += layout.firstColumn;
    return window;
}

std::vector<Area> areasAcross(Area content, int levelWidth) {
    const int top = content.bottom() - kWindowRows;
    if (content.width <= kWindowColumns) {
        return {{content.x - ((kWindowColumns - content.width) / 2), top, kWindowColumns, kWindowRows}};
    }
    // The longer the level, the more of its flat ends it keeps. Otherwise an enemy placed on one would bring an
    // almost empty window into the average, and lower the difficulty.
    const int margin = (content.width - kWindowColumns) / 4;
    const int first = std::max(0, content.x - margin);
    const int travel = std::min(levelWidth, content.right() + margin) - kWindowColumns - first;
    const int steps = (travel + kStride - 1) / kStride;
    std::vector<Area> areas;
    for (int step = 0; step <= steps; ++step) {
        areas.push_back({first + (travel * step / steps), top, kWindowColumns, kWindowRows});
    }
    return areas;
}

std::vector<Area> areasAlongTrail(const Layout& layout) {
    const Area content = layout.content;
    const auto around = [&](Cell cell) {
        const int spare = layout.tiles.width() - kWindowColumns;
        const int x = spare < 0 ? spare / 2 : std::clamp(cell.x - (kWindowColumns / 2), 0, spare);
        return Area{x, std::min(content.bottom(), cell.y + 1 + kRowsUnderRoute) - kWindowRows, kWindowColumns,
                    kWindowRows};
    };
    std::vector<Area> areas;
    for (const auto [cell, under] : layout.trail) {
        const Area area = around(cell);
        if (areas.empty() || std::abs(area.x - areas.back().x) >= kStride ||
            std::abs(area.y - areas.back().y) >= kStride / 2 ||
            (cell == layout.trail.back().cell && area != areas.back())) {
            areas.push_back(area);
        }
    }
    return areas;
}

/// For a tall level with no known route: every storey that has something to stand on, from the bottom up.
std::vector<Area> areasOverall(const TileGrid& tiles, Area content) {
    std::vector<Area> areas;
    for (Area storey = content; storey.height > kWindowRows / 4; storey.height -= kWindowRows * 3 / 4) {
        for (const Area area : areasAcross(storey, tiles.width())) {
            bool inhabitable = areas.empty();
            area.intersected(tiles.area()).forEach([&](Cell cell) {
                inhabitable = inhabitable || isStandable(tiles, cell);
            });
            if (inhabitable) {
                areas.push_back(area);
            }
        }
    }
    return areas;
}

} // namespace

std::vector<Window> windowsOf(const Layout& layout, const Job& job) {
    const bool isTall = layout.content.height > kWindowRows;
    const std::vector<Area> areas =
        !isTall ? areasAcross(layout.content, layout.tiles.width())
                : (layout.isGuided ? areasAlongTrail(layout) : areasOverall(layout.tiles, layout.content));
    std::vector<Window> windows;
    for (const Area area : areas) {
        job.throwIfCancelled();
        windows.push_back(cut(layout, area));
    }
    return windows;
}

TileGrid soleWindowOf(const Level& level) {
    return windowsOf(level).front().tiles;
}

bool isGap(const TileGrid& window, int column) {
    for (int row = window.height() - 1; row >= 0; --row) {
        if (const Tile tile = window.at({column, row}); isFloor(tile)) {
            return row < window.height() - kGroundRows && tile != Tile::Platform;
        }
    }
    return true;
}

} // namespace triptych::levels
