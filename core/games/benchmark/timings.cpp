#include "core/games/benchmark/timings.h"

#include "core/games/expansion/matching.h"
#include "core/games/rules/statistics.h"
#include "core/games/vision/film.h"
#include "core/games/vision/opencv_bridge.h"

#include <opencv2/imgproc.hpp>

#include <ctime>

namespace triptych::games {
namespace {

cv::Mat greyOf(Picture picture) {
    cv::Mat grey;
    cv::cvtColor(viewOf(picture), grey, cv::COLOR_BGRA2GRAY);
    return grey;
}

} // namespace

Timing timeEach(int runs, const std::function<void(int run)>& work) {
    std::vector<float> times;
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        work(run);
        times.push_back(1000 * static_cast<float>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return {quantile(times, 0.5F), quantile(times, 0.95F)};
}

Race raceDetection(const std::filesystem::path& video, const SpriteSet& sprites, const Job& job) {
    constexpr int kFrames = 40;
    constexpr int kBaselineFrames = 3;
    std::vector<Picture> frames = sampleFrames(video, kFrames, 10, job);
    const Calibration calibration = calibrate(std::span(frames).last(1), sprites, 0, job);
    for (Picture& frame : frames) {
        frame = calibration.framing.apply(frame);
    }
    const auto count = static_cast<int>(frames.size());
    Detector detector(sprites, calibration.tolerant);
    const auto matchEachSprite = [&](int frame) {
        const cv::Mat screen = greyOf(frames[frame]);
        cv::Mat scores;
        for (const Sprite& sprite : sprites.sprites) {
            if (sprite.picture.width <= screen.cols && sprite.picture.height <= screen.rows) {
                cv::matchTemplate(screen, greyOf(sprite.picture), scores, cv::TM_CCOEFF_NORMED);
            }
        }
    };
    return {timeEach(count, [&](int frame) { detector.detect(frames[frame]); }),
            timeEach(std::min(count, kBaselineFrames), matchEachSprite)};
}

Race raceExpansion(const std::vector<SharedGraph>& sources, const GameGraph& goal, const Job& job) {
    const GameGraph levels = halfOf(goal, Half::Levels);
    const auto search = [&](Heuristic&& heuristic, int seed) {
        Random random(seed);
        climb(mapOnto(levels, Half::Levels, sources, kMatchingOptions, random), heuristic, kMatchingOptions, random,
              job);
    };
    constexpr int kSeeds = 3;
    return {timeEach(kSeeds, [&](int seed) { search(MatchHeuristic(levels, Half::Levels), seed); }),
            timeEach(kSeeds, [&](int seed) { search(WholeDistance(levels), seed); })};
}

float WholeDistance::consider(const Blend& blend, NodeId /*changed*/) {
    const Realiser realiser(blend);
    GameGraph game;
    for (NodeId id = 0; id < std::ssize(blend.nodes); ++id) {
        game.nodes.push_back(realiser.edgesOf(id));
    }
    return graphDistance(*goal_, game, Half::Levels);
}

GameGraph crowdedGraph(const GameGraph& game, int nodes, int edges) {
    GameGraph crowd{.name = "Crowd", .backdrop = game.backdrop};
    for (int id = 0; id < nodes; ++id) {
        const Node& model = game.nodes[id % game.nodeCount()];
        crowd.nodes.push_back({model.name, model.role, model.picture});
    }
    Random random;
    for (int edge = 0; edge < edges; ++edge) {
        crowd.nodes[random.below(nodes)].offsets.push_back({.to = static_cast<NodeId>(random.below(nodes))});
    }
    return crowd;
}

} // namespace triptych::games
