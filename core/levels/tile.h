#pragma once

#include "core/levels/grid.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace triptych::levels {

/// What a cell does in play, whatever it looks like. The order is that of the exported tileset: only append.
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

struct TileFacts {
    char symbol;            ///< In Mario AI Framework text.
    std::string_view key;   ///< In stored files; never changes.
    std::string_view label; ///< In the interface.
};

inline constexpr auto kTileFacts = std::to_array<TileFacts>({
    {'-', "none", "Nothing"},
    {'X', "solid", "Ground"},
    {'#', "block", "Solid block"},
    {'%', "one-way", "One-way platform"},
    {'|', "backdrop", "Platform backdrop"},
    {'H', "ladder", "Ladder"},
    {'^', "hazard", "Spikes"},
    {'t', "pipe", "Pipe"},
    {'T', "flower-pipe", "Pipe with a flower"},
    {'*', "cannon", "Cannon"},
    {'B', "cannon-head", "Cannon head"},
    {'b', "cannon-base", "Cannon base"},
    {'S', "brick", "Brick"},
    {'C', "coin-brick", "Brick with a coin"},
    {'U', "power-brick", "Brick with a power-up"},
    {'L', "life-brick", "Brick with a life"},
    {'!', "coin-box", "Box with a coin"},
    {'@', "power-box", "Box with a power-up"},
    {'D', "used-box", "Empty box"},
    {'2', "hidden-coin", "Hidden coin box"},
    {'1', "hidden-life", "Hidden life box"},
    {'o', "coin", "Coin"},
    {'g', "walker", "Walker"},
    {'k', "shell-enemy", "Shell enemy"},
    {'r', "shell-guard", "Shell guard (turns at ledges)"},
    {'y', "spiky", "Spiky"},
    {'G', "winged-walker", "Winged walker"},
    {'K', "winged-shell-enemy", "Winged shell enemy"},
    {'R', "winged-shell-guard", "Winged shell guard"},
    {'Y', "winged-spiky", "Winged spiky"},
    {'M', "start", "Start"},
    {'F', "exit", "Exit"},
});

inline constexpr int kTileCount = static_cast<int>(kTileFacts.size());
static_assert(kTileCount == std::to_underlying(Tile::Exit) + 1);

constexpr const TileFacts& factsOf(Tile tile) {
    return kTileFacts[std::to_underlying(tile)];
}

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

/// The tile that a Mario AI Framework or VGLC symbol stands for.
std::optional<Tile> tileForSymbol(char32_t symbol);
std::optional<Tile> tileForKey(std::string_view key);

/// Whether the cell is the right-hand half of a pipe. Pipes that touch are paired off from the left.
bool isRightHalfOfPipe(const TileGrid& tiles, Cell cell);
/// Whether a flower lives here: the top left cell of a flower pipe.
bool growsFlower(const TileGrid& tiles, Cell cell);
/// Whether the cell shoots: a cannon head, or the top of a cannon column.
bool firesBullets(const TileGrid& tiles, Cell cell);
/// Whether a player can rest in the cell: it is open and safe, over a floor or a ladder.
bool isStandable(const TileGrid& tiles, Cell cell);

} // namespace triptych::levels
