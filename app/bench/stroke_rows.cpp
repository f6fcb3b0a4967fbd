#include "app/bench/groups.h"
#include "app/bench/hand.h"
#include "app/bench/inputs.h"
#include "app/main_window.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"
#include "core/levels/rating/remembering_rater.h"
#include "models/rating/rating_model.h"
#include "widgets/levels/level_pane.h"

#include <fmt/format.h>

namespace triptych::bench {
namespace {

using namespace levels;
using namespace std::chrono_literals;

constexpr int kStrokes = 100;

/// A different cell for each stroke, in the sky of the first screen, so that each makes windows never rated before.
Cell cellFor(int stroke) {
    return {2 + (stroke % 25), stroke / 25};
}

/// Paints in the real window. Returns the 95th percentile of the time to new ratings.
double paintInWindow(const Bench& bench, int columns, double target) {
    MainWindow window(studioPanes(bench.device));
    auto& pane = window.showPane<LevelPane>();
    pane.openLevel(levelOfWidth(bench, columns), "Bench");
    present(window);
    auto& canvas = *pane.findChild<LevelCanvas*>();
    respond([] {}, [&] { return pane.analysis().rating && pane.analysis().simulation; });

    Row ratings{.name = fmt::format("stroke-{}", columns),
                .work = fmt::format("Stroke to new ratings on screen, {} columns", columns),
                .targets = {{Figure::P95, target}}};
    Row blocks{.name = fmt::format("block-painting-{}", columns),
               .work = "Longest block of the UI thread, in each of those strokes",
               .targets = {{Figure::Worst, 8}}};
    for (int stroke = 0; stroke < bench.repeats(kStrokes); ++stroke) {
        const auto mouse = [&](QEvent::Type type) {
            return [&, type] { sendMouse(*canvas.viewport(), type, canvas.centreOf(cellFor(stroke))); };
        };
        const Response press =
            respond(mouse(QEvent::MouseButtonPress), [&] { return pane.analysis().rating.has_value(); });
        const Response release = respond(mouse(QEvent::MouseButtonRelease));
        // Now and then the hand rests long enough for the simulated player to start.
        const double resting = pause(stroke % 10 == 9 ? 200ms : 20ms);
        ratings.samples.add(press.elapsedMs);
        blocks.samples.add(std::max({press.longestBlockMs, release.longestBlockMs, resting}));
    }
    ratings.details = {{"strokes_that_painted", pane.document().undoStack().count()}};
    bench.report(ratings);
    bench.report(blocks);
    return ratings.samples.p95();
}

void rateAfterStrokes(const Bench& bench, int columns) {
    const RatingModel model(RatingModel::shippedWeights(), bench.device);
    const RememberingRater remembering(model);
    Map map = mapFromLevel(levelOfWidth(bench, columns));
    const TileId ground = *tileFor(map, map.layers.front(), Tile::Ground);
    rate(flatten(map), remembering);
    Row row{.name = fmt::format("rating-{}", columns),
            .work = "The rating alone, after each of those strokes",
            .baselineWork = "rating the whole level anew"};
    for (int stroke = 0; stroke < bench.repeats(kStrokes); ++stroke) {
        paint(map, 0, cellFor(stroke), ground);
        row.samples.add(millisecondsFor([&] { rate(flatten(map), remembering); }));
        row.baseline.add(millisecondsFor([&] { rate(flatten(map), model); }));
    }
    bench.report(row);
}

} // namespace

void benchStrokes(const Bench& bench) {
    const double usual = paintInWindow(bench, kUsualColumns, 16);
    rateAfterStrokes(bench, kUsualColumns);
    paintInWindow(bench, 10 * kUsualColumns, 2 * usual);
    rateAfterStrokes(bench, 10 * kUsualColumns);
}

} // namespace triptych::bench
