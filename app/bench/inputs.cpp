#include "app/bench/inputs.h"

#include "core/cards/formats/card_file.h"
#include "core/cards/games/games.h"
#include "core/common/random.h"
#include "core/games/graph/game_file.h"
#include "core/io/resources.h"
#include "core/levels/formats/rated_levels.h"
#include <triptych/error.h>

namespace triptych::bench {
namespace {

using namespace levels;

/// A level of these columns of another, without its markers.
Level fromColumns(const TileGrid& tiles, const std::vector<int>& columns) {
    Level level{.tiles = TileGrid(static_cast<int>(columns.size()), tiles.height())};
    level.tiles.area().forEach([&](Cell cell) {
        const Tile tile = tiles[{columns[cell.x], cell.y}];
        level.tiles[cell] = isMarker(tile) ? Tile::Air : tile;
    });
    return level;
}

/// Joins pieces at random. Each begins and ends with a column like the first, so that they fit.
Level shuffled(const TileGrid& tiles, Random& random) {
    const auto column = [&](int x) { return tiles.cropped({x, 0, 1, tiles.height()}); };
    std::vector<int> seams;
    for (int x = 0, last = -1; x + 1 < tiles.width(); ++x) {
        if (column(x) == column(0) && column(x + 1) == column(0) && std::exchange(last, x) + 1 != x) {
            seams.push_back(x);
        }
    }
    std::vector<int> columns{0, 0, 0};
    while (std::ssize(columns) < kUsualColumns) {
        const std::size_t piece = random.below(seams.size() - 1);
        columns.append_range(std::views::iota(seams[piece], seams[piece + 1] + 2));
    }
    return fromColumns(tiles, columns);
}

} // namespace

std::vector<Level> sampleLevels(const Bench& bench) {
    if (!bench.levels.empty()) {
        std::vector<Level> given = readLevels({bench.levels});
        return given.empty() ? throw Error({bench.levels}, "there are no levels here") : given;
    }
    const Level example = readLevels({resourcePath("examples/levels/meadow.txt")}).front();
    Random random(bench.seed);
    std::vector<Level> generated(15);
    std::ranges::generate(generated, [&] { return shuffled(example.tiles, random); });
    return generated;
}

Level levelOfWidth(const Bench& bench, int columns) {
    const TileGrid tiles = sampleLevels(bench).front().tiles;
    std::vector<int> repeated(columns);
    std::ranges::generate(repeated, [&, x = 0]() mutable { return x++ % tiles.width(); });
    return fromColumns(tiles, repeated);
}

cards::CardSet setOfSize(const Bench& bench, int count) {
    const auto file = bench.cards.empty() ? resourcePath("examples/cards/lantern-tide.cardset") : bench.cards;
    cards::CardSet set = cards::readCardFile(file, std::make_shared<cards::Schema>(cards::loadSchema("magic"))).set;
    const std::size_t distinct = set.cards.size();
    if (distinct == 0) {
        throw Error({file}, "there are no cards here");
    }
    set.cards.resize(count);
    for (std::size_t index = distinct; index < set.cards.size(); ++index) {
        set.cards[index] = set.cards[index % distinct];
    }
    return set;
}

std::filesystem::path videoOf(const Bench& bench) {
    return bench.video.empty() ? resourcePath("games/sample/platformer.mkv") : bench.video;
}

std::filesystem::path spritesOf(const Bench& bench) {
    return bench.sprites.empty() ? resourcePath("games/sample/platformer.sprites") : bench.sprites;
}

games::GameGraph crowdedGraph(int nodes, int edges, std::uint64_t seed) {
    const games::SharedGraph game = games::loadNamed("seahorse").graph;
    games::GameGraph crowd{.name = "Crowd", .backdrop = game->backdrop};
    for (int id = 0; id < nodes; ++id) {
        const games::Node& model = game->nodes[id % game->nodeCount()];
        const bool isSecondPlayer = model.role == games::Role::Player && id >= game->nodeCount();
        crowd.nodes.push_back({model.name, isSecondPlayer ? games::Role::Creature : model.role, model.picture,
                               model.sink, model.width, model.height});
    }
    Random random(seed);
    for (int edge = 0; edge < edges; ++edge) {
        const auto to = static_cast<games::NodeId>(random.below(nodes));
        crowd.nodes[random.below(nodes)].offsets.push_back({.to = to});
    }
    return crowd;
}

} // namespace triptych::bench
