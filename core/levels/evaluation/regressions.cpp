#include "core/levels/evaluation/regressions.h"

#include <Eigen/Cholesky>
#include <opencv2/ml.hpp>

#include <algorithm>

namespace triptych::levels {
namespace {

constexpr int kTrees = 100;
constexpr int kTreeDepth = 12;
constexpr int kLeastSamplesToSplit = 20;

Eigen::MatrixXd matrixOf(const Rows& rows, const std::vector<std::size_t>& chosen) {
    Eigen::MatrixXd matrix(chosen.size(), rows.front().size());
    for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
        for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
            matrix(row, column) = rows[chosen[row]][column];
        }
    }
    return matrix;
}

/// The chosen rows, without the columns that never vary in training: a tree would waste its choices on those.
cv::Mat1f samplesOf(const Rows& rows, const std::vector<std::size_t>& chosen, const Split& split) {
    cv::Mat1f columns;
    for (std::size_t column = 0; column < rows.front().size(); ++column) {
        const auto valueAt = [&](std::size_t row) { return rows[row][column]; };
        if (const auto [least, most] = std::ranges::minmax(split.train, {}, valueAt); valueAt(least) < valueAt(most)) {
            cv::Mat1f values(1, static_cast<int>(chosen.size()));
            std::ranges::transform(chosen, values[0], valueAt);
            columns.push_back(values);
        }
    }
    return columns.empty() ? cv::Mat1f(static_cast<int>(chosen.size()), 1, 0.0F) : cv::Mat1f(columns.t());
}

} // namespace

std::vector<double> predictByRidge(const Rows& rows, const std::vector<double>& targets, const Split& split) {
    Eigen::MatrixXd x = matrixOf(rows, split.train);
    const Eigen::RowVectorXd means = x.colwise().mean();
    x.rowwise() -= means;
    const Eigen::VectorXd scales = (x.colwise().norm() / std::sqrt(x.rows())).cwiseMax(1e-6).cwiseInverse();
    x = x * scales.asDiagonal();
    const std::vector<double> known = select(targets, split.train);
    const Eigen::VectorXd y = Eigen::Map<const Eigen::VectorXd>(known.data(), x.rows()).array() - meanOf(known);

    Eigen::VectorXd best = Eigen::VectorXd::Zero(x.cols());
    double leastError = std::numeric_limits<double>::infinity();
    for (const double penalty : {1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0}) {
        Eigen::MatrixXd gram = x.transpose() * x;
        gram.diagonal().array() += penalty;
        const Eigen::MatrixXd solver = gram.llt().solve(x.transpose());
        const Eigen::VectorXd coefficients = solver * y;
        const Eigen::ArrayXd leverage = x.cwiseProduct(solver.transpose()).rowwise().sum();
        if (const double error = ((y - x * coefficients).array() / (1 - leverage)).square().sum(); error < leastError) {
            leastError = error;
            best = coefficients.cwiseProduct(scales);
        }
    }
    const Eigen::VectorXd predicted = ((matrixOf(rows, split.test).rowwise() - means) * best).array() + meanOf(known);
    return {predicted.begin(), predicted.end()};
}

std::vector<double> predictByForest(const Rows& rows, const std::vector<double>& targets, const Split& split) {
    const cv::Mat1f samples = samplesOf(rows, split.train, split);
    cv::Mat1f known(samples.rows, 1);
    std::ranges::copy(select(targets, split.train), known[0]);
    const auto forest = cv::ml::RTrees::create();
    forest->setMaxDepth(kTreeDepth);
    forest->setMinSampleCount(kLeastSamplesToSplit);
    forest->setActiveVarCount(std::max(1, samples.cols / 3)); // Breiman's advice for regression.
    forest->setTermCriteria({cv::TermCriteria::MAX_ITER, kTrees, 0});
    cv::setRNGSeed(1);
    forest->train(samples, cv::ml::ROW_SAMPLE, known);
    cv::Mat1f predicted;
    forest->predict(samplesOf(rows, split.test, split), predicted);
    return {predicted[0], predicted[0] + predicted.total()};
}

} // namespace triptych::levels
