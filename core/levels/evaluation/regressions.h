#pragma once

#include "core/levels/rating/statistics.h"

namespace triptych::levels {

/// One row of numbers for each level.
using Rows = std::vector<std::vector<float>>;

/// These fit on the training part of a split and predict its test part.

/// Ridge regression on standardised columns, with the penalty that has the least leave-one-out error in training.
std::vector<double> predictByRidge(const Rows& rows, const std::vector<double>& targets, const Split& split);
/// OpenCV's random forest.
std::vector<double> predictByForest(const Rows& rows, const std::vector<double>& targets, const Split& split);

} // namespace triptych::levels
