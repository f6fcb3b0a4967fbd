#include "core/levels/generate/trial/baselines.h"

#include "core/games/level_model/chunk_sampler.h"
#include "core/games/level_model/level_model.h"

#include <cmath>

namespace triptych::levels::generate {
namespace {

using Tiles = std::vector<Tile>;

/// Snodgrass and Ontañón's Markov chain: each tile by its row and the three before and below it, or by fewer.
Sampler learnTileChain(std::span<const TileGrid> examples) {
    const auto contextsOf = [](const TileGrid& tiles, Cell cell) {
        const auto at = [&](int x, int y) { return static_cast<int>(tiles.at({cell.x + x, cell.y + y}, Tile::Start)); };
        return std::array<std::vector<int>, 3>{
            {{cell.y, at(-1, 0), at(0, 1), at(-1, 1)}, {cell.y, at(0, 1)}, {cell.y}}};
    };
    std::map<std::vector<int>, Tiles> seen;
    for (const TileGrid& example : examples) {
        example.area().forEach([&](Cell cell) {
            std::ranges::for_each(contextsOf(example, cell),
                                  [&](const auto& key) { seen[key].push_back(example[cell]); });
        });
    }
    return [=, rows = examples.front().height()](int columns, Random& random) {
        TileGrid tiles(columns, rows);
        tiles.area().forEach([&](Cell cell) {
            cell.y = rows - 1 - cell.y;
            const auto contexts = contextsOf(tiles, cell);
            tiles[cell] = random.pick(
                seen.at(*std::ranges::find_if(contexts, [&](const auto& key) { return seen.contains(key); })));
        });
        return tiles;
    };
}

/// Dahlskog, Togelius and Nelson's n-grams: each column by the two before it, or by fewer.
Sampler learnColumnChain(std::span<const TileGrid> examples) {
    std::map<std::vector<Tiles>, std::vector<Tiles>> seen;
    std::vector<std::vector<Tiles>> openings;
    for (const TileGrid& example : examples) {
        std::vector<Tiles> columns;
        for (int x = 0; x < example.width(); ++x) {
            const TileGrid strip = example.cropped({x, 0, 1, example.height()});
            const Tiles column(strip.values().begin(), strip.values().end());
            for (int before = 0; before <= std::min(2, x); ++before) {
                seen[{columns.end() - before, columns.end()}].push_back(column);
            }
            columns.push_back(column);
        }
        openings.push_back({columns[0], columns[1]});
    }
    return [=, rows = examples.front().height()](int count, Random& random) {
        std::vector<Tiles> columns = random.pick(openings);
        while (std::ssize(columns) < count) {
            std::vector<Tiles> context(columns.end() - 2, columns.end());
            while (!seen.contains(context)) {
                context.erase(context.begin());
            }
            columns.push_back(random.pick(seen.at(context)));
        }
        TileGrid tiles(count, rows);
        tiles.area().forEach([&](Cell cell) { tiles[cell] = columns[cell.x][cell.y]; });
        return tiles;
    };
}

/// Wave function collapse with overlapping patterns of 2 by 2 tiles, each in the rows in which the examples have it.
class Collapser {
public:
    explicit Collapser(std::span<const TileGrid> examples) : rows_(examples.front().height() - 1) {
        for (const TileGrid& example : examples) {
            Area{0, 0, example.width() - 1, example.height() - 1}.forEach([&](Cell cell) {
                ++rows_[cell.y][{example[cell], example[cell + Cell{1, 0}], example[cell + Cell{0, 1}],
                                 example[cell + Cell{1, 1}]}];
            });
        }
    }

    TileGrid operator()(int columns, Random& random) const {
        const Area area{0, 0, columns - 1, static_cast<int>(rows_.size())};
        Wave wave;
        while (!collapse(wave, area, random)) {
        }
        TileGrid tiles(columns, area.height + 1);
        tiles.area().forEach([&](Cell cell) {
            const Cell own{std::min(cell.x, area.width - 1), std::min(cell.y, area.height - 1)};
            tiles[cell] = wave[own].front().first[(cell.x - own.x) + (2 * (cell.y - own.y))];
        });
        return tiles;
    }

private:
    using Pattern = std::array<Tile, 4>;
    using Choices = std::vector<std::pair<Pattern, double>>;
    using Wave = std::map<Cell, Choices>;

    static std::pair<Tile, Tile> edgeOf(const Pattern& pattern, Cell side) {
        return side.x != 0 ? std::pair(pattern[side.x > 0 ? 1 : 0], pattern[side.x > 0 ? 3 : 2])
                           : std::pair(pattern[side.y > 0 ? 2 : 0], pattern[side.y > 0 ? 3 : 1]);
    }

    /// Returns false at a contradiction.
    static bool propagate(Wave& wave, std::vector<Cell> changed) {
        while (!changed.empty()) {
            const Cell cell = changed.back();
            changed.pop_back();
            for (const Cell side : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                const auto isUnmatched = [&](const auto& theirs) {
                    return !std::ranges::contains(wave[cell], edgeOf(theirs.first, Cell{} - side),
                                                  [&](const auto& own) { return edgeOf(own.first, side); });
                };
                if (wave.contains(cell + side) && std::erase_if(wave[cell + side], isUnmatched) > 0) {
                    changed.push_back(cell + side);
                }
            }
            if (wave[cell].empty()) {
                return false;
            }
        }
        return true;
    }

    bool collapse(Wave& wave, Area area, Random& random) const {
        std::vector<Cell> open;
        area.forEach(
            [&](Cell cell) { wave[open.emplace_back(cell)].assign(rows_[cell.y].begin(), rows_[cell.y].end()); });
        random.shuffle(open);
        for (std::vector<Cell> changed = open; propagate(wave, changed);) {
            std::erase_if(open, [&](Cell cell) { return wave[cell].size() == 1; });
            if (open.empty()) {
                return true;
            }
            changed = {std::ranges::min(open, {}, [&](Cell cell) { return wave[cell].size(); })};
            Choices& choices = wave[changed.front()];
            std::vector<double> weights;
            std::ranges::copy(choices | std::views::values, std::back_inserter(weights));
            choices = Choices{choices[random.weighted(weights)]};
        }
        return false;
    }

    std::vector<std::map<Pattern, double>> rows_;
};

/// The Games pane's model of shapes, their offsets and their counts, with a node for each kind of tile.
Sampler learnShapes(std::span<const TileGrid> examples) {
    const auto game = std::make_shared<games::GameGraph>();
    game->screenRows = examples.front().height();
    Tiles kinds;
    std::vector<games::Chunk> chunks;
    for (const TileGrid& example : examples) {
        games::GameLevel level{example.width(), example.height()};
        example.area().forEach([&](Cell cell) {
            const Tile tile = example[cell];
            if (tile != Tile::Air && !std::ranges::contains(kinds, tile)) {
                kinds.push_back(tile);
                game->nodes.push_back(
                    {standardGame()->kind(tile).key,
                     isSolid(tile) ? games::Role::Ground : (isEnemy(tile) ? games::Role::Enemy : games::Role::Pickup)});
            }
            if (tile != Tile::Air) {
                level.placements.push_back(
                    {static_cast<games::NodeId>(std::ranges::find(kinds, tile) - kinds.begin()), {cell.x, cell.y}});
            }
        });
        const auto before = static_cast<int>(chunks.size());
        for (games::Chunk& chunk : chunksOf(*game, level)) {
            chunk.leftNeighbour += chunk.leftNeighbour < 0 ? 0 : before;
            chunks.push_back(std::move(chunk));
        }
    }
    learnLevelModel(*game, chunks);
    return [game, kinds, sampler = games::ChunkSampler(*game)](int columns, Random& random) {
        TileGrid tiles(columns, game->screenRows);
        for (int x = 0, category = -1; x < columns;) {
            category = sampler.nextCategory(category, random);
            const games::GameLevel chunk = sampler.sample(category, random);
            for (const auto& [node, cell] : chunk.placements) {
                tiles.set({x + cell.column, cell.row}, kinds[node]);
            }
            x += chunk.columns;
        }
        return tiles;
    };
}

constexpr auto kBaselines = std::to_array<Baseline>({
    {"Tile Markov chain", learnTileChain},
    {"Column trigrams", learnColumnChain},
    {"Wave function collapse", [](std::span<const TileGrid> examples) -> Sampler { return Collapser(examples); }},
    {"G/D/N level model", learnShapes},
});

} // namespace

std::span<const Baseline> baselines() {
    return kBaselines;
}

} // namespace triptych::levels::generate
