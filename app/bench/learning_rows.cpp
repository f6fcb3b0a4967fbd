#include "app/bench/groups.h"
#include "app/bench/inputs.h"
#include "core/games/learning/learn.h"
#include "core/games/learning/lesson.h"
#include "core/games/learning/vision/doubts.h"
#include "core/games/learning/vision/opencv_bridge.h"
#include "core/games/learning/vision/video.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include <optional>

namespace triptych::bench {
namespace {

using namespace games;

constexpr int kFramesPerSecond = 30;

/// The clip as a screen recorder would give it: smoothed, between borders, in H.264. A short clip is repeated.
std::filesystem::path record(const Bench& bench, cv::Size screen, int seconds) {
    const std::filesystem::path file = bench.scratch / fmt::format("{}p-{}s.mp4", screen.height, seconds);
    cv::VideoWriter writer(file.string(), cv::CAP_FFMPEG, cv::VideoWriter::fourcc('a', 'v', 'c', '1'), kFramesPerSecond,
                           screen);
    if (!writer.isOpened()) {
        throw Error(Place{file}, "this build of OpenCV cannot write H.264");
    }
    std::optional<VideoReader> reader;
    cv::Mat3b canvas = cv::Mat3b::zeros(screen);
    cv::Mat3b colours;
    Picture frame;
    for (int written = 0, begun = 0; written < seconds * kFramesPerSecond; ++written) {
        while (!reader || reader->time() + 0.002 < 1.0 * (written - begun) / kFramesPerSecond) {
            if (!reader || !reader->read(frame)) {
                reader.emplace(videoOf(bench)).read(frame);
                begun = written;
            }
        }
        const double scale = 0.96 * std::min(1.0 * screen.width / frame.width, 1.0 * screen.height / frame.height);
        const cv::Size size(static_cast<int>(scale * frame.width), static_cast<int>(scale * frame.height));
        cv::cvtColor(viewOf(frame), colours, cv::COLOR_BGRA2BGR);
        cv::resize(colours, canvas(cv::Rect(cv::Point(screen - size) / 2, size)), size);
        writer.write(canvas);
    }
    return file;
}

struct Cost {
    double milliseconds = 0;
    double megabytes = 0;
    Json details;
};

Cost costOfLearning(const Bench& bench, const std::filesystem::path& video) {
    const Lesson lesson{{video}};
    Cost cost;
    cost.megabytes = megabytesFor([&] {
        cost.milliseconds = millisecondsFor([&] {
            const Footage footage = review(view(lesson, {}), lesson, {});
            cost.details = {{"player_seen", playerShare(footage)},
                            {"rules", learnGame(footage, "Game", bench.seed, {}).graph.ruleCount()}};
        });
    });
    return cost;
}

} // namespace

void benchLearning(const Bench& bench) {
    const int seconds = bench.isQuick ? 4 : 60;
    const cv::Size small(640, 360);
    const cv::Size large = bench.isQuick ? small : cv::Size(1920, 1080);
    const Cost whole = costOfLearning(bench, record(bench, large, seconds));
    bench.report(
        {.name = "learning",
         .work = fmt::format("Learning from {} s of {}p H.264, with no sprites and no log", seconds, large.height),
         .samples = {{whole.milliseconds}},
         .baselineWork = "playing it",
         .baseline = {{1000.0 * seconds}},
         .targets = {{Figure::Worst, 120'000}},
         .details = whole.details});
    bench.report({.name = "learning-memory",
                  .work = "The memory that this takes",
                  .samples = {{whole.megabytes}},
                  .targets = {{Figure::Worst, 2000}},
                  .unit = "MB"});
    const auto megabytesAt = [&](int length) { return costOfLearning(bench, record(bench, small, length)).megabytes; };
    const int longer = bench.isQuick ? seconds : 4 * seconds;
    bench.report({.name = "learning-memory-long",
                  .work = fmt::format("The memory for {} s of {}p", longer, small.height),
                  .samples = {{bench.isQuick ? whole.megabytes : megabytesAt(longer)}},
                  .baselineWork = fmt::format("for {} s", seconds),
                  .baseline = {{bench.isQuick ? whole.megabytes : megabytesAt(seconds)}},
                  .unit = "MB"});
}

} // namespace triptych::bench
