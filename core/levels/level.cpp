#include "core/levels/level.h"

#include <fmt/format.h>

#include <set>

namespace triptych::levels {
namespace {

constexpr int kScreenRows = 16;

/// Whether walls close in on a cell from both sides, as in the windows of a castle that is only scenery.
bool isWalledIn(const TileGrid& tiles, Cell cell) {
    const auto closed = [&](Cell at) { return isSolid(tiles.at(at, Tile::Ground)); };
    Cell top = cell;
    while (top.y >= 0 && !closed(top) && closed({top.x - 1, top.y}) && closed({top.x + 1, top.y})) {
        --top.y;
    }
    return top.y >= 0 && closed(top);
}

/// The first footing met when walking inward from one edge.
std::optional<Cell> firstFooting(const TileGrid& tiles, int column, int direction) {
    for (; column >= 0 && column < tiles.width(); column += direction) {
        if (const auto footing = lowestFooting(tiles, column); footing && !isWalledIn(tiles, *footing)) {
            return footing;
        }
    }
    return std::nullopt;
}

bool runsLeftToRight(const Level& level, const TileGrid& tiles) {
    const bool tall = tiles.height() > std::max(tiles.width(), 2 * kScreenRows);
    return level.sideScroller && !tall && !findMarker(tiles, Tile::Ladder);
}

/// Where someone stands who has come in by an edge: on the nearest footing, or in the opening if that is overhead.
std::optional<Cell> arrivalBy(Area edge, const TileGrid& tiles) {
    std::vector<Cell> reached;
    edge.intersected(tiles.area()).forEach([&](Cell cell) {
        if (!isSolid(tiles[cell])) {
            reached.push_back(cell);
        }
    });
    if (!reached.empty() && edge.y == 0 && edge.height == 1) {
        return reached[reached.size() / 2];
    }
    std::set<Cell> seen(reached.begin(), reached.end());
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Cell cell = reached[next];
        if (isStandable(tiles, cell)) {
            return cell;
        }
        for (const Cell step : {Cell{0, 1}, {1, 0}, {-1, 0}, {0, -1}}) {
            if (!isSolid(tiles.at(cell + step, Tile::Ground)) && seen.insert(cell + step).second) {
                reached.push_back(cell + step);
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Cell> findMarker(const TileGrid& tiles, Tile marker) {
    const auto values = tiles.values();
    const auto found = std::ranges::find(values, marker);
    if (found == values.end()) {
        return std::nullopt;
    }
    const auto index = static_cast<int>(found - values.begin());
    return Cell{index % tiles.width(), index / tiles.width()};
}

TileGrid Level::roles() const {
    TileGrid standard = tiles;
    if (std::ranges::fold_left(tiles.values(), Tile::Air, std::ranges::max) > Tile::Exit) {
        tiles.area().forEach([&](Cell cell) { standard[cell] = game->kind(tiles[cell]).role; });
    }
    return standard;
}

std::optional<Cell> lowestFooting(const TileGrid& tiles, int column) {
    for (int row = tiles.height() - 2; row >= 0; --row) {
        if (isStandable(tiles, {column, row})) {
            return Cell{column, row};
        }
    }
    return std::nullopt;
}

bool isPit(const TileGrid& tiles, int column) {
    for (int row = tiles.height() - 1; row >= 0; --row) {
        if (isFloor(tiles.at({column, row}))) {
            return false;
        }
    }
    return true;
}

std::expected<Ends, std::string> findEnds(const Level& level) {
    const TileGrid tiles = level.roles();
    std::optional<Cell> start = findMarker(tiles, Tile::Start);
    std::optional<Cell> exit = findMarker(tiles, Tile::Exit);
    if (const auto& entrance = level.fixtures.entrance; entrance && !start) {
        start = arrivalBy(*entrance, tiles);
        if (!start) {
            return std::unexpected("The level is walled off from the room before it. Open the wall, or place a start.");
        }
    }
    if (const auto& edge = level.fixtures.exit; edge && findMarker(tiles.cropped(*edge), Tile::Exit)) {
        exit = edge->corner() + *findMarker(tiles.cropped(*edge), Tile::Exit);
    } else if (edge && !exit) {
        exit = Cell{edge->x + (edge->width / 2), edge->y + (edge->height / 2)};
    }
    const bool startAssumed = !start;
    const bool exitAssumed = !exit;
    // A wide map whose exit is known begins at the far side from it, whatever else it holds.
    const bool facesItsExit = level.fixtures.exit && level.sideScroller && tiles.width() > tiles.height();
    if ((startAssumed || exitAssumed) && !facesItsExit && !runsLeftToRight(level, tiles)) {
        const char* const one = startAssumed ? "start" : "exit";
        return std::unexpected(startAssumed && exitAssumed ? "The level has no start and no exit. Place both."
                                                           : fmt::format("The level has no {}. Place one.", one));
    }
    if (startAssumed) {
        const bool runsLeft = facesItsExit && exit->x < tiles.width() / 3;
        start = runsLeft ? firstFooting(tiles, tiles.width() - 1, -1) : firstFooting(tiles, 0, 1);
    }
    if (exitAssumed) {
        exit = firstFooting(tiles, tiles.width() - 1, -1);
    }
    if (!start || !exit) {
        return std::unexpected(
            "The level has nothing to stand on. Paint some ground, or correct the roles of its tiles.");
    }
    // Without a marker the far edge is the goal, even when the ground stops short of it.
    if (exitAssumed && isPit(tiles, tiles.width() - 1)) {
        exit->x = tiles.width() - 1;
    }
    return Ends{.start = *start, .exit = *exit, .startAssumed = startAssumed, .exitAssumed = exitAssumed};
}

Level levelFromRows(const std::vector<std::string>& rows) {
    std::size_t width = 0;
    for (const std::string& row : rows) {
        width = std::max(width, row.size());
    }
    Level level;
    level.tiles = TileGrid(static_cast<int>(width), static_cast<int>(rows.size()));
    Cell cell;
    for (const std::string& row : rows) {
        for (const char symbol : row) {
            level.tiles[cell] = standardGame()->kindWithSymbol(static_cast<unsigned char>(symbol)).value_or(Tile::Air);
            ++cell.x;
        }
        cell = {0, cell.y + 1};
    }
    return level;
}

} // namespace triptych::levels
