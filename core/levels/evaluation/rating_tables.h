#pragma once

#include "core/common/job.h"
#include "core/levels/evaluation/finding.h"
#include "core/levels/evaluation/regressions.h"
#include "core/levels/formats/rated_levels.h"

namespace triptych::levels {

/// The level-analysis paper's network reads a map of this size, with one integer for each tile.
inline constexpr int kPaperColumns = 56;
inline constexpr int kPaperRows = 16;

struct Predictions {
    std::vector<std::vector<double>> bySplit; ///< For its test part.
    double epochs = 0;                        ///< After how many a network was at its best, on average.
};

/// Trains that network afresh on each split, and predicts its test part. `features` go straight to the last layer.
using PaperNetwork = std::function<Predictions(const Rows& maps, const Rows& features,
                                               const std::vector<double>& targets, std::span<const Split> splits)>;

/// Rated levels with the random splits on which every method is scored.
class Benchmark {
public:
    /// Throws Error if there are too few levels, or one lacks a rating. `levels` must outlive this.
    Benchmark(const std::vector<RatedLevel>& levels, int splits, std::uint64_t seed);

    const std::vector<RatedLevel>& levels() const { return *levels_; }
    const std::vector<Split>& splits() const { return splits_; }
    const std::vector<double>& ratings(Aspect aspect) const { return ratings_[aspect]; }

    /// Mean error, median error and R², each averaged over the splits. `predict` gets the index of a split.
    Finding score(const std::string& method, Aspect aspect,
                  const std::function<std::vector<double>(std::size_t)>& predict) const;

private:
    const std::vector<RatedLevel>* levels_;
    std::vector<Split> splits_;
    PerAspect<std::vector<double>> ratings_;
};

/// The counts that the shipped model reads.
Rows countedFeatures(const std::vector<RatedLevel>& levels);

/// Scores enemy count, ridge regression, RF and RF-MAP, with the paper's figures beside its own methods.
void scoreBaselines(const Benchmark& benchmark, const Report& report, const Job& job = {});
/// The same for CNN-Map, CNN-A*, CNN-T, CNN-All and the six-feature variant.
void scorePaperNetworks(const Benchmark& benchmark, const PaperNetwork& network, const Report& report,
                        const Job& job = {});

} // namespace triptych::levels
