#pragma once

#include <Eigen/Core>

#include <cstdint>
#include <vector>

namespace triptych::cards {

/// A linear layer with 8-bit weights. One step of decoding reads every weight once, so their size is its speed.
/// Products are summed as integers, so every processor gives the same result.
class ByteMatrix {
public:
    static constexpr Eigen::Index kPanelRows = 32;

    ByteMatrix() = default;
    /// `weights` has a row for each output.
    ByteMatrix(const Eigen::MatrixXf& weights, Eigen::VectorXf bias);

    /// weights × inputs + bias, with a column for each input.
    Eigen::MatrixXf operator()(const Eigen::MatrixXf& inputs) const;

private:
    /// Within a panel, each pair of columns is stored together, row by row.
    std::vector<std::int8_t> panels_;
    Eigen::Index columnPairs_ = 0;
    Eigen::VectorXf scales_;
    Eigen::VectorXf bias_;
};

} // namespace triptych::cards
