#include "models/cards/byte_matrix.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <hwy/targets.h>

using namespace triptych;
using cards::ByteMatrix;

TEST_CASE("An 8-bit matrix is near the exact one") {
    const auto [rows, columns, inputs] = GENERATE(table<int, int, int>({{1, 1, 1}, {37, 27, 7}, {64, 4096, 2}}));
    // All of one sign and nearly one size, which is what would overflow a sum.
    const Eigen::MatrixXf weights = 1 + (0.01F * Eigen::ArrayXXf::Random(rows, columns));
    const Eigen::MatrixXf values = -3 + (0.01F * Eigen::ArrayXXf::Random(columns, inputs));
    const Eigen::VectorXf bias = Eigen::VectorXf::Random(rows);
    const ByteMatrix matrix(weights, bias);
    CHECK(matrix(values).isApprox((weights * values).colwise() + bias, 0.003F));
    CHECK(matrix(Eigen::MatrixXf::Zero(columns, 1)) == bias);
}

TEST_CASE("An 8-bit matrix gives the same bits with every instruction set of this processor") {
    const Eigen::MatrixXf weights = Eigen::MatrixXf::Random(37, 91);
    const Eigen::MatrixXf values = Eigen::MatrixXf::Random(91, GENERATE(1, 2, 3, 4, 5, 11));
    const ByteMatrix matrix(weights, Eigen::VectorXf::Zero(37));
    const Eigen::MatrixXf best = matrix(values);
    CHECK(best.isApprox(weights * values, 0.01F));
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        INFO(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        CHECK(matrix(values) == best);
    }
    hwy::SetSupportedTargetsForTest(0);
}
