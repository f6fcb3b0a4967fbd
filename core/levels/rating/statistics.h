#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace triptych::levels {

/// How well predictions match ratings, in the three measures of the level-analysis paper.
struct Accuracy {
    double meanError = 0;
    double medianError = 0;
    double rSquared = 0;

    static Accuracy of(std::span<const double> predicted, std::span<const double> actual);
};

/// How often something went one way and the other.
struct HeadCount {
    int yes = 0;
    int no = 0;
};

double meanOf(std::span<const double> values);
double medianOf(std::vector<double> values);

/// Spearman's rank correlation, with tied values given their mean rank.
double spearman(std::span<const double> a, std::span<const double> b);

/// The chance that a level outscores another, where the one is drawn in proportion to its yeses and the other to its
/// noes.
double areaUnderCurve(std::span<const double> scores, std::span<const HeadCount> counts);

/// The indices of a random 80% and of the other 20%.
struct Split {
    std::vector<std::size_t> train;
    std::vector<std::size_t> test;

    static constexpr int kFolds = 5;

    /// The folds of one seed test on different fifths.
    static Split random(std::size_t count, std::uint64_t seed, int fold = 0);
    /// The one split of the rated levels that the simulated player trains on and is tested on.
    static Split forPlayer(std::size_t count) { return random(count, 2016); }
};

template <typename T>
std::vector<T> select(const std::vector<T>& items, const std::vector<std::size_t>& indices) {
    std::vector<T> chosen;
    chosen.reserve(indices.size());
    for (const std::size_t index : indices) {
        chosen.push_back(items[index]);
    }
    return chosen;
}

} // namespace triptych::levels
