#include "models/player/q_network.h"

#include <torch/torch.h>

namespace triptych::levels {
namespace {

constexpr int kFilters = 8;
constexpr int kStride = 2;
constexpr int kSightUnits = 32;
constexpr int kFeelUnits = 128;
constexpr int kThinkUnits = 128;
/// Scales the focus term to the size that it should reach, which also scales down its noise.
constexpr double kFocusScale = 0.25;

} // namespace

Percepts Percepts::of(std::span<const play::Observation> observations, torch::Device device) {
    const auto count = std::ssize(observations);
    const auto views = torch::empty(
        {count, play::Observation::kChannels, play::Observation::kRows, play::Observation::kColumns}, torch::kByte);
    const auto senses = torch::empty({count, play::Observation::kSenseCount});
    const auto heldMoves = torch::empty({count}, torch::kLong);
    auto* view = views.data_ptr<std::uint8_t>();
    auto* sense = senses.data_ptr<float>();
    auto* held = heldMoves.data_ptr<std::int64_t>();
    for (const play::Observation& observation : observations) {
        view = std::ranges::copy(observation.view, view).out;
        sense = std::ranges::copy(observation.senses, sense).out;
        *held++ = observation.heldMove;
    }
    return {views.to(device), senses.to(device), heldMoves.to(device)};
}

QNetwork::QNetwork()
    : look_(register_module(
          "look",
          torch::nn::Conv2d(torch::nn::Conv2dOptions(play::Observation::kChannels, kFilters, 4).stride(kStride)))),
      sight_(register_module("sight", torch::nn::Linear(kFilters * (play::Observation::kRows / 2 - 1) *
                                                            (play::Observation::kColumns / 2 - 1),
                                                        kSightUnits))),
      feel_(register_module("feel", torch::nn::Linear(play::Observation::kSenseCount, kFeelUnits))),
      think_(register_module("think", torch::nn::Linear(kSightUnits + kFeelUnits, kThinkUnits))),
      head_(register_module("head", torch::nn::Linear(kThinkUnits, 1 + play::kActionCount))) {
    const torch::NoGradGuard noGradients;
    for (const torch::Tensor& weight : {look_->weight, sight_->weight, feel_->weight, think_->weight}) {
        torch::nn::init::kaiming_uniform_(weight, 0, torch::kFanIn, torch::kReLU);
    }
    head_->weight.mul_(0.1);
    head_->bias.zero_();
}

torch::Tensor QNetwork::forward(const Percepts& percepts) {
    // Scaling the few weights is cheaper than scaling the many bytes.
    const auto patterns = torch::conv2d(percepts.views.to(torch::kFloat), look_->weight / 255, look_->bias, kStride);
    const auto seen = sight_(patterns.relu().flatten(1));
    const auto mind = think_(torch::cat({seen, feel_(percepts.senses)}, 1).relu_()).relu_();
    const auto parts = head_(mind).split_with_sizes({1, play::kMoveCount, play::kMoveCount}, 1);
    const auto changes = 1 - torch::one_hot(percepts.heldMoves, play::kMoveCount).to(torch::kFloat);
    const auto casual = parts[0] + parts[1] - parts[1].mean(1, true) - (play::kEffortCost * changes);
    return torch::cat({casual, casual + (kFocusScale * changes * parts[2]) - play::kFocusCost}, 1);
}

void QNetwork::copyFrom(const QNetwork& other, double share) {
    const torch::NoGradGuard noGradients;
    const auto theirs = other.parameters();
    const auto mine = parameters();
    for (std::size_t index = 0; index < mine.size(); ++index) {
        mine[index].lerp_(theirs[index], share);
    }
}

} // namespace triptych::levels
