#include "models/cards/byte_matrix.h"

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace triptych::cards {
namespace {

using Eigen::Index;
using Shorts = Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic>;

constexpr Index kPanelRows = 16;
constexpr Index kPairBytes = 2 * kPanelRows;
constexpr int kLargestByte = 127;
constexpr float kLeastScale = 1e-20F;

/// One panel times some neighbouring inputs.
struct Tile {
    const std::int8_t* panel;
    const std::int16_t* inputs;
    Index columnPairs;
    std::int32_t* sums;
    Index sumStride;
};

void multiplyPortably(const Tile& tile) {
    std::array<std::int32_t, kPairBytes> sums{};
    for (Index pair = 0; pair < tile.columnPairs; ++pair) {
        const std::int8_t* weights = tile.panel + (pair * kPairBytes);
        for (Index at = 0; at < kPairBytes; at += 2) {
            sums[at] += weights[at] * tile.inputs[2 * pair];
            sums[at + 1] += weights[at + 1] * tile.inputs[(2 * pair) + 1];
        }
    }
    for (Index row = 0; row < kPanelRows; ++row) {
        tile.sums[row] = sums[2 * row] + sums[(2 * row) + 1];
    }
}

template <int Inputs>
[[gnu::target("avx2")]] void multiplyByAvx2(const Tile& tile) {
    __m256i sums[Inputs][2] = {};
    const auto* weights = reinterpret_cast<const __m128i*>(tile.panel);
    for (Index pair = 0; pair < tile.columnPairs; ++pair) {
        const __m256i upper = _mm256_cvtepi8_epi16(_mm_loadu_si128(weights++));
        const __m256i lower = _mm256_cvtepi8_epi16(_mm_loadu_si128(weights++));
#pragma GCC unroll 4
        for (int input = 0; input < Inputs; ++input) {
            std::int32_t both = 0;
            std::memcpy(&both, tile.inputs + (2 * ((input * tile.columnPairs) + pair)), sizeof both);
            sums[input][0] = _mm256_add_epi32(sums[input][0], _mm256_madd_epi16(upper, _mm256_set1_epi32(both)));
            sums[input][1] = _mm256_add_epi32(sums[input][1], _mm256_madd_epi16(lower, _mm256_set1_epi32(both)));
        }
    }
#pragma GCC unroll 4
    for (int input = 0; input < Inputs; ++input) {
        auto* out = reinterpret_cast<__m256i*>(tile.sums + (input * tile.sumStride));
        _mm256_storeu_si256(out, sums[input][0]);
        _mm256_storeu_si256(out + 1, sums[input][1]);
    }
}

constexpr std::array kAvx2Kernels{multiplyByAvx2<1>, multiplyByAvx2<2>, multiplyByAvx2<3>, multiplyByAvx2<4>};

Index paddedRows(Index rows) {
    return (rows + kPanelRows - 1) / kPanelRows * kPanelRows;
}

} // namespace

ByteMatrix::Instructions ByteMatrix::available() {
    return __builtin_cpu_supports("avx2") ? Instructions::Avx2 : Instructions::Portable;
}

ByteMatrix::ByteMatrix(const Eigen::MatrixXf& weights, Eigen::VectorXf bias)
    : columnPairs_((weights.cols() + 1) / 2),
      scales_(weights.cwiseAbs().rowwise().maxCoeff().cwiseMax(kLeastScale) / kLargestByte), bias_(std::move(bias)) {
    panels_.resize(paddedRows(weights.rows()) * 2 * columnPairs_);
    for (Index column = 0; column < weights.cols(); ++column) {
        const Eigen::ArrayXf bytes = (weights.col(column).array() / scales_.array()).rint();
        for (Index row = 0; row < weights.rows(); ++row) {
            const Index pair = (row / kPanelRows * columnPairs_) + (column / 2);
            panels_[(pair * kPairBytes) + (row % kPanelRows * 2) + (column % 2)] = static_cast<std::int8_t>(bytes[row]);
        }
    }
}

Eigen::MatrixXf ByteMatrix::operator()(const Eigen::MatrixXf& inputs, Instructions instructions) const {
    // Inputs get as many of their 16 bits as cannot overflow a sum.
    const Index largestInput = std::min<Index>(std::numeric_limits<std::int16_t>::max(),
                                               std::numeric_limits<std::int32_t>::max() / kLargestByte / inputs.rows());
    const Eigen::RowVectorXf inputScales =
        inputs.cwiseAbs().colwise().maxCoeff().cwiseMax(kLeastScale) / static_cast<float>(largestInput - 1);
    Shorts shorts = Shorts::Zero(2 * columnPairs_, inputs.cols());
    for (Index input = 0; input < inputs.cols(); ++input) {
        shorts.col(input).head(inputs.rows()) =
            (inputs.col(input).array() / inputScales[input]).rint().cast<std::int32_t>().cast<std::int16_t>();
    }

    Eigen::MatrixXi sums(paddedRows(bias_.size()), inputs.cols());
    const Index group = instructions == Instructions::Avx2 ? std::ssize(kAvx2Kernels) : 1;
    for (Index row = 0; row < sums.rows(); row += kPanelRows) {
        for (Index first = 0; first < inputs.cols(); first += group) {
            const Tile tile{&panels_[row * 2 * columnPairs_], &shorts(0, first), columnPairs_, &sums(row, first),
                            sums.rows()};
            if (instructions == Instructions::Avx2) {
                kAvx2Kernels[std::min(group, inputs.cols() - first) - 1](tile);
            } else {
                multiplyPortably(tile);
            }
        }
    }

    Eigen::MatrixXf outputs(bias_.size(), inputs.cols());
    for (Index input = 0; input < inputs.cols(); ++input) {
        outputs.col(input) =
            (sums.col(input).head(bias_.size()).cast<float>().cwiseProduct(scales_) * inputScales[input]) + bias_;
    }
    return outputs;
}

} // namespace triptych::cards
