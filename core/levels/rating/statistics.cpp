#include "core/levels/rating/statistics.h"

#include "core/common/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace triptych::levels {
namespace {

std::vector<double> ranksOf(std::span<const double> values) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    std::vector<double> ranks;
    for (const double value : values) {
        const auto [first, last] = std::ranges::equal_range(sorted, value);
        ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin())) / 2);
    }
    return ranks;
}

double covariance(std::span<const double> a, std::span<const double> b) {
    return (std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size())) -
           (meanOf(a) * meanOf(b));
}

} // namespace

double meanOf(std::span<const double> values) {
    return values.empty() ? 0 : std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? 0 : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Accuracy Accuracy::of(std::span<const double> predicted, std::span<const double> actual) {
    std::vector<double> errors;
    double squares = 0;
    for (std::size_t index = 0; index < actual.size(); ++index) {
        errors.push_back(std::abs(predicted[index] - actual[index]));
        squares += errors.back() * errors.back();
    }
    const double spread = actual.empty() ? 0 : covariance(actual, actual) * static_cast<double>(actual.size());
    return {.meanError = meanOf(errors),
            .medianError = medianOf(errors),
            .rSquared = spread > 1e-9 ? 1 - (squares / spread) : 0};
}

double spearman(std::span<const double> a, std::span<const double> b) {
    const std::vector<double> ranksA = ranksOf(a);
    const std::vector<double> ranksB = ranksOf(b);
    const double scale = std::sqrt(covariance(ranksA, ranksA) * covariance(ranksB, ranksB));
    return scale > 1e-9 ? covariance(ranksA, ranksB) / scale : 0;
}

double areaUnderCurve(std::span<const double> scores, std::span<const HeadCount> counts) {
    double ahead = 0;
    double pairs = 0;
    for (std::size_t a = 0; a < scores.size(); ++a) {
        for (std::size_t b = 0; b < scores.size(); ++b) {
            const double weight = 1.0 * counts[a].yes * counts[b].no;
            pairs += weight;
            ahead += scores[a] == scores[b] ? weight / 2 : (scores[a] > scores[b] ? weight : 0);
        }
    }
    return pairs > 0 ? ahead / pairs : 0.5;
}

Split Split::random(std::size_t count, std::uint64_t seed, int fold) {
    std::vector<std::size_t> order(count);
    std::ranges::iota(order, 0);
    Random(seed).shuffle(order);
    Split split;
    for (std::size_t place = 0; place < count; ++place) {
        (std::cmp_equal(place % kFolds, fold) ? split.test : split.train).push_back(order[place]);
    }
    return split;
}

} // namespace triptych::levels
