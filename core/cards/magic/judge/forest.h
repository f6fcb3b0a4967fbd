#pragma once

#include <span>
#include <vector>

namespace triptych::cards {

/// Extremely randomised regression trees, as three numbers for each node: its input or -1 for a leaf, its threshold or
/// value, and how many nodes its left branch has. All of them survive being stored at half precision.
/// `inputs` has a row for each input, and in that a value for each target.
std::vector<float> growForest(std::span<const std::vector<float>> inputs, std::span<const float> targets);

/// The mean over the trees. Throws Error if the nodes are no forest over such inputs.
double askForest(std::span<const float> nodes, std::span<const float> input);

} // namespace triptych::cards
