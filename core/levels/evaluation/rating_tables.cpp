#include "core/levels/evaluation/rating_tables.h"

#include "core/levels/rating/features.h"
#include "core/levels/rating/windows.h"
#include "core/levels/solver/solver.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <map>

namespace triptych::levels {
namespace {

constexpr std::size_t kFewestLevels = 10;

/// Tables 1 and 2 of Guzdial, Sturtevant and Li (2016), in the order of Aspect.
const std::map<std::string, std::array<Accuracy, 3>> kPublished{
    {"CNN-Map", {{{1.22, 0.96, 0.39}, {1.09, 0.9, 0.16}, {1.13, 0.9, 0.09}}}},
    {"CNN-A*", {{{1.28, 1.05, 0.35}, {1.11, 0.91, 0.14}, {1.15, 0.9, 0.05}}}},
    {"CNN-T", {{{1.3, 1.08, 0.33}, {1.15, 0.95, 0.09}, {1.18, 0.92, 0.04}}}},
    {"CNN-All", {{{0.92, 0.72, 0.64}, {1.04, 0.85, 0.22}, {1.15, 0.89, 0.07}}}},
    {"RF", {{{1.11, 1, 0.42}, {1.21, 1, -0.16}, {1.41, 1, -0.46}}}},
    {"RF-MAP", {{{1.01, 1, 0.57}, {1.06, 1, 0.05}, {1.15, 1, -0.06}}}},
};

template <typename Describe>
Rows describeEach(const std::vector<RatedLevel>& levels, const Describe& describe) {
    Rows rows;
    for (const RatedLevel& rated : levels) {
        const auto values = describe(rated.level);
        rows.emplace_back(values.begin(), values.end());
    }
    return rows;
}

Rows beside(Rows left, const Rows& right, std::size_t most = std::numeric_limits<std::size_t>::max()) {
    for (std::size_t row = 0; row < left.size(); ++row) {
        std::copy_n(right[row].begin(), std::min(most, right[row].size()), std::back_inserter(left[row]));
    }
    return left;
}

struct PaperInputs {
    explicit PaperInputs(const std::vector<RatedLevel>& levels)
        : none(levels.size()),
          maps(describeEach(
              levels,
              [](const Level& level) {
                  std::vector<float> numbers;
                  Area{0, level.tiles.height() - kPaperRows, kPaperColumns, kPaperRows}.forEach([&](Cell cell) {
                      numbers.push_back(isMarker(level.tiles.at(cell)) ? 0.0F
                                                                       : static_cast<float>(level.tiles.at(cell)));
                  });
                  return numbers;
              })),
          search(describeEach(levels,
                              [](const Level& level) {
                                  const Solution solution = solve(level);
                                  return std::array{static_cast<float>(solution.effort.expanded) /
                                                        static_cast<float>(level.tiles.width()),
                                                    static_cast<float>(solution.effort.gapDeaths),
                                                    static_cast<float>(solution.effort.enemyDeaths),
                                                    static_cast<float>(solution.kills)};
                              })),
          traditional(describeEach(
              levels, [](const Level& level) { return traditionalFeatures(Census::of(soleWindowOf(level))); })) {}

    Rows none;
    Rows maps;
    Rows search;
    Rows traditional; ///< Enemies and gaps come first.
};

/// Predicts the test part of every split.
using Regression = std::function<Predictions(const Rows&, const std::vector<double>&, std::span<const Split>)>;

Regression splitBySplit(decltype(&predictByRidge) predict) {
    return [predict](const Rows& rows, const std::vector<double>& targets, std::span<const Split> splits) {
        Predictions predictions;
        for (const Split& split : splits) {
            predictions.bySplit.push_back(predict(rows, targets, split));
        }
        return predictions;
    };
}

struct Method {
    std::string name;
    Regression predict;
    Rows rows;
};

void scoreAll(const Benchmark& benchmark, const std::vector<Method>& methods, const Report& report, const Job& job) {
    const auto fits = static_cast<double>(methods.size() * kAspects.size());
    int done = 0;
    for (const Aspect aspect : kAspects) {
        for (const Method& method : methods) {
            job.progress(done++ / fits, fmt::format("{}, {}", method.name, keyOf(aspect)));
            const auto predictions = method.predict(method.rows, benchmark.ratings(aspect), benchmark.splits());
            Finding finding =
                benchmark.score(method.name, aspect, [&](std::size_t split) { return predictions.bySplit[split]; });
            if (predictions.epochs > 0) {
                finding.figures.emplace_back("best_epoch", predictions.epochs);
            }
            report(finding);
        }
    }
}

} // namespace

Benchmark::Benchmark(const std::vector<RatedLevel>& levels, int splits, std::uint64_t seed) : levels_(&levels) {
    if (levels.size() < kFewestLevels) {
        throw Error(fmt::format("an evaluation needs at least {} rated levels, and there are {}", kFewestLevels,
                                levels.size()));
    }
    for (const RatedLevel& level : levels) {
        for (const Aspect aspect : kAspects) {
            if (!level.ratings[aspect]) {
                throw Error(fmt::format("an evaluation needs all three ratings, and {} has none for {}", level.name,
                                        keyOf(aspect)));
            }
            ratings_[aspect].push_back(*level.ratings[aspect]);
        }
    }
    for (int split = 0; split < splits; ++split) {
        splits_.push_back(Split::random(levels.size(), seed + split));
    }
}

Finding Benchmark::score(const std::string& method, Aspect aspect,
                         const std::function<std::vector<double>(std::size_t)>& predict) const {
    Accuracy mean;
    const auto count = static_cast<double>(splits_.size());
    for (std::size_t split = 0; split < splits_.size(); ++split) {
        const Accuracy one = Accuracy::of(predict(split), select(ratings_[aspect], splits_[split].test));
        mean = {mean.meanError + (one.meanError / count), mean.medianError + (one.medianError / count),
                mean.rSquared + (one.rSquared / count)};
    }
    Finding finding{std::string(keyOf(aspect)),
                    method,
                    {{"mean_error", mean.meanError}, {"median_error", mean.medianError}, {"r2", mean.rSquared}}};
    if (kPublished.contains(method)) {
        const Accuracy paper = kPublished.at(method)[std::to_underlying(aspect)];
        finding.figures.insert(finding.figures.end(), {{"paper_mean_error", paper.meanError},
                                                       {"paper_median_error", paper.medianError},
                                                       {"paper_r2", paper.rSquared}});
    }
    return finding;
}

Rows countedFeatures(const std::vector<RatedLevel>& levels) {
    return describeEach(levels, [](const Level& level) { return featuresOf(Census::of(soleWindowOf(level))); });
}

void scoreBaselines(const Benchmark& benchmark, const Report& report, const Job& job) {
    const PaperInputs inputs(benchmark.levels());
    const Rows all = beside(inputs.search, inputs.traditional);
    scoreAll(benchmark,
             {{"enemy count", splitBySplit(predictByRidge), beside(inputs.none, inputs.traditional, 1)},
              {"ridge", splitBySplit(predictByRidge), countedFeatures(benchmark.levels())},
              {"RF", splitBySplit(predictByForest), all},
              {"RF-MAP", splitBySplit(predictByForest), beside(all, inputs.maps)}},
             report, job);
}

void scorePaperNetworks(const Benchmark& benchmark, const PaperNetwork& network, const Report& report, const Job& job) {
    const PaperInputs inputs(benchmark.levels());
    const Regression predict = std::bind_front(network, std::cref(inputs.maps));
    scoreAll(benchmark,
             {{"CNN-Map", predict, inputs.none},
              {"CNN-A*", predict, inputs.search},
              {"CNN-T", predict, inputs.traditional},
              {"CNN-Six", predict, beside(inputs.search, inputs.traditional, 2)},
              {"CNN-All", predict, beside(inputs.search, inputs.traditional)}},
             report, job);
}

} // namespace triptych::levels
