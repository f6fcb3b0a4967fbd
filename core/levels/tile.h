#pragma once

#include "core/play/grid.h"

#include <cstdint>
#include <utility>

namespace triptych::levels {

using play::Area;
using play::Cell;
using play::Grid;

/// The number of a kind in a game's definition, which says what it does in play and may add any kinds of its own.
///
/// Every game begins with these, the standard roles. They are the words that level files, the rating model and the
/// suggestions know, and the functions below are about them alone. Their order is that of the exported tileset.
enum class Tile : std::uint8_t {
    Air,
    Ground,
    Block,
    Platform,
    Backdrop,
    Ladder,
    Spikes,
    Pipe,
    FlowerPipe,
    Cannon,
    CannonHead,
    CannonBase,
    Brick,
    CoinBrick,
    PowerBrick,
    LifeBrick,
    CoinBox,
    PowerBox,
    UsedBox,
    HiddenCoin,
    HiddenLife,
    Coin,
    Walker,
    ShellEnemy,
    ShellGuard,
    Spiky,
    WingedWalker,
    WingedShellEnemy,
    WingedShellGuard,
    WingedSpiky,
    Start,
    Exit,
};

using TileGrid = Grid<Tile>;

inline constexpr int kRoleCount = std::to_underlying(Tile::Exit) + 1;

constexpr bool isPipe(Tile tile) {
    return tile == Tile::Pipe || tile == Tile::FlowerPipe;
}
constexpr bool isCannon(Tile tile) {
    return tile >= Tile::Cannon && tile <= Tile::CannonBase;
}
constexpr bool isBrickOrBox(Tile tile) {
    return tile >= Tile::Brick && tile <= Tile::UsedBox;
}
constexpr bool isHidden(Tile tile) {
    return tile == Tile::HiddenCoin || tile == Tile::HiddenLife;
}
constexpr bool isEnemy(Tile tile) {
    return tile >= Tile::Walker && tile <= Tile::WingedSpiky;
}
constexpr bool isWinged(Tile tile) {
    return tile >= Tile::WingedWalker && tile <= Tile::WingedSpiky;
}
constexpr bool isMarker(Tile tile) {
    return tile == Tile::Start || tile == Tile::Exit;
}
constexpr bool holdsPowerUp(Tile tile) {
    return tile == Tile::PowerBrick || tile == Tile::PowerBox;
}

constexpr bool isSolid(Tile tile) {
    return tile == Tile::Ground || tile == Tile::Block || (tile >= Tile::Pipe && tile <= Tile::UsedBox);
}

/// Whether something can stand on top of it.
constexpr bool isFloor(Tile tile) {
    return isSolid(tile) || tile == Tile::Platform;
}

constexpr Tile withoutWings(Tile tile) {
    constexpr int kOffset = std::to_underlying(Tile::WingedWalker) - std::to_underlying(Tile::Walker);
    return isWinged(tile) ? static_cast<Tile>(std::to_underlying(tile) - kOffset) : tile;
}

/// Whether the cell is the right-hand half of a pipe. Pipes that touch are paired off from the left.
bool isRightHalfOfPipe(const TileGrid& tiles, Cell cell);
/// Whether a flower lives here: the top left cell of a flower pipe.
bool growsFlower(const TileGrid& tiles, Cell cell);
/// Whether the cell shoots: a cannon head, or the top of a cannon column.
bool firesBullets(const TileGrid& tiles, Cell cell);
/// Whether a player can rest in the cell: it is open and safe, over a floor or a ladder.
bool isStandable(const TileGrid& tiles, Cell cell);

} // namespace triptych::levels
