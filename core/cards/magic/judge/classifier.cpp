#include "core/cards/magic/judge/classifier.h"

#include "core/common/mapped.h"
#include "core/common/random.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {

Features hashFeatures(std::span<const std::string> features) {
    Features buckets =
        mapped(features, [](const std::string& feature) { return static_cast<int>(stableHash(feature) % kBuckets); });
    std::ranges::sort(buckets);
    buckets.erase(std::ranges::unique(buckets).begin(), buckets.end());
    return buckets;
}

std::vector<std::string> phrasesOf(std::span<const std::string> tokens, std::size_t longest) {
    std::vector<std::string> phrases;
    for (std::size_t first = 0; first < tokens.size(); ++first) {
        std::string phrase;
        for (const std::string& token : tokens.subspan(first, std::min(longest, tokens.size() - first))) {
            phrases.push_back(phrase += " " + token);
        }
    }
    return phrases;
}

std::vector<double> classify(std::span<const float> weights, const Features& features) {
    std::vector<double> chances(weights.size() / kBuckets);
    // Scaled by their number, or a long text would be sure of itself for its length alone.
    const double scale = 1 / std::sqrt(std::max<double>(features.size(), 1));
    for (const int bucket : features) {
        for (std::size_t label = 0; label < chances.size(); ++label) {
            chances[label] += scale * weights[(bucket * chances.size()) + label];
        }
    }
    const double most = std::ranges::max(chances);
    double total = 0;
    for (double& chance : chances) {
        total += chance = std::exp(chance - most);
    }
    for (double& chance : chances) {
        chance /= total;
    }
    return chances;
}

std::vector<float> learnClasses(std::vector<Labelled> examples, int classes) {
    constexpr int kEpochs = 6;
    constexpr double kRate = 0.7;
    std::vector<float> weights(static_cast<std::size_t>(kBuckets) * classes);
    // AdaGrad. Its sums start above 0, so that one card cannot teach much about a phrase that only it has.
    std::vector<float> squares(weights.size(), 0.5F);
    Random random;
    for (int epoch = 0; epoch < kEpochs; ++epoch) {
        random.shuffle(examples);
        for (const auto& [features, truth] : examples) {
            const std::vector<double> chances = classify(weights, features);
            const double scale = 1 / std::sqrt(std::max<double>(features.size(), 1));
            for (const int bucket : features) {
                for (int label = 0; label < classes; ++label) {
                    const double gradient = scale * (chances[label] - (label == truth ? 1 : 0));
                    const int at = (bucket * classes) + label;
                    squares[at] += gradient * gradient;
                    weights[at] -= kRate * gradient / std::sqrt(squares[at]);
                }
            }
        }
    }
    return weights;
}

double amountOf(std::span<const float> weights, const Features& features) {
    return std::ranges::fold_left(features, 0.0, [&](double sum, int bucket) { return sum + weights[bucket]; });
}

} // namespace triptych::cards
