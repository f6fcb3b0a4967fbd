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
/// One in so many training levels is set aside, and training ends after so many epochs without doing better on those.
constexpr std::int64_t kValidationShare = 8;
constexpr int kPatience = 40;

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

/// What each network predicted for its test levels in the epoch in which it did best on its validation levels.
struct BestSoFar {
    torch::Tensor errors;
    torch::Tensor epochs;
    torch::Tensor predictions; ///< [levels, splits]

    void consider(int epoch, const torch::Tensor& error, const std::function<torch::Tensor()>& predict) {
        if (const auto better = error < errors; better.any().item<bool>()) {
            errors = errors.minimum(error);
            epochs.masked_fill_(better, epoch);
            predictions = torch::where(better, predict(), predictions);
        }
    }

    /// A network that has run out of patience is done, however long the others go on.
    bool settle(int epoch) {
        const auto isDone = epochs + kPatience <= epoch;
        errors.masked_fill_(isDone, -1);
        return isDone.all().item<bool>();
    }
};

} // namespace

PaperNetwork paperNetwork(int mostEpochs, std::uint64_t seed, Device device) {
    return
        [=](const Rows& maps, const Rows& features, const std::vector<double>& targets, std::span<const Split> splits) {
            useCpuThreads(1);
            const torch::Device where(deviceName(device));
            const auto known = indicesOf(splits, &Split::train).to(where);
            const auto validation = known.slice(0, 0, known.size(0) / kValidationShare);
            const auto training = known.slice(0, validation.size(0));
            const auto test = indicesOf(splits, &Split::test).to(where);
            const Data data(maps, features, targets, training);

            at::Generator random = at::globalContext().defaultGenerator(training.device()).clone();
            random.set_current_seed(seed);
            Networks networks(std::ssize(splits), std::ssize(features.front()), random);
            torch::optim::Adagrad optimiser(
                networks.parameters(),
                torch::optim::AdagradOptions(kLearningRate).weight_decay(kWeightDecay).initial_accumulator_value(0.1));
            const auto none = torch::zeros({std::ssize(splits)}, where);
            BestSoFar best{none + std::numeric_limits<float>::max(), none.clone(), torch::zeros(test.sizes(), where)};
            at::globalContext().setFlushDenormal(true); // Weight decay shrinks dead filters into slow numbers.
            for (int epoch = 1; epoch <= mostEpochs && !best.settle(epoch - 1); ++epoch) {
                const auto order = torch::randperm(training.size(0), random, training.options());
                for (const torch::Tensor& levels : training.index_select(0, order).split(kBatch)) {
                    optimiser.zero_grad();
                    (data.predict(networks, levels, random) - data.targets(levels)).square().mean(0).sum().backward();
                    optimiser.step();
                }
                const torch::NoGradGuard noGradients;
                best.consider(epoch, (data.predict(networks, validation) - data.targets(validation)).square().mean(0),
                              [&] { return data.predict(networks, test); });
            }
            at::globalContext().setFlushDenormal(false);

            Predictions result{.epochs = best.epochs.mean().item<double>()};
            for (const torch::Tensor& row : best.predictions.t().cpu().to(torch::kDouble).contiguous().unbind()) {
                result.bySplit.emplace_back(row.data_ptr<double>(), row.data_ptr<double>() + row.numel());
            }
            return result;
        };
}

} // namespace triptych::levels
