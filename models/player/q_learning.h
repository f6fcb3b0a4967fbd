#pragma once

#include "core/common/job.h"
#include "core/levels/level.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace triptych::levels {

class QNetwork;

struct QLearningOptions {
    int updates = 100'000; ///< Each follows one decision in every lane.
    double learningRate = 1e-3;
    /// The share of random actions at the start. It falls to a few in a hundred.
    double exploration = 0.3;
    std::uint64_t seed = 0;
};

/// Trains by double Q-learning with three-step returns, replay and ε-greedy exploration, on the device that the
/// network is on. `network` follows a running average of the learner's weights, which plays more steadily than any
/// one of them, and `checkpoint` is called now and then with the number of updates done.
void learnToPlay(QNetwork& network, std::vector<std::vector<Level>> collections, const QLearningOptions& options,
                 const std::function<void(int)>& checkpoint, const Job& job);

} // namespace triptych::levels
