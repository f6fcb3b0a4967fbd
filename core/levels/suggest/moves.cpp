#include "core/levels/suggest/moves.h"

#include <array>
#include <optional>
#include <vector>

namespace triptych::levels {
namespace {

constexpr int kSearchColumns = 4;
constexpr int kSafeColumns = 5;
constexpr Cell kUp{0, -1};
constexpr Cell kDown{0, 1};

template <typename Test>
bool allOf(const TileGrid& tiles, Area area, const Test& test) {
    bool all = area.intersected(tiles.area()) == area;
    area.forEach([&](Cell cell) { all = all && test(tiles[cell]); });
    return all;
}

bool isClear(const TileGrid& tiles, Area area) {
    return allOf(tiles, area, [](Tile tile) { return tile == Tile::Air; });
}

/// Whether the site begins a level stretch of bare ground, with so many clear rows over it and a column to spare
/// on each side.
bool hasPlot(const Site& site, int columns, int rows) {
    const auto [x, y] = site.footing;
    return isClear(*site.tiles, {x - 1, y + 1 - rows, columns + 2, rows}) &&
           allOf(*site.tiles, {x - 1, y + 1, columns + 2, 1}, [](Tile tile) { return tile == Tile::Ground; });
}

bool isNearStart(const Site& site) {
    const Area around{site.footing.x - kSafeColumns, site.footing.y - kSafeColumns, (2 * kSafeColumns) + 1,
                      (2 * kSafeColumns) + 1};
    return site.footing.x < kSafeColumns ||
           !allOf(*site.tiles, around.intersected(site.tiles->area()), [](Tile tile) { return tile != Tile::Start; });
}

/// A random cell near the site that passes the test.
template <typename Test>
std::optional<Cell> findNear(const Site& site, const Test& test) {
    std::vector<Cell> found;
    Area{site.footing.x - kSearchColumns, site.footing.y - 9, (2 * kSearchColumns) + 1, 14}
        .intersected(site.tiles->area())
        .forEach([&](Cell cell) {
            if (test((*site.tiles)[cell], cell)) {
                found.push_back(cell);
            }
        });
    return found.empty() ? std::nullopt : std::optional(site.random->pick(found));
}

/// Clears a structure, unless something rests on it.
bool demolish(TileGrid& tiles, Area area) {
    const Area above = Area{area.x, area.y - 1, area.width, 1}.intersected(tiles.area());
    tiles.fill(area, Tile::Air);
    return above.empty() || isClear(tiles, above);
}

Area columnFrom(const TileGrid& tiles, Cell top, int width, bool (*belongs)(Tile)) {
    Area area{top.x, top.y, width, 1};
    while (belongs(tiles.at({top.x, area.bottom()}))) {
        ++area.height;
    }
    return area;
}

template <typename Belongs>
Area rowThrough(const TileGrid& tiles, Cell cell, const Belongs& belongs) {
    Cell first = cell;
    while (belongs(tiles.at(first - Cell{1, 0}))) {
        --first.x;
    }
    while (belongs(tiles.at(cell + Cell{1, 0}))) {
        ++cell.x;
    }
    return Area::spanning(first, cell);
}

bool placeEnemy(const Site& site, Cell cell, Tile enemy) {
    TileGrid& tiles = *site.tiles;
    const auto open = [](Tile tile) { return tile == Tile::Air || tile == Tile::Backdrop; };
    // It needs room to walk, a floor under that room, and no other enemy on its heels.
    const bool fits = allOf(tiles, {cell.x - 1, cell.y - 1, 3, 2}, open) &&
                      allOf(tiles, {cell.x - 1, cell.y + 1, 3, 1}, isFloor) && !isPipe(tiles.at(cell + kDown)) &&
                      !isNearStart({site.tiles, cell, site.random});
    if (fits) {
        tiles[cell] = enemy;
    }
    return fits;
}

/// One of the game's own kinds for a role. If it has none, the role itself, which is then out of bounds.
Tile ownKindFor(const Site& site, Tile role) {
    const std::vector<Tile> kinds = site.repertoire->kindsFor(role);
    return kinds.empty() ? role : site.random->pick(kinds);
}

bool addEnemy(const Site& site) {
    if (!site.repertoire->isClassic()) {
        return placeEnemy(site, site.footing, ownKindFor(site, Tile::Walker));
    }
    constexpr std::array kOnGround{Tile::Walker, Tile::Walker,       Tile::ShellEnemy,
                                   Tile::Spiky,  Tile::WingedWalker, Tile::WingedShellEnemy};
    const bool onLedge = site.tiles->at(site.footing + kDown) != Tile::Ground;
    return placeEnemy(site, site.footing,
                      onLedge && site.random->chance(0.7) ? Tile::ShellGuard : site.random->pick(kOnGround));
}

bool addPatrol(const Site& site) {
    const Tile classic = site.random->chance(0.6) ? Tile::Walker : Tile::ShellEnemy;
    const Tile enemy = site.repertoire->isClassic() ? classic : ownKindFor(site, Tile::Walker);
    return placeEnemy(site, site.footing, enemy) && placeEnemy(site, site.footing + Cell{2, 0}, enemy);
}

bool addHazard(const Site& site) {
    const bool fits = hasPlot(site, 3, 4) && !isNearStart(site);
    site.tiles->set(site.footing + Cell{1, 0}, ownKindFor(site, Tile::Spikes));
    return fits;
}

bool removeHazard(const Site& site) {
    const auto cell =
        findNear(site, [&](Tile tile, Cell at) { return tile == Tile::Spikes && isFloor(site.tiles->at(at + kDown)); });
    site.tiles->set(cell.value_or(Cell{-1, -1}), Tile::Air);
    return cell.has_value();
}

bool removeEnemy(const Site& site) {
    const auto cell = findNear(site, [](Tile tile, Cell) { return isEnemy(tile); });
    if (cell) {
        // In front of a backdrop, an enemy took the place of some of it.
        Cell above = *cell + kUp;
        while (isEnemy(site.tiles->at(above))) {
            --above.y;
        }
        const Tile over = site.tiles->at(above);
        const bool backed =
            over == Tile::Backdrop || (over == Tile::Platform && site.tiles->at(*cell + kDown) != Tile::Air);
        (*site.tiles)[*cell] = backed ? Tile::Backdrop : Tile::Air;
    }
    return cell.has_value();
}

bool addWings(const Site& site) {
    const auto cell = findNear(site, [&](Tile tile, Cell at) {
        return site.repertoire->isClassic() && isEnemy(tile) && !isWinged(tile) && !isSolid(site.tiles->at(at + kUp));
    });
    if (cell) {
        Tile& enemy = (*site.tiles)[*cell];
        enemy = static_cast<Tile>(std::to_underlying(enemy) + std::to_underlying(Tile::WingedWalker) -
                                  std::to_underlying(Tile::Walker));
    }
    return cell.has_value();
}

bool removeWings(const Site& site) {
    const auto cell = findNear(site, [&](Tile tile, Cell) { return site.repertoire->isClassic() && isWinged(tile); });
    if (cell) {
        (*site.tiles)[*cell] = withoutWings((*site.tiles)[*cell]);
    }
    return cell.has_value();
}

bool buildPipe(const Site& site, Tile kind) {
    const int height = site.random->between(2, 3);
    const bool fits = hasPlot(site, 2, height + 3) && !isNearStart(site);
    site.tiles->fill({site.footing.x, site.footing.y + 1 - height, 2, height}, kind);
    return fits;
}

std::optional<Area> findPipe(const Site& site, Tile kind) {
    const TileGrid& tiles = *site.tiles;
    const auto top = findNear(site, [&](Tile tile, Cell at) {
        return tile == kind && tiles.at(at + Cell{1, 0}) == kind && !isPipe(tiles.at(at + kUp)) &&
               !isRightHalfOfPipe(tiles, at);
    });
    return top.transform([&](Cell cell) { return columnFrom(tiles, cell, 2, isPipe); });
}

bool changePipe(const Site& site, Tile from, Tile to) {
    const auto pipe = findPipe(site, from);
    site.tiles->fill(pipe.value_or(Area{}), to);
    return pipe.has_value();
}

bool removePipe(const Site& site) {
    const auto pipe = findPipe(site, site.random->chance(0.5) ? Tile::Pipe : Tile::FlowerPipe);
    return pipe && pipe->bottom() < site.tiles->height() && demolish(*site.tiles, *pipe);
}

bool addCannon(const Site& site) {
    const int height = site.random->between(1, 3);
    const bool fits = hasPlot(site, 1, height + 3) && !isNearStart(site);
    site.tiles->fill({site.footing.x, site.footing.y + 1 - height, 1, height}, Tile::CannonBase);
    site.tiles->set({site.footing.x, site.footing.y + 1 - height}, Tile::CannonHead);
    return fits;
}

bool removeCannon(const Site& site) {
    const auto top =
        findNear(site, [&](Tile tile, Cell at) { return isCannon(tile) && !isCannon(site.tiles->at(at + kUp)); });
    return top && demolish(*site.tiles, columnFrom(*site.tiles, *top, 1, isCannon));
}

bool addGap(const Site& site) {
    const auto [x, y] = site.footing;
    const Area gap{x + 1, y + 1, site.random->between(2, 3), site.tiles->height() - y - 1};
    const bool fits = hasPlot(site, gap.width + 2, 4) && !isNearStart(site) &&
                      allOf(*site.tiles, gap, [](Tile tile) { return tile == Tile::Ground; });
    site.tiles->fill(gap, Tile::Air);
    return fits;
}

bool closeGap(const Site& site) {
    TileGrid& tiles = *site.tiles;
    const int bottom = tiles.height() - 1;
    const auto cell = findNear(site, [&](Tile tile, Cell at) { return tile == Tile::Air && at.y == bottom; });
    if (!cell) {
        return false;
    }
    Area gap = Area::spanning(*cell, *cell);
    for (; tiles.at({gap.x - 1, bottom}, Tile::Ground) == Tile::Air; --gap.x) {
        ++gap.width;
    }
    while (tiles.at({gap.right(), bottom}, Tile::Ground) == Tile::Air) {
        ++gap.width;
    }
    for (; tiles.at({gap.x - 1, gap.y - 1}) == Tile::Ground && tiles.at({gap.right(), gap.y - 1}) == Tile::Ground;
         --gap.y) {
        ++gap.height;
    }
    const bool fits = gap.width <= 6 && isClear(tiles, gap) && tiles.at({gap.x - 1, bottom}) == Tile::Ground;
    tiles.fill(gap, Tile::Ground);
    return fits;
}

/// A row of bricks at the height of a jump, with a box in the middle.
bool buildBlockRow(const Site& site, Tile box) {
    const int width = (2 * site.random->between(1, 2)) + 1;
    const Area row{site.footing.x, site.footing.y - 3, width, 1};
    const bool fits = isClear(*site.tiles, {row.x - 1, row.y - 2, width + 2, 5}) &&
                      allOf(*site.tiles, {row.x, site.footing.y + 1, width, 1}, isFloor) &&
                      allOf(*site.tiles, {row.x, site.footing.y, width, 1}, [](Tile tile) { return !isSolid(tile); });
    site.tiles->fill(row, Tile::Brick);
    site.tiles->set({row.x + (width / 2), row.y}, box);
    return fits;
}

bool hidePowerUp(const Site& site) {
    const auto holds = [](Tile tile, Cell) { return holdsPowerUp(tile); };
    const auto cell = findNear(site, [](Tile tile, Cell) { return tile == Tile::CoinBox || tile == Tile::Brick; });
    const bool fits = cell && !findNear(site, holds) && !isSolid(site.tiles->at(*cell + kDown)) &&
                      !isSolid(site.tiles->at(*cell + kUp));
    site.tiles->set(cell.value_or(Cell{-1, -1}), Tile::PowerBox);
    return fits;
}

bool removeBlockRow(const Site& site) {
    const auto cell = findNear(site, [](Tile tile, Cell) { return isBrickOrBox(tile); });
    return cell && !isSolid(site.tiles->at(*cell + kDown)) &&
           demolish(*site.tiles, rowThrough(*site.tiles, *cell, isBrickOrBox));
}

/// A line of coins, or an arc that follows a jump.
bool addCoins(const Site& site) {
    const int width = site.random->between(3, 5);
    const bool arc = width > 3 && site.random->chance(0.6);
    const Area room{site.footing.x, site.footing.y - (arc ? 3 : 1), width, arc ? 2 : 1};
    const bool fits = isClear(*site.tiles, {room.x - 1, room.y - 1, width + 2, room.height + 2});
    const Tile coin = ownKindFor(site, Tile::Coin);
    for (int step = 0; step < width; ++step) {
        site.tiles->set({room.x + step, step == 0 || step == width - 1 ? room.bottom() - 1 : room.y}, coin);
    }
    return fits;
}

bool addHill(const Site& site) {
    const int width = site.random->between(3, 6);
    const int height = site.random->between(3, 4);
    const bool fits = hasPlot(site, width, height + 2);
    site.tiles->fill({site.footing.x, site.footing.y + 1 - height, width, height}, Tile::Backdrop);
    site.tiles->fill({site.footing.x, site.footing.y + 1 - height, width, 1}, Tile::Platform);
    return fits;
}

bool addStairs(const Site& site) {
    const int height = site.random->between(2, 3);
    const bool fits = hasPlot(site, 2 * height, height + 3);
    for (int row = 0; row < height; ++row) {
        site.tiles->fill({site.footing.x + row, site.footing.y - row, 2 * (height - row), 1}, Tile::Block);
    }
    return fits;
}

bool raiseGround(const Site& site) {
    const int width = site.random->between(3, 6);
    const int height = site.random->between(1, 2);
    const bool fits = hasPlot(site, width, height + 4);
    site.tiles->fill({site.footing.x, site.footing.y + 1 - height, width, height}, Tile::Ground);
    return fits;
}

constexpr auto kMoves = std::to_array<Move>({
    {addEnemy, "+ enemy", Theme::Enemies, 1, true},
    {addEnemy, "+ enemy", Theme::Enemies, 1, true},
    {addPatrol, "+ enemy pair", Theme::Enemies, 1, true},
    {addWings, "+ wings", Theme::Enemies, 1},
    {removeEnemy, "− enemy", Theme::Enemies, -1},
    {removeEnemy, "− enemy", Theme::Enemies, -1},
    {removeWings, "− wings", Theme::Enemies, -1},
    {[](const Site& site) { return buildPipe(site, Tile::FlowerPipe); }, "+ flower pipe", Theme::Obstacles, 1},
    {[](const Site& site) { return changePipe(site, Tile::Pipe, Tile::FlowerPipe); }, "+ flower", Theme::Obstacles, 1},
    {[](const Site& site) { return changePipe(site, Tile::FlowerPipe, Tile::Pipe); }, "− flower", Theme::Obstacles, -1},
    {addCannon, "+ cannon", Theme::Obstacles, 1},
    {removeCannon, "− cannon", Theme::Obstacles, -1},
    {addHazard, "+ hazard", Theme::Obstacles, 1, true},
    {removeHazard, "− hazard", Theme::Obstacles, -1},
    {addGap, "+ gap", Theme::Obstacles, 1},
    {closeGap, "− gap", Theme::Obstacles, -1},
    {[](const Site& site) { return buildBlockRow(site, Tile::CoinBox); }, "+ blocks", Theme::Rewards, 0},
    {[](const Site& site) { return buildBlockRow(site, Tile::PowerBox); }, "+ power-up", Theme::Rewards, 0},
    {hidePowerUp, "+ power-up", Theme::Rewards, 0},
    {addCoins, "+ coins", Theme::Rewards, 0, true},
    {removeBlockRow, "− blocks", Theme::Scenery, 0},
    {[](const Site& site) { return buildPipe(site, Tile::Pipe); }, "+ pipe", Theme::Scenery, 0},
    {removePipe, "− pipe", Theme::Scenery, 0},
    {addHill, "+ platform", Theme::Scenery, 0},
    {addStairs, "+ stairs", Theme::Scenery, 0},
    {raiseGround, "+ rise", Theme::Scenery, 0},
});

} // namespace

std::span<const Move> designMoves() {
    return kMoves;
}

} // namespace triptych::levels
