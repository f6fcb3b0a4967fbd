#include "core/levels/evaluation/rater_checks.h"

#include "core/levels/formats/map_file.h"
#include "core/levels/rating/assessment.h"
#include "core/levels/rating/harder_pairs.h"
#include "core/levels/rating/rating.h"
#include "core/levels/solver/solver.h"
#include "core/levels/suggest/suggestions.h"

#include <fmt/format.h>

#include <ctime>
#include <map>
#include <ranges>

namespace triptych::levels {
namespace {

constexpr std::size_t kWorstListed = 5;
constexpr int kTrialsPerOtherLevel = 3;

float difficultyOf(const Level& level, const LevelRater& rater) {
    return rate(level, rater).overall[Aspect::Difficulty].value;
}

std::optional<Level> withEnemyOnPath(Level level, Random& random) {
    std::vector<Cell> places;
    for (const Position feet : solve(level, Thoroughness::Quick).path) {
        // Where the path is in the air, the enemy goes on the floor under it.
        Cell cell = cellAt(feet.x, feet.y);
        while (cell.y < level.tiles.height() && !isStandable(level.tiles, cell)) {
            ++cell.y;
        }
        if (level.tiles.at(cell, Tile::Ground) == Tile::Air) {
            places.push_back(cell);
        }
    }
    if (places.empty()) {
        return std::nullopt;
    }
    level.tiles[random.pick(places)] =
        static_cast<Tile>(random.between(std::to_underlying(Tile::Walker), std::to_underlying(Tile::WingedSpiky)));
    return level;
}

/// The level within a larger area, with sky over it and its ground going on downward and to the sides.
Level padded(const Level& level, Area area) {
    Level larger{.tiles = level.tiles.cropped(area)};
    area.forEach([&](Cell cell) {
        const Cell nearest{std::clamp(cell.x, 0, level.tiles.width() - 1), std::min(cell.y, level.tiles.height() - 1)};
        if (level.tiles.at(nearest) == Tile::Ground) {
            larger.tiles[cell - area.corner()] = Tile::Ground;
        }
    });
    return larger;
}

void reportWorst(const Benchmark& benchmark, const std::vector<Assessment>& assessments, const Report& report) {
    for (const Aspect aspect : kAspects) {
        std::map<std::size_t, std::vector<double>> predictions;
        for (std::size_t split = 0; split < assessments.size(); ++split) {
            for (const auto [level, value] :
                 std::views::zip(benchmark.splits()[split].test, assessments[split].predicted(aspect))) {
                predictions[level].push_back(value);
            }
        }
        std::multimap<double, std::size_t, std::greater<>> byError;
        for (const auto& [level, values] : predictions) {
            byError.emplace(std::abs(meanOf(values) - benchmark.ratings(aspect)[level]), level);
        }
        for (const auto [error, level] : byError | std::views::take(kWorstListed)) {
            report({fmt::format("worst predicted {}", keyOf(aspect)),
                    benchmark.levels()[level].name,
                    {{"rated", benchmark.ratings(aspect)[level]}, {"predicted", meanOf(predictions[level])}}});
        }
    }
}

} // namespace

void Behaviour::addTrials(const Level& level, const LevelRater& rater, Random& random) {
    const Scores plain = rate(level, rater).scores();
    if (const auto harder = withEnemyOnPath(level, random)) {
        enemyAdded.push_back(difficultyOf(*harder, rater) - plain[Aspect::Difficulty]);
    }
    if (const auto pair = pairByWideningGap(level, random)) {
        gapWidened.push_back(difficultyOf(pair->harder, rater) - difficultyOf(pair->easier, rater));
    }
    const int width = level.tiles.width();
    const int height = level.tiles.height();
    const int extra = random.between(1, 8);
    for (const Area area : {Area{0, -extra, width, height + extra}, Area{0, 0, width, height + extra},
                            Area{-extra, 0, width + extra, height}, Area{0, 0, width + extra, height}}) {
        const Scores scores = rate(padded(level, area), rater).scores();
        for (const Aspect aspect : kAspects) {
            paddingShift = std::max(paddingShift, std::abs(scores[aspect] - plain[aspect]));
        }
    }
}

double Behaviour::shareAbove(std::span<const double> rises, double least) {
    const auto count = std::ranges::count_if(rises, [least](double rise) { return rise >= least; });
    return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(1, rises.size()));
}

Finding Behaviour::finding(const std::string& subject) const {
    return {"behaviour",
            subject,
            {{"enemy_trials", enemyAdded.size()},
             {"enemy_not_easier", shareAbove(enemyAdded, 0)},
             {"enemy_harder", shareAbove(enemyAdded, kVisibleRise)},
             {"enemy_mean_rise", meanOf(enemyAdded)},
             {"gap_trials", gapWidened.size()},
             {"wider_not_easier", shareAbove(gapWidened, 0)},
             {"wider_harder", shareAbove(gapWidened, kVisibleRise)},
             {"wider_mean_rise", meanOf(gapWidened)},
             {"most_padding_shift", paddingShift}}};
}

void scoreRater(const Benchmark& benchmark, const RaterTrainer& train, std::span<const Level> others,
                const Report& report, const Job& job) {
    std::vector<Assessment> assessments;
    Behaviour onTest;
    Behaviour onOthers;
    Random random;
    for (const Split& split : benchmark.splits()) {
        job.progress(static_cast<double>(assessments.size()) / static_cast<double>(benchmark.splits().size()),
                     "the shipped model");
        const auto rater = train(select(benchmark.levels(), split.train));
        assessments.emplace_back().add(select(benchmark.levels(), split.test), *rater);
        for (const std::size_t level : split.test) {
            onTest.addTrials(benchmark.levels()[level].level, *rater, random);
        }
        for (std::size_t trial = 0; trial < kTrialsPerOtherLevel * others.size(); ++trial) {
            onOthers.addTrials(others[trial % others.size()], *rater, random);
        }
    }
    for (const Aspect aspect : kAspects) {
        Finding finding =
            benchmark.score("shipped", aspect, [&](std::size_t split) { return assessments[split].predicted(aspect); });
        std::vector<double> coverage;
        std::ranges::transform(assessments, std::back_inserter(coverage),
                               [&](const Assessment& each) { return each.coverage(aspect); });
        finding.figures.emplace_back("interval_coverage", meanOf(coverage));
        report(finding);
    }
    report(onTest.finding("test levels"));
    if (!others.empty()) {
        report(onOthers.finding("other levels"));
    }
    reportWorst(benchmark, assessments, report);
}

void scoreSuggestions(const Benchmark& benchmark, const RaterTrainer& train, const Report& report, const Job& job) {
    // A level has room to move if the target lies within the scores that the model gives to rated levels.
    constexpr float kLeastTarget = 2;
    constexpr float kMostTarget = 8;
    const Split& split = benchmark.splits().front();
    const auto rater = train(select(benchmark.levels(), split.train));
    for (const float change : {1.5F, -1.5F}) {
        std::vector<double> hits;
        std::vector<double> seconds;
        for (const RatedLevel& rated : select(benchmark.levels(), split.test)) {
            job.throwIfCancelled();
            const float target = difficultyOf(rated.level, *rater) + change;
            if (target >= kLeastTarget && target <= kMostTarget) {
                const std::clock_t start = std::clock();
                const auto found =
                    suggest(mapFromLevel(rated.level), {.goal = ShiftScore{Aspect::Difficulty, change}}, *rater, job);
                seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
                hits.push_back(!found.empty() &&
                                       std::abs(found.front().rating.overall[Aspect::Difficulty].value - target) <= 0.5F
                                   ? 1
                                   : 0);
            }
        }
        report({"suggestions",
                fmt::format("difficulty {:+}", change),
                {{"levels", hits.size()},
                 {"within_half_a_point", meanOf(hits)},
                 {"median_cpu_s", medianOf(seconds)},
                 {"most_cpu_s", seconds.empty() ? 0 : std::ranges::max(seconds)}}});
    }
}

} // namespace triptych::levels
