#include "models/rating/rating_training.h"

#include <ATen/CPUGeneratorImpl.h>
#include <fmt/format.h>
#include <torch/torch.h>

namespace triptych::levels {
namespace {

constexpr std::int64_t kBatch = 64;
constexpr std::int64_t kPairsPerBatch = 24;
constexpr double kLearningRate = 3e-3;
/// By how much the harder level of a pair should lead, and how much falling short of that weighs.
constexpr double kPairMargin = 0.06;
constexpr double kPairWeight = 3;
/// The pull of the output layer and of the other weights toward where they began, in levels' worth of evidence.
constexpr double kHeadPenalty = 600;
constexpr double kBodyPenalty = 3;
constexpr double kCoverage = 0.8;
/// Fewer errors than this are too few to narrow an interval.
constexpr std::int64_t kFewErrors = 30;

struct RidgeFit {
    torch::Tensor coefficients; ///< The intercept is last.
    torch::Tensor errors;       ///< Leave-one-out.
    double penalty = 0;
    double loss = std::numeric_limits<double>::infinity();
};

/// Weighted ridge regression, with the penalty that gives the least leave-one-out error.
RidgeFit fitRidge(const torch::Tensor& features, const torch::Tensor& targets, const torch::Tensor& weights) {
    const auto x = torch::cat({features, torch::ones_like(targets).unsqueeze(1)}, 1).to(torch::kDouble);
    const auto y = targets.to(torch::kDouble);
    const auto weighted = x * weights.unsqueeze(1);
    const auto gram = weighted.t().mm(x);
    RidgeFit best;
    for (const double penalty : {10.0, 20.0, 40.0, 80.0, 160.0, 320.0, 640.0, 2500.0}) {
        auto diagonal = torch::full({x.size(1)}, penalty, x.options());
        diagonal[-1] = 0.1;
        const auto solver = torch::linalg_solve(gram + diagonal.diag(), weighted.t());
        const auto coefficients = solver.mv(y);
        const auto errors = (y - x.mv(coefficients)) / (1 - (x * solver.t()).sum(1));
        if (const auto loss = (weights * errors.square()).sum().item<double>(); loss < best.loss) {
            best = {coefficients.to(torch::kFloat), errors, penalty, loss};
        }
    }
    return best;
}

/// Lets the linear part take up what the network gets wrong at present. Returns each aspect's ridge penalty.
torch::Tensor fitLinearPart(RatingNetwork& network, const RatingLessons& lessons) {
    const torch::NoGradGuard noGradients;
    const auto features = network.standardised(lessons.levels.features);
    const auto residuals = lessons.ratings - network.forward(lessons.levels);
    auto penalties = torch::full_like(network.margins, kHeadPenalty);
    for (std::int64_t aspect = 0; aspect < residuals.size(1); ++aspect) {
        const auto weights = lessons.weights.select(1, aspect);
        const auto rated = weights > 0;
        const auto count = rated.sum().item<std::int64_t>();
        if (count < 2) {
            continue;
        }
        const RidgeFit fit = fitRidge(features, residuals.select(1, aspect), weights);
        network.linear->weight[aspect] += fit.coefficients.slice(0, 0, -1);
        network.linear->bias[aspect] += fit.coefficients[-1];
        penalties[aspect] = fit.penalty;
        const auto margin = fit.errors.index({rated}).abs().quantile(kCoverage).item<double>();
        network.margins[aspect] =
            count < kFewErrors ? std::max(margin, network.margins[aspect].item<double>()) : margin;
    }
    return penalties;
}

/// Holds weights near the values that they had when it was made.
class Anchor {
public:
    explicit Anchor(const RatingNetwork& network) : network_(&network) {
        for (const auto& parameter : network.named_parameters()) {
            start_.insert(parameter.key(), parameter->detach().clone());
        }
    }

    torch::Tensor pull(const torch::Tensor& linearPenalties) const {
        torch::Tensor total = torch::zeros({}, linearPenalties.options());
        for (const auto& parameter : network_->named_parameters()) {
            const auto drift = (*parameter - start_[parameter.key()]).square();
            if (parameter.key() == "linear.weight") {
                total = total + drift.sum(1).dot(linearPenalties);
            } else if (parameter.key() != "linear.bias") {
                total = total + (parameter.key() == "head.weight" ? kHeadPenalty : kBodyPenalty) * drift.sum();
            }
        }
        return total;
    }

private:
    const RatingNetwork* network_;
    torch::OrderedDict<std::string, torch::Tensor> start_;
};

torch::Tensor rankingLoss(RatingNetwork& network, const RatingLessons& lessons, const at::Generator& random) {
    const auto rows =
        torch::randint(lessons.easier.size(), {kPairsPerBatch}, random, torch::kLong).to(lessons.ratings.device());
    const auto both = network.forward(Sketches::joined({lessons.easier.rows(rows), lessons.harder.rows(rows)}));
    const auto difficulties = both.select(1, std::to_underlying(Aspect::Difficulty)).chunk(2);
    return kPairWeight * (kPairMargin + difficulties[0] - difficulties[1]).relu().mean();
}

} // namespace

void fitRatings(RatingNetwork& network, const RatingLessons& lessons, int epochs, std::uint64_t seed, const Job& job) {
    const Anchor anchor(network);
    const auto penalties = fitLinearPart(network, lessons);
    const auto random = at::detail::createCPUGenerator(seed);
    const std::int64_t count = lessons.levels.size();
    const std::int64_t batches = (count + kBatch - 1) / kBatch;
    const auto steps = static_cast<double>(epochs * batches);
    torch::optim::Adam optimiser(network.parameters());
    int step = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
        job.progress(static_cast<double>(epoch) / epochs, fmt::format("epoch {} of {}", epoch + 1, epochs));
        const auto order = torch::randperm(count, random, torch::kLong).to(lessons.ratings.device());
        for (const torch::Tensor& rows : order.tensor_split(batches)) {
            const auto errors =
                network.forward(lessons.levels.rows(rows), random) - lessons.ratings.index_select(0, rows);
            auto loss = (lessons.weights.index_select(0, rows) * errors.square()).sum(1).mean() +
                        (anchor.pull(penalties) / count);
            if (lessons.easier.size() > 0) {
                loss = loss + rankingLoss(network, lessons, random);
            }
            ++step;
            optimiser.param_groups().front().options().set_lr(kLearningRate *
                                                              std::min(step / 10.0, 1.01 - (step / steps)));
            optimiser.zero_grad();
            loss.backward();
            optimiser.step();
        }
    }
}

} // namespace triptych::levels
