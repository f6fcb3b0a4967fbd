#pragma once

#include <span>
#include <string>
#include <vector>

namespace triptych::cards {

/// Features are strings, hashed into this many buckets, so that no table holds any card's text.
inline constexpr int kBuckets = 1 << 17;
/// Buckets, sorted and each once.
using Features = std::vector<int>;

Features hashFeatures(std::span<const std::string> features);
/// Every run of up to `longest` tokens.
std::vector<std::string> phrasesOf(std::span<const std::string> tokens, std::size_t longest);

struct Labelled {
    Features features;
    int label = 0;
};

/// Logistic regression. Gives a weight for each class in each bucket.
std::vector<float> learnClasses(std::vector<Labelled> examples, int classes);
/// The chance of each class.
std::vector<double> classify(std::span<const float> weights, const Features& features);

/// The sum of the features' weights.
double amountOf(std::span<const float> weights, const Features& features);

} // namespace triptych::cards
