#include "core/levels/tile.h"

namespace triptych::levels {

bool isRightHalfOfPipe(const TileGrid& tiles, Cell cell) {
    // A neighbouring pipe of another height must not shift the pairing, so pair off along this pipe's rim.
    while (isPipe(tiles.at({cell.x, cell.y - 1}))) {
        --cell.y;
    }
    const auto isRim = [&](int x) { return isPipe(tiles.at({x, cell.y})) && !isPipe(tiles.at({x, cell.y - 1})); };
    int before = 0;
    while (isRim(cell.x - before - 1)) {
        ++before;
    }
    return before % 2 == 1;
}

bool growsFlower(const TileGrid& tiles, Cell cell) {
    return tiles.at(cell) == Tile::FlowerPipe && !isPipe(tiles.at({cell.x, cell.y - 1})) &&
           !isRightHalfOfPipe(tiles, cell);
}

bool firesBullets(const TileGrid& tiles, Cell cell) {
    const Tile tile = tiles.at(cell);
    return tile == Tile::CannonHead || (tile == Tile::Cannon && tiles.at({cell.x, cell.y - 1}) != Tile::Cannon);
}

bool isStandable(const TileGrid& tiles, Cell cell) {
    const Tile tile = tiles.at(cell);
    const Tile below = tiles.at({cell.x, cell.y + 1});
    return !isSolid(tile) && tile != Tile::Spikes && (isFloor(below) || below == Tile::Ladder);
}

} // namespace triptych::levels
