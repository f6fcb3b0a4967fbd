#include "core/games/level_model/clustering.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace triptych::games {

Dendrogram::Dendrogram(Eigen::MatrixXf distances) : distances_(std::move(distances)) {
    constexpr float kApart = std::numeric_limits<float>::infinity();
    Eigen::MatrixXf between = distances_;
    between.diagonal().setConstant(kApart);
    std::vector<float> sizes(between.rows(), 1);
    for (int left = static_cast<int>(between.rows()); left > 1; --left) {
        Merge merge;
        merge.distance = between.minCoeff(&merge.absorbed, &merge.kept);
        const float total = sizes[merge.kept] + sizes[merge.absorbed];
        const Eigen::VectorXf mean =
            (sizes[merge.kept] * between.col(merge.kept) + sizes[merge.absorbed] * between.col(merge.absorbed)) / total;
        between.col(merge.kept) = mean;
        between.row(merge.kept) = mean.transpose();
        between.col(merge.absorbed).setConstant(kApart);
        between.row(merge.absorbed).setConstant(kApart);
        sizes[merge.kept] = total;
        merges_.push_back(merge);
    }
}

std::vector<int> Dendrogram::labelsAfter(std::size_t merges) const {
    std::vector<int> labels(distances_.rows());
    std::ranges::iota(labels, 0);
    for (std::size_t i = 0; i < merges; ++i) {
        std::ranges::replace(labels, merges_[i].absorbed, merges_[i].kept);
    }
    std::map<int, int> numbers;
    for (int& label : labels) {
        label = numbers.try_emplace(label, static_cast<int>(numbers.size())).first->second;
    }
    return labels;
}

std::vector<int> Dendrogram::cutAt(float distance) const {
    return labelsAfter(std::ranges::count_if(merges_, [distance](const Merge& m) { return m.distance <= distance; }));
}

float Dendrogram::silhouette(const std::vector<int>& labels, int clusters) const {
    float total = 0;
    for (int item = 0; item < std::ssize(labels); ++item) {
        Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(clusters);
        Eigen::ArrayXf counts = sums;
        for (int other = 0; other < std::ssize(labels); ++other) {
            sums[labels[other]] += distances_(item, other);
            counts[labels[other]] += other == item ? 0 : 1;
        }
        if (counts[labels[item]] == 0) {
            continue;
        }
        Eigen::ArrayXf means = sums / counts;
        const float within = std::exchange(means[labels[item]], std::numeric_limits<float>::max());
        total += (means.minCoeff() - within) / std::max({means.minCoeff(), within, 1e-6F});
    }
    return total;
}

std::vector<int> Dendrogram::bestCut(int fewest, int most) const {
    const auto items = static_cast<int>(distances_.rows());
    std::vector<int> best = labelsAfter(merges_.size());
    float bestScore = std::numeric_limits<float>::lowest();
    for (int clusters = std::max(2, fewest); clusters <= std::min(most, items - 1); ++clusters) {
        std::vector<int> labels = labelsAfter(items - clusters);
        if (const float score = silhouette(labels, clusters); score > bestScore) {
            best = std::move(labels);
            bestScore = score;
        }
    }
    return best;
}

} // namespace triptych::games
