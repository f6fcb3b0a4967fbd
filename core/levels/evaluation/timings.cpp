#include "core/levels/evaluation/timings.h"

#include "core/common/random.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"
#include "core/levels/player/simulation.h"
#include "core/levels/rating/rating.h"
#include "core/levels/rating/remembering_rater.h"
#include "core/levels/rating/statistics.h"
#include "core/levels/solver/solver.h"

#include <ctime>
#include <format>

namespace triptych::levels {
namespace {

constexpr int kStrokes = 60;
constexpr int kRuns = 50;
constexpr int kUsualColumns = 200;

double millisecondsFor(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct Times {
    std::vector<double> fast;
    std::vector<double> baseline;

    Finding finding(const std::string& section, const std::string& subject) {
        std::ranges::sort(fast);
        const auto total = [](const std::vector<double>& times) {
            return std::ranges::fold_left(times, 0.0, std::plus());
        };
        return {section,
                subject,
                {{"median_ms", medianOf(fast)},
                 {"p95_ms", fast[fast.size() * 95 / 100]},
                 {"total_ms", total(fast)},
                 {"baseline_median_ms", medianOf(baseline)},
                 {"baseline_total_ms", total(baseline)},
                 {"ratio", total(baseline) / total(fast)}}};
    }
};

/// The level repeated or cut to this width, without its markers.
Level stretched(const Level& level, int columns) {
    Level longer{.tiles = TileGrid(columns, level.tiles.height())};
    longer.tiles.area().forEach([&](Cell cell) {
        const Tile tile = level.tiles[{cell.x % level.tiles.width(), cell.y}];
        longer.tiles[cell] = isMarker(tile) ? Tile::Air : tile;
    });
    return longer;
}

Finding timeStrokes(const Level& level, const LevelRater& rater) {
    Map map = mapFromLevel(level);
    const TileId brick = *tileFor(map, map.layers.front(), Tile::Brick);
    const RememberingRater remembering(rater);
    rate(level, remembering);
    Random random;
    Times times;
    for (int stroke = 0; stroke < kStrokes; ++stroke) {
        times.fast.push_back(millisecondsFor([&] {
            paint(map, 0, {random.between(0, map.width - 1), random.between(map.height / 2, map.height * 3 / 4)},
                  brick);
            rate(flatten(map), remembering);
        }));
        times.baseline.push_back(millisecondsFor([&] { rate(flatten(map), rater); }));
    }
    return times.finding("stroke to new ratings, against rating every window anew",
                         std::format("{} columns", map.width));
}

Finding timeSolver(std::span<const Level> levels) {
    constexpr SearchGrain kPlain{.guided = false, .patience = 20'000};
    Times times;
    int solved = 0;
    int solvedPlainly = 0;
    for (const Level& level : levels) {
        times.fast.push_back(millisecondsFor([&] { solved += solve(level).beatable == Beatable::Yes ? 1 : 0; }));
        if (const auto ends = findEnds(level)) {
            const Course course(level, *ends);
            const RouteGuide guide(course);
            SearchEffort effort;
            times.baseline.push_back(millisecondsFor(
                [&] { solvedPlainly += search(course, guide, kPlain, effort, {}).end == SearchEnd::Won ? 1 : 0; }));
        }
    }
    Finding finding =
        times.finding("solver, against A* with only a distance heuristic", std::format("{} levels", levels.size()));
    finding.figures.insert(finding.figures.end(), {{"solved", solved}, {"baseline_solved", solvedPlainly}});
    return finding;
}

Finding timeSimulation(const Level& level, const PlayerPolicy& player) {
    Times times;
    for (const Skill skill : kSkills) {
        times.fast.push_back(millisecondsFor([&] { std::ignore = simulate(level, player, {skill, kRuns}); }));
        times.baseline.push_back(millisecondsFor([&] {
            for (std::uint64_t run = 0; run < kRuns; ++run) {
                std::ignore = simulate(level, player, {skill, 1, run});
            }
        }));
    }
    return times.finding("50 runs at each skill, against one run at a time",
                         std::format("{} columns", level.tiles.width()));
}

} // namespace

void timeLevelWork(std::span<const Level> levels, const LevelRater& rater, const PlayerPolicy& player,
                   const Report& report) {
    report(timeStrokes(stretched(levels.front(), kUsualColumns), rater));
    report(timeStrokes(stretched(levels.front(), 10 * kUsualColumns), rater));
    report(timeSolver(levels));
    report(timeSimulation(stretched(levels.front(), kUsualColumns), player));
}

} // namespace triptych::levels
