#include "models/player/player_model.h"

#include "core/io/resources.h"
#include "core/io/text.h"
#include "models/common/weights_file.h"
#include "models/player/q_network.h"

#include <fmt/format.h>
#include <torch/torch.h>

namespace triptych::levels {
namespace {

constexpr WeightsFormat kFormat{"triptych-level-player", 2};

/// Version 1 lacked the last senses, and plays as it did if they count for nothing.
Weights withAllSenses(Weights stored) {
    constexpr std::int64_t kFirstSenses = 128;
    if (const torch::Tensor feel = stored.tensor("feel.weight"); feel.dim() == 2 && feel.size(1) == kFirstSenses) {
        stored.tensors["feel.weight"] =
            torch::constant_pad_nd(feel, {0, play::Observation::kSenseCount - kFirstSenses});
    }
    return stored;
}

} // namespace

std::filesystem::path PlayerModel::shippedWeights() {
    return resourcePath("weights/level-player.safetensors");
}

PlayerModel::PlayerModel(std::uint64_t seed, Device device) : device_(resolveDevice(device, Device::Cpu)) {
    torch::manual_seed(seed);
    network_ = std::make_shared<QNetwork>();
    network_->to(torch::Device(deviceName(device_)));
}

PlayerModel::PlayerModel(const std::filesystem::path& weights, Device device)
    : device_(resolveDevice(device, Device::Cpu)), network_(std::make_shared<QNetwork>()) {
    network_->to(torch::Device(deviceName(device_)));
    loadWeights(weights, kFormat, [this](const Weights& stored) {
        withAllSenses(stored).restore(*network_);
        updatesSoFar_ = parseInteger(stored.text("updates")).value_or(0);
    });
}

std::vector<play::ActionValues> PlayerModel::evaluate(std::span<const play::Observation> observations) const {
    useCpuThreads(1);
    const torch::InferenceMode inference;
    const auto values = network_->forward(Percepts::of(observations, torch::Device(deviceName(device_)))).cpu();
    std::vector<play::ActionValues> result(observations.size());
    for (std::size_t row = 0; row < result.size(); ++row) {
        std::copy_n(values.data_ptr<float>() + (row * play::kActionCount), play::kActionCount, result[row].begin());
    }
    return result;
}

void PlayerModel::train(std::vector<std::vector<Level>> collections, const QLearningOptions& options,
                        const std::filesystem::path& output, const Job& job) {
    std::size_t levels = 0;
    for (const auto& collection : collections) {
        levels += collection.size();
    }
    const auto save = [&, before = updatesSoFar_](int updates) {
        updatesSoFar_ = before + updates;
        Weights weights;
        weights.metadata = {{"updates", std::to_string(updatesSoFar_)},
                            {"channels", "walls,platforms,stompable,harmful"},
                            {"training", fmt::format("double Q-learning on {} levels and on practice levels; seed {}",
                                                     levels, options.seed)}};
        weights.store(*network_);
        saveWeights(output, kFormat, std::move(weights));
    };
    learnToPlay(*network_, std::move(collections), options, save, job);
}

} // namespace triptych::levels
