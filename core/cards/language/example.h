#pragma once

#include <vector>

namespace triptych::cards {

/// One card as a network trains on it: what the encoder reads, followed by what the decoder reads.
struct Example {
    struct Step {
        int input = 0;
        /// The token to predict after reading the input. It counts only where the weight is above 0.
        int label = 0;
        float weight = 0;
    };

    std::vector<Step> steps;
    int encoderSteps = 0;
};

/// What an encoder made of one card.
struct CardReading {
    /// The mean and the last of its outputs, the mean of its top LSTM's, and the last cells of its first.
    std::vector<float> state;
    /// The log-probability of each rules token to come next.
    std::vector<float> prediction;
};

} // namespace triptych::cards
