#include "core/levels/generate/likeness.h"

#include "core/common/random.h"
#include "core/common/views.h"
#include "core/levels/generate/reading.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels::generate {
namespace {

Tile unmarked(Tile tile) {
    return isMarker(tile) ? Tile::Air : tile;
}

/// Calls `visit` with each side of each tile of a map, the name of the tile on that side, and the first one's kind.
template <typename Visit>
void forEachSide(const Map& map, const Visit& visit) {
    for (const Layer& layer : map.layers) {
        std::map<TileId, std::pair<std::string, Tile>> known{{0, {}}};
        const auto describe = [&](TileId id) -> const auto& {
            const TileKind* kind = map.kindOf(id);
            if (!known.contains(id)) {
                known[id] = {fmt::format("{} {}", kind != nullptr ? kind->key() : "?", id - withoutFlips(id)),
                             roleOf(map, layer, id)};
            }
            return known[id];
        };
        layer.cells.area().forEach([&](Cell cell) {
            for (const Cell step : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                if (layer.cells.at(cell) != 0 && layer.cells.area().contains(cell + step)) {
                    const auto& [name, role] = describe(layer.cells.at(cell));
                    const std::string& other = describe(layer.cells.at(cell + step)).first;
                    visit(fmt::format("{} {} {},{}", layer.name, name, step.x, step.y), other, name,
                          map.game->kind(role));
                }
            }
        });
    }
}

} // namespace

TileGrid terrainOf(const Level& level) {
    TileGrid tiles = level.roles();
    tiles.area().forEach(
        [&](Cell cell) { tiles[cell] = isEnemy(tiles[cell]) || tiles[cell] == Tile::Coin ? Tile::Air : tiles[cell]; });
    return tiles;
}

CopyFinder::CopyFinder(std::span<const TileGrid> examples, int columns) : columns_(columns) {
    for (const TileGrid& example : examples) {
        const std::vector<std::uint64_t> runs = runsOf(example);
        runs_.insert(runs.begin(), runs.end());
    }
}

std::vector<std::uint64_t> CopyFinder::runsOf(const TileGrid& level) const {
    std::vector<std::uint64_t> hashes;
    for (int x = 0; x < level.width(); ++x) {
        std::string column;
        for (int y = level.height() - 1; y >= 0; --y) {
            column += static_cast<char>(unmarked(level[{x, y}]));
        }
        column.erase(column.find_last_not_of('\0') + 1);
        hashes.push_back(stableHash(column));
    }
    std::vector<std::uint64_t> runs;
    for (const auto run : windowsOf(hashes, columns_)) {
        runs.push_back(std::ranges::fold_left(
            run, std::uint64_t{0}, [](std::uint64_t sum, std::uint64_t hash) { return Random(sum ^ hash).next(); }));
    }
    return runs;
}

double CopyFinder::copiedShare(const TileGrid& level) const {
    const std::vector<std::uint64_t> runs = runsOf(level);
    const auto copied = std::ranges::count_if(runs, [&](std::uint64_t run) { return runs_.contains(run); });
    return static_cast<double>(copied) / static_cast<double>(std::max<std::size_t>(1, runs.size()));
}

Patterns::Patterns(std::span<const TileGrid> levels) {
    for (const TileGrid& level : levels) {
        Area{0, 0, level.width() - 1, level.height() - 1}.forEach([&](Cell corner) {
            std::uint32_t pattern = 0;
            Area{corner.x, corner.y, 2, 2}.forEach(
                [&](Cell cell) { pattern = (pattern << 8U) | std::to_underlying(unmarked(level[cell])); });
            ++counts_[pattern];
            ++total_;
        });
    }
}

double Patterns::divergenceFrom(const Patterns& other) const {
    const auto shareIn = [](const Patterns& patterns, std::uint32_t pattern) {
        constexpr double kEpsilon = 1e-5;
        const auto found = patterns.counts_.find(pattern);
        return ((found == patterns.counts_.end() ? 0 : found->second) + kEpsilon) /
               ((patterns.total_ + kEpsilon) * (1 + kEpsilon));
    };
    double sum = 0;
    for (const auto& [own, theirs] : {std::pair(this, &other), std::pair(&other, this)}) {
        for (const auto& [pattern, count] : own->counts_) {
            sum += shareIn(*own, pattern) * std::log(shareIn(*own, pattern) / shareIn(*theirs, pattern));
        }
    }
    return sum / 2;
}

BreakFinder::BreakFinder(std::span<const Map> examples) {
    for (const Map& example : examples) {
        forEachSide(example, [&](const std::string& side, const std::string& other, const std::string& /*name*/,
                                 const Kind& /*kind*/) { ++neighbours_[side][other]; });
    }
}

BreakFinder::Breaks BreakFinder::breaksIn(const Map& map) const {
    Breaks breaks;
    if (map.hasOwnArt()) { // Its other tiles are whole in themselves.
        const TileGrid roles = flatten(map).roles();
        const Grid<TileId> symbols = map.layers.front().cells.cropped(map.area());
        roles.area().forEach([&](Cell cell) { breaks.pipes += isBrokenPipe(roles, symbols, cell) ? 1 : 0; });
        return breaks;
    }
    forEachSide(map, [&](const std::string& side, const std::string& other, const std::string& name, const Kind& kind) {
        const auto seen = neighbours_.find(side);
        if (seen == neighbours_.end() || seen->second.contains(other)) {
            return;
        }
        const auto& [usual, times] = *seen->second.begin();
        breaks.slopes += kind.has(Sloped) ? 1 : 0;
        breaks.objects += seen->second.size() == 1 && times > 1 && !usual.empty() && usual != name ? 1 : 0;
    });
    return breaks;
}

} // namespace triptych::levels::generate
