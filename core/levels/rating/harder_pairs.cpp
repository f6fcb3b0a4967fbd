#include "core/levels/rating/harder_pairs.h"

#include <vector>

namespace triptych::levels {
namespace {

constexpr int kWidestGap = 9;

bool addEnemy(TileGrid& tiles, Random& random) {
    std::vector<Cell> places;
    tiles.area().forEach([&](Cell cell) {
        if ((tiles[cell] == Tile::Air || tiles[cell] == Tile::Backdrop) && isStandable(tiles, cell)) {
            places.push_back(cell);
        }
    });
    if (places.empty()) {
        return false;
    }
    Cell cell = random.pick(places);
    if (const Cell above{cell.x, cell.y - random.between(1, 4)};
        random.chance(0.2) && tiles.at(above, Tile::Ground) == Tile::Air) {
        cell = above;
    }
    const Tile last = random.chance(0.3) ? Tile::WingedSpiky : Tile::Spiky;
    tiles[cell] = static_cast<Tile>(random.between(std::to_underlying(Tile::Walker), std::to_underlying(last)));
    return true;
}

/// Takes the ground out of a column, unless a marker or a structure stands on it.
bool dig(TileGrid& tiles, int column) {
    const auto footing = column > 0 && column + 1 < tiles.width() ? lowestFooting(tiles, column) : std::nullopt;
    if (!footing || isMarker(tiles[*footing]) || tiles[*footing + Cell{0, 1}] != Tile::Ground) {
        return false;
    }
    tiles.fill({column, footing->y + 1, 1, tiles.height()}, Tile::Air);
    return true;
}

} // namespace

std::optional<HarderPair> pairByAddingEnemy(const Level& level, Random& random) {
    HarderPair pair{.easier = level};
    for (int crowd = random.chance(0.3) ? random.between(1, 14) : 0; crowd > 0; --crowd) {
        addEnemy(pair.easier.tiles, random);
    }
    pair.harder = pair.easier;
    return addEnemy(pair.harder.tiles, random) ? std::optional(pair) : std::nullopt;
}

std::optional<HarderPair> pairByWideningGap(const Level& level, Random& random) {
    HarderPair pair{.easier = level};
    TileGrid& tiles = pair.easier.tiles;
    const auto open = [&](int x) { return tiles.at({x, tiles.height() - 1}, Tile::Ground) == Tile::Air; };
    std::vector<int> pits;
    for (int x = 0; x < tiles.width(); ++x) {
        if (open(x)) {
            pits.push_back(x);
        }
    }
    int column = pits.empty() ? random.between(0, tiles.width() - 1) : random.pick(pits);
    const int direction = random.chance(0.5) ? 1 : -1;
    while (open(column)) {
        column += direction;
    }
    const int least = pits.empty() ? 1 : 0;
    for (int dug = random.chance(0.4) ? least : random.between(least, kWidestGap - 2); dug > 0; --dug) {
        if (!dig(tiles, column)) {
            return std::nullopt;
        }
        column += direction;
    }
    pair.harder = pair.easier;
    return dig(pair.harder.tiles, column) ? std::optional(pair) : std::nullopt;
}

} // namespace triptych::levels
