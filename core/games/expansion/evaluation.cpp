#include "core/games/expansion/evaluation.h"

#include "core/common/mapped.h"
#include "core/games/expansion/genetic.h"
#include "core/games/expansion/matching.h"
#include "core/games/graph/units.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>
#include <utility>

namespace triptych::games {
namespace {

GameGraph edgesAlone(const GameGraph& goal, Half given) {
    GameGraph bare;
    for (Node& node : halfOf(goal, given).nodes) {
        bare.nodes.push_back({.shapes = std::move(node.shapes),
                              .offsets = std::move(node.offsets),
                              .counts = std::move(node.counts),
                              .rules = std::move(node.rules)});
    }
    return bare;
}

Spread spreadOf(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::reduce(values.begin(), values.end()) / count;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    return {mean, std::sqrt(squares / std::max(1.0, count - 1))};
}

Score scoreOf(Method method, const std::vector<SharedGraph>& sources, const GameGraph& goal, Half given, int seeds,
              std::uint64_t firstSeed, const Job& job, const Variant& variant) {
    constexpr std::array kFigures{&Score::train, &Score::test,  &Score::reverse, &Score::twoSided,
                                  &Score::nodes, &Score::edges, &Score::cpuMs};
    const Half withheld = given == Half::Levels ? Half::Rules : Half::Levels;
    std::vector<std::array<double, kFigures.size()>> runs;
    for (int seed = 0; seed < seeds; ++seed) {
        Random random(firstSeed + seed);
        const std::clock_t start = std::clock();
        const GameGraph result = reconstruct(method, sources, goal, given, random, job, variant);
        const double milliseconds = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        const double test = graphDistance(goal, result, withheld);
        const double reverse = graphDistance(result, goal, withheld);
        runs.push_back({graphDistance(goal, result, given, variant.sides), test, reverse, (test + reverse) / 2,
                        1.0 * result.nodeCount(), 1.0 * result.edgeCount(), milliseconds});
    }
    Score score{goal.name, given, method};
    for (std::size_t i = 0; i < kFigures.size(); ++i) {
        score.*kFigures.at(i) = spreadOf(mapped(runs, [i](const auto& run) { return run.at(i); }));
    }
    return score;
}

} // namespace

std::string_view methodName(Method method) {
    static constexpr std::array<std::string_view, kMethods.size()> kNames{"Expansion", "Blend", "KNN", "GA"};
    return kNames.at(std::to_underlying(method));
}

GameGraph reconstruct(Method method, const std::vector<SharedGraph>& sources, const GameGraph& goal, Half given,
                      Random& random, const Job& job, const Variant& variant) {
    const GameGraph visible = edgesAlone(goal, given);
    if (method == Method::Genetic) {
        return evolve(sources, visible, given, variant.sides, random, job);
    }
    if (method == Method::Knn) {
        return *std::ranges::min(sources, {}, [&](const SharedGraph& source) {
            return graphDistance(visible, *source, given, variant.sides);
        });
    }
    const SearchOptions options{.mostSteps = SearchOptions{}.mostSteps * variant.patience,
                                .patience = variant.patience,
                                .wholeParts = method == Method::Blend,
                                .respectRoles = false};
    MatchHeuristic heuristic(visible, given, variant.sides);
    const auto path = climb(mapOnto(visible, given, sources, options, random), heuristic, options, random, job);
    return Realiser(path.back().blend).graph();
}

std::vector<Score> evaluateMethods(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                   const Job& job, const Variant& variant) {
    const auto standard = mapped(
        games, [](const SharedGraph& game) { return std::make_shared<const GameGraph>(inStandardUnits(*game)); });
    std::vector<Score> scores;
    const auto cells = static_cast<double>(2 * games.size() * kMethods.size());
    for (const Half given : {Half::Levels, Half::Rules}) {
        for (const SharedGraph& goal : standard) {
            std::vector<SharedGraph> sources = standard;
            std::erase(sources, goal);
            for (const Method method : kMethods) {
                const double done = static_cast<double>(scores.size()) / cells;
                scores.push_back(
                    scoreOf(method, sources, *goal, given, seeds, firstSeed, job.part(done, done), variant));
            }
        }
    }
    return scores;
}

} // namespace triptych::games
