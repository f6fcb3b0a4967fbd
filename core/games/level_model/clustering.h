#pragma once

#include <Eigen/Core>

#include <vector>

namespace triptych::games {

/// Average-linkage agglomerative clustering of the items behind a distance matrix.
class Dendrogram {
public:
    explicit Dendrogram(Eigen::MatrixXf distances);

    /// Each item's cluster, numbered from 0 in order of first appearance, when no clusters further apart than
    /// `distance` are merged.
    [[nodiscard]] std::vector<int> cutAt(float distance) const;
    /// The same, for the number of clusters from `fewest` to `most` that has the best mean silhouette.
    [[nodiscard]] std::vector<int> bestCut(int fewest, int most) const;

private:
    struct Merge {
        int kept = 0;
        int absorbed = 0;
        float distance = 0;
    };
    [[nodiscard]] std::vector<int> labelsAfter(std::size_t merges) const;
    [[nodiscard]] float silhouette(const std::vector<int>& labels, int clusters) const;

    Eigen::MatrixXf distances_;
    std::vector<Merge> merges_;
};

} // namespace triptych::games
