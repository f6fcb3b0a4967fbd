#include "models/cards/trainer.h"

#include <triptych/error.h>

#include <torch/nn/utils/clip_grad.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr double kWeightDecay = 0.15;
/// The rate holds, then falls to zero over this last share of the training.
constexpr double kCoolDown = 0.6;
constexpr std::string_view kMomentPrefix = "optimizer.";

/// The nearest matrix with orthonormal columns, roughly, by Muon's Newton-Schulz iteration.
torch::Tensor orthogonalized(const torch::Tensor& matrix) {
    const bool isTall = matrix.size(0) > matrix.size(1);
    torch::Tensor wide = (isTall ? matrix.t() : matrix) / (matrix.norm() + 1e-7);
    for (int round = 0; round < 4; ++round) {
        const torch::Tensor gram = wide.mm(wide.t());
        wide = wide.addmm(gram.addmm(gram, gram, -4.7750, 2.0315), wide, 3.4445);
    }
    return isTall ? wide.t() : wide;
}

} // namespace

std::vector<std::vector<Example>> makeBatches(std::vector<Example> examples, int tokens, const NetworkShape& shape,
                                              Random& random) {
    // A separate encoder is padded on its own, so its lengths must be alike too.
    random.shuffle(examples);
    std::ranges::stable_sort(examples, {}, [&](const Example& example) {
        const int length = static_cast<int>(example.steps.size());
        return shape.sharesLayers ? std::pair(length, 0) : std::pair(length / 8, example.encoderSteps);
    });
    std::vector<std::vector<Example>> batches;
    int room = 0;
    for (Example& example : examples) {
        if (room <= 0) {
            batches.emplace_back();
            room = tokens;
        }
        room -= static_cast<int>(example.steps.size());
        batches.back().push_back(std::move(example));
    }
    random.shuffle(batches);
    return batches;
}

double totalLoss(Network& network, std::vector<Example> examples) {
    const torch::NoGradGuard noGradients;
    network.eval();
    Random random;
    double total = 0;
    for (const auto& batch : makeBatches(std::move(examples), 4000, network.shape(), random)) {
        total += network.loss(batch).item<double>();
    }
    return total;
}

Trainer::Trainer(Network& network, Pace pace) : network_(&network), pace_(pace) {}

double Trainer::learn(std::span<const Example> batch, double progress) {
    double weight = 0;
    for (const Example& example : batch) {
        for (const Example::Step& step : example.steps) {
            weight += step.weight;
        }
    }
    network_->train();
    network_->zero_grad();
    const torch::Tensor loss = network_->loss(batch) / weight;
    if (!std::isfinite(loss.item<double>())) {
        throw Error("training diverged: the loss is no longer a number");
    }
    loss.backward();
    torch::nn::utils::clip_grad_norm_(network_->parameters(), 1);

    const torch::NoGradGuard noGradients;
    ++steps_;
    const double share = std::min({1.0, static_cast<double>(steps_) / pace_.warmUpSteps, (1 - progress) / kCoolDown});
    for (auto& parameter : network_->named_parameters()) {
        const bool isInner = parameter->dim() == 2 && parameter.key() != "embedding";
        const double rate = share * (isInner ? pace_.innerRate : pace_.outerRate);
        if (parameter->dim() == 2) {
            parameter->mul_(1 - rate * kWeightDecay);
        }
        if (isInner) {
            updateByMuon(parameter.key(), *parameter, rate);
        } else {
            updateByAdam(parameter.key(), *parameter, rate);
        }
    }
    return loss.item<double>();
}

torch::Tensor& Trainer::moment(const std::string& name, const torch::Tensor& like) {
    torch::Tensor& found = moments_[name];
    if (!found.defined()) {
        found = torch::zeros_like(like);
    }
    return found;
}

void Trainer::updateByMuon(const std::string& name, torch::Tensor& parameter, double rate) {
    constexpr double kMomentum = 0.9;
    const torch::Tensor& mean = moment(name + ".mean", parameter).lerp_(parameter.grad(), 1 - kMomentum);
    // Scaled to the size of a typical Adam step, so that one rate serves both.
    const double scale = 0.2 * std::sqrt(std::max(parameter.size(0), parameter.size(1)));
    parameter.sub_(orthogonalized(parameter.grad().lerp(mean, kMomentum)), rate * scale);
}

void Trainer::updateByAdam(const std::string& name, torch::Tensor& parameter, double rate) {
    constexpr double kMeanDecay = 0.9;
    constexpr double kSquareDecay = 0.99;
    const torch::Tensor& gradient = parameter.grad();
    const torch::Tensor& mean = moment(name + ".mean", parameter).lerp_(gradient, 1 - kMeanDecay);
    const torch::Tensor& square =
        moment(name + ".square", parameter).mul_(kSquareDecay).addcmul_(gradient, gradient, 1 - kSquareDecay);
    const double unbiased = std::sqrt(1 - std::pow(kSquareDecay, steps_)) / (1 - std::pow(kMeanDecay, steps_));
    parameter.addcdiv_(mean, square.sqrt().add_(1e-7), -rate * unbiased);
}

void Trainer::store(Weights& weights) const {
    weights.tensors["steps"] = torch::tensor(steps_);
    for (const auto& [name, tensor] : moments_) {
        weights.tensors[std::string(kMomentPrefix) + name] = tensor;
    }
}

void Trainer::restore(const Weights& weights) {
    steps_ = weights.tensor("steps").item<std::int64_t>();
    for (const auto& [name, tensor] : weights.tensors) {
        if (name.starts_with(kMomentPrefix)) {
            moments_[name.substr(kMomentPrefix.size())] = tensor.to(network_->device());
        }
    }
}

} // namespace triptych::cards
