#include "models/rating/paper_network.h"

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

/// Independent networks, one for each split, side by side in the same tensors. One alone is too small to keep a
/// processor busy.
class Networks : public torch::nn::Module {
public:
    Networks(std::int64_t count, std::int64_t features, const at::Generator& random)
        : count_(count), fromMap_(register_parameter("from_map", torch::zeros({count, kPooledValues}))),
          fromFeatures_(register_parameter("from_features", torch::zeros({count, features}))),
          bias_(register_parameter("bias", torch::zeros({count}))) {
        for (const auto& [inputs, outputs] : {std::pair(1, 8), {8, 16}, {16, 32}}) {
            const auto weight = torch::randn({count * outputs, inputs, kKernel, kKernel}, random, random.device()) /
                                (kKernel * std::sqrt(inputs));
            const std::string name = std::to_string(outputs);
            // Copied one by one: each registration can move the tensor that the last one returned.
            auto& [filter, bias] = filters_.emplace_back();
            filter = register_parameter("weight" + name, weight);
            bias = register_parameter("bias" + name, torch::zeros({count * outputs}));
        }
        to(random.device());
    }

    /// From [levels, networks, rows, columns] and [levels, networks, features] to [levels, networks].
    /// `noise`, given only in training, draws the dropout.
    torch::Tensor forward(torch::Tensor maps, const torch::Tensor& features,
                          const std::optional<at::Generator>& noise = {}) {
        for (const auto& [weight, bias] : filters_) {
            maps = maps.is_cpu() ? maps.contiguous(torch::MemoryFormat::ChannelsLast) : maps;
            maps = torch::max_pool2d(torch::conv2d(maps, weight, bias, 1, 1, 1, count_), 2).relu();
        }
        auto units = maps.reshape({-1, count_, kPooledValues});
        if (noise) {
            units = units * torch::empty_like(units).bernoulli_(1 - kDropout, noise) / (1 - kDropout);
        }
        return (units * fromMap_).sum(2) + (features * fromFeatures_).sum(2) + bias_;
    }

private:
    std::int64_t count_;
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

/// [levels, splits]
torch::Tensor indicesOf(std::span<const Split> splits, std::vector<std::size_t> Split::* part) {
    std::vector<torch::Tensor> columns;
    for (const Split& split : splits) {
        columns.push_back(torch::tensor(std::vector<std::int64_t>((split.*part).begin(), (split.*part).end())));
    }
    return torch::stack(columns, 1);
}

/// The levels' data, which each split scales by its own training part alone.
class Data {
public:
    Data(const Rows& maps, const Rows& features, const std::vector<double>& targets, const torch::Tensor& training)
        : maps_(tensorOf(maps).view({-1, kPaperRows, kPaperColumns}).to(training.device())),
          // The search's counts span orders of magnitude, and one hard level would otherwise decide their weights.
          features_(tensorOf(features).sqrt().to(training.device())),
          targets_(torch::tensor(targets, torch::kFloat).to(training.device())),
          mapScales_(maps_.index({training}).std({0, 2, 3}).view({-1, 1, 1})),
          featureMeans_(features_.index({training}).mean(0)),
          featureScales_((features_.index({training}) - featureMeans_).square().mean(0).sqrt().clamp_min(1e-3)),
          targetMeans_(targets_.index({training}).mean(0)) {}

    torch::Tensor targets(const torch::Tensor& levels) const { return targets_.index({levels}); }

    torch::Tensor predict(Networks& networks, const torch::Tensor& levels,
                          const std::optional<at::Generator>& noise = {}) const {
        const auto features = kFeatureGain * (features_.index({levels}) - featureMeans_) / featureScales_;
        return networks.forward(maps_.index({levels}) / mapScales_, features, noise) + targetMeans_;
    }

private:
    torch::Tensor maps_;
    torch::Tensor features_;
    torch::Tensor targets_;
    torch::Tensor mapScales_;
    torch::Tensor featureMeans_;
    torch::Tensor featureScales_;
    torch::Tensor targetMeans_;
};

} // namespace

PaperNetwork paperNetwork(int epochs, std::uint64_t seed, Device device) {
    return
        [=](const Rows& maps, const Rows& features, const std::vector<double>& targets, std::span<const Split> splits) {
            useCpuThreads(1);
            const torch::Device where(deviceName(device));
            const auto training = indicesOf(splits, &Split::train).to(where);
            const Data data(maps, features, targets, training);

            at::Generator random = at::globalContext().defaultGenerator(training.device()).clone();
            random.set_current_seed(seed);
            Networks networks(std::ssize(splits), std::ssize(features.front()), random);
            torch::optim::Adagrad optimiser(
                networks.parameters(),
                torch::optim::AdagradOptions(kLearningRate).weight_decay(kWeightDecay).initial_accumulator_value(0.1));
            for (int epoch = 0; epoch < epochs; ++epoch) {
                const auto order = torch::randperm(training.size(0), random, training.options());
                for (const torch::Tensor& levels : training.index_select(0, order).split(kBatch)) {
                    optimiser.zero_grad();
                    (data.predict(networks, levels, random) - data.targets(levels)).square().mean(0).sum().backward();
                    optimiser.step();
                }
            }

            const torch::NoGradGuard noGradients;
            const auto predicted = data.predict(networks, indicesOf(splits, &Split::test).to(where));
            std::vector<std::vector<double>> bySplit;
            for (const torch::Tensor& row : predicted.t().cpu().to(torch::kDouble).contiguous().unbind()) {
                bySplit.emplace_back(row.const_data_ptr<double>(), row.const_data_ptr<double>() + row.numel());
            }
            return bySplit;
        };
}

} // namespace triptych::levels
