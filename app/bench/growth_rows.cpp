#include "app/bench/groups.h"
#include "app/bench/hand.h"
#include "app/bench/inputs.h"
#include "core/cards/checker/checker.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/set_survey.h"
#include "core/games/learning/vision/film.h"
#include "core/games/learning/vision/video.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/map/roles.h"
#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"
#include "models/rating/rating_model.h"
#include "widgets/games/graph/graph_canvas.h"

#include <fmt/format.h>

namespace triptych::bench {
namespace {

/// Prepares an input of so many times the usual size, and returns the work to do on it.
using Preparation = std::function<std::function<void()>(int times)>;

/// A row of times and one of memory, each with ten times the input as its baseline: the ratio is the growth.
void reportGrowth(const Bench& bench, const std::string& subject, const std::string& work, int runs,
                  const Preparation& prepare) {
    const std::string tenfold = "ten times that input";
    Row time{.name = "growth-" + subject, .work = work, .baselineWork = tenfold};
    Row memory{
        .name = time.name + "-memory", .work = "The memory that this adds", .baselineWork = tenfold, .unit = "MB"};
    for (const int times : {1, 10}) {
        const std::function<void()> job = prepare(times);
        if (times == 1) {
            job(); // Code that runs for the first time is read from disk, and would count as memory.
        }
        for (int run = 0; run < bench.repeats(runs); ++run) {
            const auto timed = [&] { (times == 1 ? time.samples : time.baseline).add(millisecondsFor(job)); };
            (times == 1 ? memory.samples : memory.baseline).add(megabytesFor(timed));
        }
    }
    bench.report(time);
    bench.report(memory);
}

void growLevels(const Bench& bench) {
    using namespace levels;
    const RatingModel model(RatingModel::shippedWeights(), bench.device);
    const auto file = bench.scratch / "level.txt";
    reportGrowth(bench, "levels", "Saving, opening, rating and solving 200 columns", 5, [&](int times) {
        return [&, map = mapFromLevel(levelOfWidth(bench, times * kUsualColumns))] {
            saveMap(map, file);
            const Level level = flatten(openMap(file).map);
            rate(level, model);
            solve(level);
        };
    });
}

void growCards(const Bench& bench) {
    using namespace cards;
    const auto file = bench.scratch / "set.cardset";
    reportGrowth(bench, "cards", "Saving, opening, checking and charting 3000 cards", 1, [&](int times) {
        return [&, written = setOfSize(bench, times * 3000)] {
            writeCardFile(written, file);
            const CardSet set = readCardFile(file, written.schema).set;
            for (const Card& card : set.cards) {
                findProblems(*set.schema, card.front());
            }
            tallySet(set);
        };
    });
}

void growVideo(const Bench& bench) {
    using namespace games;
    const SpriteSet sprites(readSprites(spritesOf(bench)));
    const auto file = bench.scratch / "clip.mkv";
    const int usual = bench.isQuick ? 10 : 200;
    reportGrowth(bench, "video", fmt::format("Decoding and detecting {} frames", usual), 1, [&](int times) {
        const std::vector<Picture> frames = sampleFrames(videoOf(bench), usual, 1, {});
        VideoWriter writer(file, frames.front().width, frames.front().height, 60);
        for (int frame = 0; frame < times * usual; ++frame) {
            writer.write(frames[frame % frames.size()]);
        }
        writer.finish();
        return [&] { watch(file, sprites, {}, {}); };
    });
}

void growGraphs(const Bench& bench) {
    using namespace games;
    const auto file = bench.scratch / "crowd.game";
    const std::string work = "Saving, opening, laying out and drawing 300 nodes and 20000 edges";
    reportGrowth(bench, "graphs", work, 1, [&](int times) {
        return [&, game = Game::from(crowdedGraph(times * kCrowdNodes, times * kCrowdEdges, bench.seed))] {
            saveGame(file, game);
            GraphCanvas canvas;
            canvas.setGame(loadGame(file), true);
            present(canvas);
        };
    });
}

} // namespace

void benchGrowth(const Bench& bench) {
    growLevels(bench);
    growCards(bench);
    growVideo(bench);
    growGraphs(bench);
}

} // namespace triptych::bench
