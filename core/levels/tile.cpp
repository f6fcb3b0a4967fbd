#include "core/levels/tile.h"

namespace triptych::levels {
namespace {

template <typename Matches>
std::optional<Tile> findTile(const Matches& matches) {
    const auto found = std::ranges::find_if(kTileFacts, matches);
    if (found == kTileFacts.end()) {
        return std::nullopt;
    }
    return static_cast<Tile>(found - kTileFacts.begin());
}

} // namespace

std::optional<Tile> tileForSymbol(char32_t symbol) {
    switch (symbol) {
    case U'?':
        return Tile::PowerBox;
    case U'Q':
        return Tile::CoinBox;
    case U'E':
        return Tile::Walker;
    case U'<':
    case U'>':
    case U'[':
    case U']':
        return Tile::Pipe;
    default:
        return findTile([symbol](const TileFacts& facts) { return static_cast<char32_t>(facts.symbol) == symbol; });
    }
}

std::optional<Tile> tileForKey(std::string_view key) {
    return findTile([key](const TileFacts& facts) { return facts.key == key; });
}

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
