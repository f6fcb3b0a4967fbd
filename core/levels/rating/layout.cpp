#include "core/levels/rating/layout.h"

#include "core/levels/rating/windows.h"
#include "core/levels/solver/solver.h"

#include <limits>

namespace triptych::levels {
namespace {

using play::Surface;

/// So many empty columns in a row end a level, whatever lies beyond them.
constexpr int kChasmColumns = 12;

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

Area contentOf(const TileGrid& tiles, std::span<const std::optional<Cell>> footings) {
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

/// The last column with anything in it, going outward from one that is played.
int lastFilledColumn(const TileGrid& tiles, int from, int direction) {
    int last = from;
    for (int x = from; x >= 0 && x < tiles.width() && std::abs(x - last) <= kChasmColumns; x += direction) {
        Area{x, 0, 1, tiles.height()}.forEach([&](Cell cell) { last = tiles[cell] == Tile::Air ? last : x; });
    }
    return last;
}

Area playedPartOf(const TileGrid& tiles, const Ends& ends) {
    const auto [left, right] = std::minmax(ends.start.x, ends.exit.x);
    return Area::spanning({lastFilledColumn(tiles, left, -1), 0},
                          {lastFilledColumn(tiles, right, 1), tiles.height() - 1})
        .intersected(tiles.area());
}

std::vector<TrailStep> trailByColumns(const TileGrid& roles, int from, int to, float jumpHeight) {
    std::vector<TrailStep> trail;
    const int direction = to < from ? -1 : 1;
    std::optional<int> row;
    for (int x = from; x != to + direction; x += direction) {
        const auto footing = lowestFooting(roles, x);
        // A ledge high over a pit is no way across it.
        const bool isOverhead = footing && row && static_cast<float>(*row - footing->y) > jumpHeight &&
                                !isSolid(roles.at(*footing + Cell{0, 2}, Tile::Ground));
        if (footing && !isOverhead) {
            row = footing->y;
            trail.push_back({*footing});
        } else if (row) {
            trail.push_back({{x, *row}, Under::Death});
        }
    }
    return trail;
}

Under whatIsUnder(Cell feet, const play::Arena& arena) {
    const Grid<Surface>& surfaces = arena.surfaces();
    for (Cell cell = feet; cell.y < surfaces.height() && surfaces.at(cell) != Surface::Harmful; ++cell.y) {
        const Surface here = surfaces.at(cell);
        const Surface below = surfaces.at(cell + Cell{0, 1});
        if (buoys(here) || carries(below) || below == Surface::Ladder ||
            std::ranges::binary_search(arena.extras().perches, cell)) {
            return cell != feet ? Under::Air : (here == Surface::Ladder ? Under::Ladder : Under::Floor);
        }
    }
    return Under::Death;
}

void followGuide(const play::Arena& arena, Layout& layout, const Job& job) {
    const play::RouteGuide guide(arena, job);
    const play::Extras& extras = arena.extras();
    const auto jumps = static_cast<float>(1 + extras.airJumps);
    const float dash = extras.dash.speed * static_cast<float>(extras.dash.heights.size()) / play::kTileSize;
    layout.jumpHeight = std::max(1.0F, jumps * guide.abilities().jumpHeight);
    layout.jumpLength = std::max(1.0F, (jumps * guide.abilities().jumpLength) + dash);
    for (const Cell cell : guide.wayFrom(arena.ends().start, std::numeric_limits<int>::max())) {
        layout.trail.push_back({cell - Cell{layout.firstColumn, 0}, whatIsUnder(cell, arena)});
    }
    layout.isGuided = !layout.trail.empty();
}

/// The guide would stop at a door, and leave the rest of the level unmeasured.
Level withoutDoors(Level level) {
    level.tiles.area().forEach([&](Cell cell) {
        level.tiles[cell] = level.game->kind(level.tiles[cell]).has(Locked) ? Tile::Air : level.tiles[cell];
    });
    return level;
}

/// The route guide would do for these too, but takes longer than all the rest of a rating.
bool isPlainSideScroller(const Level& level, const TileGrid& roles, Area content) {
    return content.height <= kWindowRows && level.movement == Movement{} && !level.game->engine &&
           level.fixtures == Fixtures{} && roles == level.tiles && !findMarker(roles, Tile::Ladder);
}

} // namespace

Layout Layout::of(const Level& level, const Job& job) {
    const TileGrid whole = level.roles();
    const Ends ends = findEnds(level).value_or(Ends{.exit = {whole.width() - 1, 0}});
    const Area played = playedPartOf(whole, ends);
    const TileGrid roles = played == whole.area() ? whole : whole.cropped(played);
    Layout layout{.firstColumn = played.x, .tiles = simplified(roles)};
    for (int column = 0; column < roles.width(); ++column) {
        layout.footings.push_back(lowestFooting(layout.tiles, column));
    }
    layout.content = contentOf(layout.tiles, layout.footings);
    if (!isPlainSideScroller(level, whole, layout.content)) {
        if (const auto arena = prepare(withoutDoors(level))) {
            followGuide(**arena, layout, job);
        }
    }
    if (!layout.isGuided) {
        layout.trail = trailByColumns(roles, ends.start.x - played.x, ends.exit.x - played.x, layout.jumpHeight);
    }
    return layout;
}

} // namespace triptych::levels
