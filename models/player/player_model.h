#pragma once

#include "core/play/player/player_policy.h"
#include "models/common/device.h"
#include "models/player/q_learning.h"

#include <filesystem>
#include <memory>

namespace triptych::levels {

/// The simulated player's Q-network behind core's interface.
class PlayerModel final : public play::PlayerPolicy {
public:
    static std::filesystem::path shippedWeights();

    /// An untrained player.
    PlayerModel(std::uint64_t seed, Device device);
    /// Throws Error.
    PlayerModel(const std::filesystem::path& weights, Device device);

    std::vector<play::ActionValues> evaluate(std::span<const play::Observation> observations) const override;

    /// Trains on from the present weights, saving to `output` at every checkpoint.
    void train(std::vector<std::vector<Level>> collections, const QLearningOptions& options,
               const std::filesystem::path& output, const Job& job);

private:
    Device device_;
    std::shared_ptr<QNetwork> network_;
    int updatesSoFar_ = 0;
};

} // namespace triptych::levels
