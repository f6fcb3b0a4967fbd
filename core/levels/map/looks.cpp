#include "core/levels/map/looks.h"

#include <vector>

namespace triptych::levels {
namespace {

std::uint8_t jointsOf(bool left, bool right, bool above) {
    return static_cast<std::uint8_t>((left ? JoinsLeft : 0) | (right ? JoinsRight : 0) | (above ? JoinsAbove : 0));
}

std::vector<Look> listLooks() {
    std::vector<Look> looks;
    for (int tile = 1; tile < kRoleCount; ++tile) {
        looks.push_back({static_cast<Tile>(tile), 0});
    }
    const auto add = [&](Tile tile, std::initializer_list<std::uint8_t> forms) {
        for (const std::uint8_t joints : forms) {
            looks.push_back({tile, joints});
        }
    };
    add(Tile::Cannon, {JoinsAbove});
    add(Tile::Ground, {1, 2, 3, 4, 5, 6, 7});
    add(Tile::Platform, {1, 2, 3});
    add(Tile::Backdrop, {1, 2, 3});
    add(Tile::Pipe, {1, 2, 4, 5, 6});
    add(Tile::FlowerPipe, {1, 2, 4, 5, 6});
    return looks;
}

} // namespace

Look lookAt(const TileGrid& tiles, Cell cell) {
    const Tile tile = tiles.at(cell);
    // Ground runs on past the level's sides.
    const auto beside = [&](int side) {
        return tiles.at({cell.x + side, cell.y}, tile == Tile::Ground ? tile : Tile::Air);
    };
    const Tile above = tiles.at({cell.x, cell.y - 1});
    switch (tile) {
    case Tile::Ground:
        return {tile, jointsOf(beside(-1) == tile, beside(1) == tile, above == tile)};
    case Tile::Platform:
        return {tile, jointsOf(beside(-1) == tile, beside(1) == tile, false)};
    case Tile::Backdrop:
        return {tile, jointsOf(beside(-1) != Tile::Air, beside(1) != Tile::Air, false)};
    case Tile::Pipe:
    case Tile::FlowerPipe: {
        const bool rightHalf = isRightHalfOfPipe(tiles, cell);
        const bool leftHalf = !rightHalf && isPipe(beside(1)) && isRightHalfOfPipe(tiles, {cell.x + 1, cell.y});
        return {tile, jointsOf(rightHalf, leftHalf, isPipe(above))};
    }
    case Tile::Cannon:
        return {tile, jointsOf(false, false, above == tile)};
    default:
        return {tile, 0};
    }
}

std::span<const Look> tilesetLooks() {
    static const std::vector<Look> kLooks = listLooks();
    return kLooks;
}

} // namespace triptych::levels
