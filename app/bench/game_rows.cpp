#include "app/bench/groups.h"
#include "app/bench/inputs.h"
#include "core/common/mapped.h"
#include "core/games/expansion/expand.h"
#include "core/games/expansion/matching.h"
#include "core/games/graph/game_file.h"
#include "core/games/graph/units.h"
#include "core/games/learning/vision/film.h"
#include "core/games/learning/vision/opencv_bridge.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

namespace triptych::bench {
namespace {

using namespace games;

cv::Mat greyOf(Picture picture) {
    cv::Mat grey;
    cv::cvtColor(viewOf(picture), grey, cv::COLOR_BGRA2GRAY);
    return grey;
}

/// As the paper's authors ran it.
void matchEachSprite(const Picture& frame, const SpriteSet& sprites) {
    const cv::Mat screen = greyOf(frame);
    cv::Mat scores;
    for (const Sprite& sprite : sprites.sprites) {
        if (sprite.picture.width <= screen.cols && sprite.picture.height <= screen.rows) {
            cv::matchTemplate(screen, greyOf(sprite.picture), scores, cv::TM_CCOEFF_NORMED);
        }
    }
}

} // namespace

void benchDetection(const Bench& bench) {
    const SpriteSet sprites(readSprites(spritesOf(bench)));
    const std::string clip = bench.video.empty() ? "the bundled clip" : bench.video.filename().string();
    Film film;
    const double watching = millisecondsFor([&] { film = watch(videoOf(bench), sprites, {}, {}); });

    std::vector<Picture> frames = sampleFrames(videoOf(bench), bench.repeats(100), 10, {});
    for (Picture& frame : frames) {
        frame = film.calibration.framing.apply(frame);
    }
    Detector detector(sprites, film.calibration.tolerant);
    const auto count = static_cast<int>(frames.size());
    bench.report(
        {.name = "detection",
         .work = fmt::format("Detecting {} sprites in a frame of {}", sprites.size(), clip),
         .samples = timeEach(count, [&](int frame) { detector.detect(frames[frame]); }),
         .baselineWork = "cv::matchTemplate for each sprite",
         .baseline = timeEach((count + 9) / 10, [&](int tenth) { matchEachSprite(frames[10L * tenth], sprites); }),
         .targets = {{Figure::Ratio, 30}}});
    bench.report({.name = "detection-clip",
                  .work = fmt::format("Decoding and detecting all {} frames of it", film.frameCount()),
                  .samples = {{watching}},
                  .baselineWork = "playing it",
                  .baseline = {{1000.0 * film.frameCount() / film.framesPerSecond}},
                  .targets = {{Figure::Ratio, 1}}});
}

void benchExpansion(const Bench& bench) {
    const auto standard = [](const char* name) { return Game::from(inStandardUnits(*loadNamed(name).graph)).graph; };
    const std::vector<SharedGraph> sources{standard("platformer"), standard("mr-rescue")};
    const GameGraph goal = halfOf(*standard("seahorse"), Half::Levels);
    const auto search = [&](Heuristic&& heuristic, int run) {
        Random random(bench.seed + run);
        climb(mapOnto(goal, Half::Levels, sources, kMatchingOptions, random), heuristic, kMatchingOptions, random, {});
    };
    const int runs = bench.repeats(9);
    bench.report({.name = "expansion",
                  .work = "One expansion of two bundled games toward a third",
                  .samples = timeEach(runs, [&](int run) { search(MatchHeuristic(goal, Half::Levels), run); }),
                  .baselineWork = "the whole distance for each neighbour",
                  .baseline = timeEach(runs, [&](int run) { search(WholeDistance(goal, Half::Levels), run); }),
                  .targets = {{Figure::Worst, 1000}, {Figure::Ratio, 10}}});
}

void benchProposals(const Bench& bench) {
    constexpr int kProposals = 4;
    const auto games = mapped(bundledGames(), [](const auto& file) { return loadGame(file).graph; });
    std::vector<std::vector<SharedGraph>> pairs;
    for (std::size_t first = 0; first < games.size(); ++first) {
        for (const SharedGraph& second : std::span(games).subspan(first + 1)) {
            pairs.push_back({games[first], second});
        }
    }
    // One after the other on one thread, as the pane makes them.
    const auto propose = [&](int run) {
        const std::uint64_t firstSeed = bench.seed + kProposals * (run / pairs.size());
        for (int proposal = 0; proposal < kProposals; ++proposal) {
            expand({.sources = pairs[run % pairs.size()], .seed = firstSeed + proposal}, {});
        }
    };
    bench.report({.name = "proposals",
                  .work = "Four proposals from a pair of bundled games, each with a level tried out",
                  .samples = timeEach(bench.repeats(3 * static_cast<int>(pairs.size())), propose),
                  .targets = {{Figure::Worst, 3000}}});
}

} // namespace triptych::bench
