#include "core/levels/formats/infinite_mario.h"

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/map_file.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace triptych::levels {
namespace {

constexpr std::int64_t kMagic = 0x271c4178;
constexpr int kStartColumn = 2;
constexpr int kFlowerSprite = 4;

/// Reads big-endian numbers.
class Bytes {
public:
    explicit Bytes(std::filesystem::path file) : file_(std::move(file)), bytes_(readFile(file_)) {}

    std::int64_t take(std::size_t size) {
        if (offset_ + size > bytes_.size()) {
            throw Error({file_}, fmt::format("the level is cut short at byte {}", bytes_.size()));
        }
        std::uint64_t value = 0;
        for (; size > 0; --size) {
            value = (value << 8U) | static_cast<unsigned char>(bytes_[offset_++]);
        }
        return static_cast<std::int64_t>(value);
    }

    /// Every such number in a level is a coordinate, a count or a kind, and so is small.
    int takeInt() {
        constexpr int kLargest = 1'000'000;
        const auto value = static_cast<int>(take(4));
        if (value < -kLargest || value > kLargest) {
            throw Error({file_}, fmt::format("the level is damaged at byte {}", offset_ - 4));
        }
        return value;
    }

private:
    std::filesystem::path file_;
    std::string bytes_;
    std::size_t offset_ = 0;
};

Tile tileFor(std::int64_t id) {
    static const std::map<Tile, std::set<std::int64_t>> kIds{{Tile::Ground, {145}},
                                                             {Tile::Block, {9, 12, 28, 24, 40, 56, 41, 57}},
                                                             {Tile::Pipe, {10, 11, 26, 27}},
                                                             {Tile::CannonHead, {14}},
                                                             {Tile::CannonBase, {30, 46}},
                                                             {Tile::Brick, {16}},
                                                             {Tile::CoinBrick, {17}},
                                                             {Tile::PowerBrick, {18}},
                                                             {Tile::CoinBox, {21}},
                                                             {Tile::PowerBox, {22}},
                                                             {Tile::Coin, {34}},
                                                             {Tile::Platform, {132, 133, 134, 180, 182}},
                                                             {Tile::Backdrop, {148, 149, 150}}};
    const auto found = std::ranges::find_if(kIds, [id](const auto& entry) { return entry.second.contains(id); });
    return found == kIds.end() ? Tile::Air : found->first;
}

void addSprite(TileGrid& tiles, Cell cell, int type, bool winged) {
    constexpr std::array kPlain{Tile::ShellGuard, Tile::ShellEnemy, Tile::Walker, Tile::Spiky};
    constexpr std::array kWinged{Tile::WingedShellGuard, Tile::WingedShellEnemy, Tile::WingedWalker, Tile::WingedSpiky};
    if (type >= 0 && type < kFlowerSprite) {
        tiles.set(cell, (winged ? kWinged : kPlain)[type]);
    }
    for (; type == kFlowerSprite && isPipe(tiles.at(cell)); ++cell.y) {
        tiles.fill({cell.x, cell.y, 2, 1}, Tile::FlowerPipe);
    }
}

Level readLevel(const std::filesystem::path& file) {
    Bytes bytes(file);
    if (bytes.take(8) != kMagic || bytes.take(1) != 0) {
        throw Error({file}, "this is not an Infinite Mario level");
    }
    const auto width = static_cast<int>(bytes.take(2));
    const auto height = static_cast<int>(bytes.take(2));
    requireSaneSize(width, height, file);
    const Cell exit{std::clamp(bytes.takeInt(), 0, width - 1), bytes.takeInt() - 1};
    TileGrid tiles(exit.x + 1, height);
    for (int x = 0; x < width; ++x) {
        for (int y = 0; y < 2 * height; ++y) { // Each column's tiles are followed by as many unused bytes.
            tiles.set({x, y}, tileFor(bytes.take(1)));
        }
    }
    for (int sprites = bytes.takeInt(); sprites > 0; --sprites) {
        const Cell cell{bytes.takeInt(), bytes.takeInt()};
        const int type = bytes.takeInt();
        addSprite(tiles, cell, type, bytes.takeInt() != 0);
    }
    tiles.set(lowestFooting(tiles, kStartColumn).value_or(Cell{-1, -1}), Tile::Start);
    tiles.set(exit, Tile::Exit);
    return {.tiles = std::move(tiles)};
}

PerAspect<std::optional<float>> readLabels(const std::filesystem::path& file) {
    constexpr std::array kOrder{Aspect::Difficulty, Aspect::Aesthetics, Aspect::Fun};
    const std::vector<std::string> lines = splitWords(readTextFile(file));
    PerAspect<std::optional<float>> ratings;
    for (std::size_t line = 0; line < kOrder.size(); ++line) {
        const auto value = line < lines.size() ? parseNumber(lines[line]) : std::nullopt;
        if (!value || *value < 1 || *value > 7) {
            throw Error({file, static_cast<int>(line) + 1}, "a rating from 1 to 7 is expected here");
        }
        ratings[kOrder[line]] = static_cast<float>(((*value - 1) / 0.75) + 1); // They were collected on 1 to 9.
    }
    return ratings;
}

} // namespace

std::vector<RatedLevel> readInfiniteMarioRatings(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "labels7likert")) {
        if (is_regular_file(folder / "levels" / entry.path().filename())) {
            names.insert(entry.path().filename().string());
        }
    }
    std::vector<RatedLevel> levels;
    levels.reserve(names.size());
    for (const std::string& name : names) {
        levels.push_back({name, readLevel(folder / "levels" / name), readLabels(folder / "labels7likert" / name)});
    }
    return levels;
}

} // namespace triptych::levels
