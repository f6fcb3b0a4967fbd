#include "core/levels/rating/windows.h"

#include "core/levels/solver/solver.h"

#include <limits>

namespace triptych::levels {
namespace {

constexpr int kStride = 8;
/// In a window that follows a route, the rows left under the player's feet.
constexpr int kRowsUnderRoute = 5;
/// The rows at the bottom of a window in which a floor counts as ground, and not as something over a gap.
constexpr int kGroundRows = 5;

/// The lowest footing of each column.
using Footings = std::vector<std::optional<Cell>>;

/// The tile as the model should see it. Tiles that play alike become one.
Tile simplified(const TileGrid& tiles, Cell cell) {
    const Tile tile = tiles[cell];
    if (tile == Tile::Block || tile == Tile::UsedBox) {
        return Tile::Ground;
    }
    if (isCannon(tile)) {
        return firesBullets(tiles, cell) ? Tile::CannonHead : Tile::CannonBase;
    }
    if (tile == Tile::Spikes) {
        // Nobody rated spikes. A short bed of them is read as the enemy that cannot be stomped.
        return cell.x % 3 == 0 || tiles.at({cell.x - 1, cell.y}) != Tile::Spikes ? Tile::Spiky : Tile::Air;
    }
    return isMarker(tile) || isHidden(tile) || tile == Tile::Ladder ? Tile::Air : tile;
}

TileGrid simplified(const TileGrid& tiles) {
    TileGrid plain(tiles.width(), tiles.height());
    tiles.area().forEach([&](Cell cell) { plain[cell] = simplified(tiles, cell); });
    return plain;
}

/// The top row of the ground in a column that holds nothing else.
std::optional<int> bareGround(const TileGrid& tiles, int column) {
    int row = 0;
    while (row < tiles.height() && tiles[{column, row}] == Tile::Air) {
        ++row;
    }
    const int surface = row;
    while (row < tiles.height() && tiles[{column, row}] == Tile::Ground) {
        ++row;
    }
    const int underside = row;
    while (row < tiles.height() && tiles[{column, row}] == Tile::Air) {
        ++row;
    }
    return row == tiles.height() && underside > surface ? std::optional(surface) : std::nullopt;
}

/// The part of a level between its flat ends, from its highest tile down to its lowest ground.
Area contentOf(const TileGrid& tiles, const Footings& footings) {
    const auto flat = [&](int column, int inward) {
        const auto surface = bareGround(tiles, column);
        return surface && surface == bareGround(tiles, column + inward);
    };
    int left = 0;
    int right = tiles.width() - 1;
    while (left < right && flat(left, 1)) {
        ++left;
    }
    while (left < right && flat(right, -1)) {
        --right;
    }
    const auto highest = std::ranges::find_if(tiles.values(), [](Tile tile) { return tile != Tile::Air; });
    const int top = std::min(tiles.height() - 1, static_cast<int>((highest - tiles.values().begin()) / tiles.width()));
    const std::optional<Cell> lowest =
        std::ranges::max(footings, {}, [](auto footing) { return footing ? footing->y : -1; });
    return Area::spanning({left, top}, {right, lowest ? lowest->y + 1 : tiles.height() - 1});
}

/// Cuts a window out. Beyond the level's ends lies flat ground, and where a fall out of the window would be
/// caught further down, the window gets a floor.
Window cut(const TileGrid& tiles, const Footings& footings, Area area) {
    Window window{.area = area, .tiles = TileGrid(area.width, area.height)};
    const Area inside = area.intersected(tiles.area());
    for (Cell first = inside.corner(); !inside.empty() && first.y < inside.bottom(); ++first.y) {
        std::copy_n(&tiles[first], inside.width, &window.tiles[first - area.corner()]);
    }
    for (int column = 0; column < kWindowColumns; ++column) {
        const int source = std::clamp(area.x + column, 0, tiles.width() - 1);
        const auto& footing = footings[source];
        const int ground = footing ? footing->y + 1 - area.y : kWindowRows - 1;
        if (source != area.x + column) {
            window.tiles.fill({column, std::min(ground, kWindowRows - 1), 1, kWindowRows}, Tile::Ground);
        } else if (ground >= kWindowRows && !isFloor(window.tiles[{column, kWindowRows - 1}])) {
            window.tiles[{column, kWindowRows - 1}] = Tile::Ground;
        }
    }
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

std::vector<Area> areasAlongRoute(const Level& level, Area content, const Job& job) {
    const auto arena = prepare(level);
    if (!arena) {
        return {};
    }
    const auto route = play::RouteGuide(**arena, job).wayFrom((*arena)->ends().start, std::numeric_limits<int>::max());
    const auto around = [&](Cell cell) {
        const int spare = level.tiles.width() - kWindowColumns;
        const int x = spare < 0 ? spare / 2 : std::clamp(cell.x - (kWindowColumns / 2), 0, spare);
        return Area{x, std::min(content.bottom(), cell.y + 1 + kRowsUnderRoute) - kWindowRows, kWindowColumns,
                    kWindowRows};
    };
    std::vector<Area> areas;
    for (const Cell cell : route) {
        const Area area = around(cell);
        if (areas.empty() || std::abs(area.x - areas.back().x) >= kStride ||
            std::abs(area.y - areas.back().y) >= kStride / 2 || (cell == route.back() && area != areas.back())) {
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

std::vector<Window> windowsOf(const Level& level, const Job& job) {
    const TileGrid tiles = simplified(level.roles());
    Footings footings(tiles.width());
    for (int column = 0; column < tiles.width(); ++column) {
        footings[column] = lowestFooting(tiles, column);
    }
    const Area content = contentOf(tiles, footings);
    std::vector<Area> areas =
        content.height <= kWindowRows ? areasAcross(content, tiles.width()) : areasAlongRoute(level, content, job);
    if (areas.empty()) {
        areas = areasOverall(tiles, content);
    }
    std::vector<Window> windows;
    for (const Area area : areas) {
        job.throwIfCancelled();
        windows.push_back(cut(tiles, footings, area));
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
