#include "models/rating/paper_network.h"

#include <ATen/CPUGeneratorImpl.h>
#include <torch/torch.h>

namespace triptych::levels {
namespace {

constexpr int kPooledValues = 32 * (kPaperRows / 8) * (kPaperColumns / 8);
/// The paper gives no size, but its count of 928 parameters leaves room for only the smallest.
constexpr int kKernel = 2;
constexpr std::int64_t kBatch = 32;
constexpr double kDropout = 0.5;
constexpr double kLearningRate = 0.03;
/// AdaGrad's steps are of one size for all weights. The few on the features have much further to go than the rest.
constexpr double kFeatureGain = 8;
constexpr double kWeightDecay = 1e-2;

class Network : public torch::nn::Module {
public:
    Network(std::int64_t features, const at::Generator& random)
        : fromMap_(register_parameter("from_map", torch::zeros({kPooledValues}))),
          fromFeatures_(register_parameter("from_features", torch::zeros({features}))),
          bias_(register_parameter("bias", torch::zeros({1}))) {
        for (const auto& [inputs, outputs] : {std::pair(1, 8), {8, 16}, {16, 32}}) {
            const auto weight =
                torch::randn({outputs, inputs, kKernel, kKernel}, random) / (kKernel * std::sqrt(inputs));
            const std::string name = std::to_string(outputs);
            filters_.emplace_back(
                register_parameter("weight" + name, weight.contiguous(torch::MemoryFormat::ChannelsLast)),
                register_parameter("bias" + name, torch::zeros({outputs})));
        }
    }

    /// `noise`, given only in training, draws the dropout.
    torch::Tensor forward(torch::Tensor maps, const torch::Tensor& features,
                          const std::optional<at::Generator>& noise = {}) {
        for (const auto& [weight, bias] : filters_) {
            maps = torch::max_pool2d(torch::conv2d(maps, weight, bias, 1, 1), 2).relu();
            maps = maps.contiguous(torch::MemoryFormat::ChannelsLast);
        }
        auto units = maps.flatten(1);
        if (noise) {
            units = units * (torch::rand(units.sizes(), noise) > kDropout).to(units.device()) / (1 - kDropout);
        }
        return units.mv(fromMap_) + (features * fromFeatures_).sum(1) + bias_;
    }

private:
    std::vector<std::pair<torch::Tensor, torch::Tensor>> filters_;
    torch::Tensor fromMap_;
    torch::Tensor fromFeatures_;
    torch::Tensor bias_;
};

torch::Tensor tensorOf(const Rows& rows) {
    const auto tensor = torch::empty({std::ssize(rows), std::ssize(rows.front())});
    auto* next = tensor.data_ptr<float>();
    for (const std::vector<float>& row : rows) {
        next = std::ranges::copy(row, next).out;
    }
    return tensor;
}

torch::Tensor tensorOf(const std::vector<std::size_t>& indices) {
    return torch::tensor(std::vector<std::int64_t>(indices.begin(), indices.end()));
}

torch::Tensor standardised(const torch::Tensor& columns, const torch::Tensor& training) {
    const auto centred = columns - columns.index_select(0, training).mean(0);
    return centred / centred.index_select(0, training).square().mean(0).sqrt().clamp_min(1e-3);
}

} // namespace

PaperNetwork paperNetwork(int epochs, std::uint64_t seed, Device device) {
    return [=](const Rows& mapRows, const Rows& featureRows, const std::vector<double>& targets, const Split& split) {
        useCpuThreads(1);
        const torch::Device where(deviceName(device));
        const auto training = tensorOf(split.train).to(where);
        auto maps = tensorOf(mapRows).view({-1, 1, kPaperRows, kPaperColumns}).to(where);
        maps = maps / maps.index_select(0, training).std();
        // The search's counts span orders of magnitude, and one hard level would otherwise decide their weights.
        const auto features = kFeatureGain * standardised(tensorOf(featureRows).to(where).sqrt(), training);
        const double mean = meanOf(select(targets, split.train));
        const auto wanted = (torch::tensor(targets, torch::kFloat) - mean).to(where);

        const auto random = at::detail::createCPUGenerator(seed);
        Network network(features.size(1), random);
        network.to(where);
        torch::optim::Adagrad optimiser(
            network.parameters(),
            torch::optim::AdagradOptions(kLearningRate).weight_decay(kWeightDecay).initial_accumulator_value(0.1));
        for (int epoch = 0; epoch < epochs; ++epoch) {
            const auto order = torch::randperm(training.size(0), random, torch::kLong).to(where);
            for (const torch::Tensor& rows : training.index_select(0, order).split(kBatch)) {
                optimiser.zero_grad();
                const auto predicted =
                    network.forward(maps.index_select(0, rows), features.index_select(0, rows), random);
                torch::mse_loss(predicted, wanted.index_select(0, rows)).backward();
                optimiser.step();
            }
        }
        const torch::NoGradGuard noGradients;
        const auto test = tensorOf(split.test).to(where);
        const auto predicted = (network.forward(maps.index_select(0, test), features.index_select(0, test)) + mean)
                                   .cpu()
                                   .to(torch::kDouble);
        return std::vector(predicted.const_data_ptr<double>(), predicted.const_data_ptr<double>() + predicted.numel());
    };
}

} // namespace triptych::levels
