// Highway compiles this file once for each instruction set, and chooses among them at run time.
#include "models/cards/byte_matrix.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

// The sums are arrays of vectors, whose size must be known. The rest have nothing that this code would use.
#define HWY_DISABLED_TARGETS (HWY_ALL_SVE | HWY_RVV | HWY_NEON_BF16 | HWY_SSSE3 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/cards/byte_matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace triptych::cards::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Eigen::Index;
using Shorts = Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic>;

constexpr Index kPanelRows = ByteMatrix::kPanelRows;
constexpr Index kPairBytes = 2 * kPanelRows;

/// One panel times some neighbouring inputs.
struct Tile {
    const std::int8_t* panel;
    const std::int16_t* inputs;
    Index columnPairs;
    std::int32_t* sums;
    Index sumStride;
};

/// Takes as many rows at a time as leave all the sums in registers.
template <int Inputs>
void multiplyTile(const Tile& tile) {
    constexpr hn::CappedTag<std::int32_t, kPanelRows> kSums;
    constexpr hn::Repartition<std::int16_t, decltype(kSums)> kShorts;
    constexpr hn::Rebind<std::int8_t, decltype(kShorts)> kBytes;
    constexpr Index kLanes = hn::MaxLanes(kSums);
    constexpr Index kVectors = std::min<Index>(Inputs <= 2 ? 4 : 2, kPanelRows / kLanes);
    for (Index row = 0; row < kPanelRows; row += kVectors * kLanes) {
        hn::Vec<decltype(kSums)> sums[Inputs][kVectors];
        for (auto& ofInput : sums) {
            for (auto& sum : ofInput) {
                sum = hn::Zero(kSums);
            }
        }
        for (Index pair = 0; pair < tile.columnPairs; ++pair) {
            const std::int8_t* bytes = tile.panel + (pair * kPairBytes) + (2 * row);
            HWY_UNROLL(8)
            for (int input = 0; input < Inputs; ++input) {
                std::int32_t both = 0;
                std::memcpy(&both, tile.inputs + (2 * ((input * tile.columnPairs) + pair)), sizeof both);
                const auto values = hn::BitCast(kShorts, hn::Set(kSums, both));
                HWY_UNROLL(4)
                for (Index part = 0; part < kVectors; ++part) {
                    const auto weights = hn::PromoteTo(kShorts, hn::LoadU(kBytes, bytes + (2 * part * kLanes)));
                    sums[input][part] = hn::Add(sums[input][part], hn::WidenMulPairwiseAdd(kSums, weights, values));
                }
            }
        }
        HWY_UNROLL(8)
        for (int input = 0; input < Inputs; ++input) {
            HWY_UNROLL(4)
            for (Index part = 0; part < kVectors; ++part) {
                hn::StoreU(sums[input][part], kSums, tile.sums + (input * tile.sumStride) + row + (part * kLanes));
            }
        }
    }
}

void roundToShorts(const float* values, Index count, float step, std::int16_t* shorts) {
    constexpr hn::ScalableTag<float> kFloats;
    constexpr hn::Rebind<std::int16_t, decltype(kFloats)> kShorts;
    constexpr Index kLanes = hn::MaxLanes(kFloats);
    Index at = 0;
    for (; at + kLanes <= count; at += kLanes) {
        const auto steps = hn::Div(hn::LoadU(kFloats, values + at), hn::Set(kFloats, step));
        hn::StoreU(hn::DemoteTo(kShorts, hn::NearestInt(steps)), kShorts, shorts + at);
    }
    for (; at < count; ++at) {
        shorts[at] = static_cast<std::int16_t>(std::rint(values[at] / step));
    }
}

Eigen::MatrixXf multiply(const std::int8_t* panels, const Eigen::VectorXf& scales, const Eigen::VectorXf& bias,
                         const Eigen::MatrixXf& inputs, const Eigen::RowVectorXf& inputScales) {
    Shorts shorts = Shorts::Zero(inputs.rows() + (inputs.rows() % 2), inputs.cols());
    for (Index input = 0; input < inputs.cols(); ++input) {
        roundToShorts(&inputs(0, input), inputs.rows(), inputScales[input], &shorts(0, input));
    }

    constexpr std::array kKernels{multiplyTile<1>, multiplyTile<2>, multiplyTile<3>, multiplyTile<4>, multiplyTile<5>};
    // Groups of one size, as a lone input costs the most.
    const Index group =
        hwy::DivCeil(inputs.cols(), hwy::DivCeil(std::max<Index>(1, inputs.cols()), std::ssize(kKernels)));
    const Index rows = bias.size();
    Eigen::MatrixXi sums(hwy::RoundUpTo(rows, kPanelRows), inputs.cols());
    for (Index row = 0; row < rows; row += kPanelRows) {
        for (Index first = 0; first < inputs.cols(); first += group) {
            kKernels[std::min(group, inputs.cols() - first) - 1](
                {panels + (row * shorts.rows()), &shorts(0, first), shorts.rows() / 2, &sums(row, first), sums.rows()});
        }
    }

    Eigen::MatrixXf outputs(rows, inputs.cols());
    for (Index input = 0; input < inputs.cols(); ++input) {
        const float inputScale = inputScales[input];
        for (Index row = 0; row < rows; ++row) {
            outputs(row, input) = (static_cast<float>(sums(row, input)) * scales[row] * inputScale) + bias[row];
        }
    }
    return outputs;
}

} // namespace
} // namespace triptych::cards::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triptych::cards {
namespace {

using Eigen::Index;

HWY_EXPORT(multiply);

constexpr Index kPairBytes = 2 * ByteMatrix::kPanelRows;
constexpr int kLargestByte = 127;
constexpr float kLeastScale = 1e-20F;

} // namespace

ByteMatrix::ByteMatrix(const Eigen::MatrixXf& weights, Eigen::VectorXf bias)
    : columnPairs_((weights.cols() + 1) / 2),
      scales_(weights.cwiseAbs().rowwise().maxCoeff().cwiseMax(kLeastScale) / kLargestByte), bias_(std::move(bias)) {
    panels_.resize(hwy::RoundUpTo(weights.rows(), kPanelRows) * 2 * columnPairs_);
    for (Index column = 0; column < weights.cols(); ++column) {
        const Eigen::ArrayXf bytes = (weights.col(column).array() / scales_.array()).rint();
        for (Index row = 0; row < weights.rows(); ++row) {
            const Index pair = (row / kPanelRows * columnPairs_) + (column / 2);
            panels_[(pair * kPairBytes) + (row % kPanelRows * 2) + (column % 2)] = static_cast<std::int8_t>(bytes[row]);
        }
    }
}

Eigen::MatrixXf ByteMatrix::operator()(const Eigen::MatrixXf& inputs) const {
    // Inputs get as many of their 16 bits as cannot overflow a sum.
    const Index largestInput = std::min<Index>(std::numeric_limits<std::int16_t>::max(),
                                               std::numeric_limits<std::int32_t>::max() / kLargestByte / inputs.rows());
    const Eigen::RowVectorXf inputScales =
        inputs.cwiseAbs().colwise().maxCoeff().cwiseMax(kLeastScale) / static_cast<float>(largestInput - 1);
    return HWY_DYNAMIC_DISPATCH(multiply)(panels_.data(), scales_, bias_, inputs, inputScales);
}

} // namespace triptych::cards
#endif
