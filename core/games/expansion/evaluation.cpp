#include "core/games/expansion/evaluation.h"

#include "core/common/mapped.h"
#include "core/games/expansion/expand.h"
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
              std::uint64_t firstSeed, const Job& job) {
    const Half withheld = given == Half::Levels ? Half::Rules : Half::Levels;
    std::array<std::vector<double>, 6> samples;
    for (int seed = 0; seed < seeds; ++seed) {
        Random random(firstSeed + seed);
        const std::clock_t start = std::clock();
        const GameGraph result = reconstruct(method, sources, goal, given, random, job);
        const double milliseconds = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        const std::array<double, 6> values{graphDistance(goal, result, given),
                                           graphDistance(goal, result, withheld),
                                           graphDistance(result, goal, withheld),
                                           1.0 * result.nodeCount(),
                                           1.0 * result.edgeCount(),
                                           milliseconds};
        for (std::size_t i = 0; i < values.size(); ++i) {
            samples.at(i).push_back(values.at(i));
        }
    }
    return {goal.name,
            given,
            method,
            spreadOf(samples[0]),
            spreadOf(samples[1]),
            spreadOf(samples[2]),
            spreadOf(samples[3]),
            spreadOf(samples[4]),
            spreadOf(samples[5])};
}

} // namespace

std::string_view methodName(Method method) {
    static constexpr std::array<std::string_view, kMethods.size()> kNames{"Expansion", "Blend", "KNN", "GA"};
    return kNames.at(std::to_underlying(method));
}

GameGraph reconstruct(Method method, const std::vector<SharedGraph>& sources, const GameGraph& goal, Half given,
                      Random& random, const Job& job) {
    const GameGraph visible = edgesAlone(goal, given);
    if (method == Method::Genetic) {
        return evolve(sources, visible, given, random, job);
    }
    if (method == Method::Knn) {
        return *std::ranges::min(sources, {},
                                 [&](const SharedGraph& source) { return graphDistance(visible, *source, given); });
    }
    const SearchOptions options{.wholeParts = method == Method::Blend, .respectRoles = false};
    MatchHeuristic heuristic(visible, given);
    const auto path = climb(mapOnto(visible, given, sources, options, random), heuristic, options, random, job);
    return Realiser(path.back().blend).graph();
}

std::vector<Score> evaluateMethods(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                   const Job& job) {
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
                scores.push_back(scoreOf(method, sources, *goal, given, seeds, firstSeed, job.part(done, done)));
            }
        }
    }
    return scores;
}

std::vector<Playability> evaluatePlayability(std::span<const SharedGraph> games, int seeds, std::uint64_t firstSeed,
                                             const Job& job) {
    std::vector<Playability> stages{{"first mapping"}, {"unfiltered search"}, {"filtered search"}};
    const auto total = static_cast<double>(games.size() * (games.size() - 1) * seeds) / 2;
    const auto judge = [&](Playability& stage, const Blend& blend, std::uint64_t seed) {
        const GameGraph game = Realiser(blend).graph();
        const std::uint64_t fresh = seed + 1; // the filter samples from 0
        const bool isFirstPlayable = sampleLevel(game, fresh, job, 1).playable;
        ++stage.blends;
        stage.firstLevel += isFirstPlayable ? 1 : 0;
        stage.anyLevel += isFirstPlayable || sampleLevel(game, fresh, job).playable ? 1 : 0;
    };
    for (std::size_t first = 0; first < games.size(); ++first) {
        for (const SharedGraph& second : games.subspan(first + 1)) {
            for (std::uint64_t seed = firstSeed; seed < firstSeed + seeds; ++seed) {
                const Job part = job.part(stages[0].blends / total, (stages[0].blends + 1) / total);
                ExpansionRequest request{.sources = {games[first], second}, .seed = seed};
                judge(stages[2], expand(request, part.part(0, 0.7)).path.back().blend, seed);
                request.taste.playability = 0;
                const Expansion unfiltered = expand(request, part.part(0.7, 1));
                judge(stages[0], unfiltered.path.front().blend, seed);
                judge(stages[1], unfiltered.path.back().blend, seed);
            }
        }
    }
    return stages;
}

} // namespace triptych::games
