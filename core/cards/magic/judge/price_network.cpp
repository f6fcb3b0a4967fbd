#include "core/cards/magic/judge/price_network.h"

#include "core/common/mapped.h"
#include "core/common/random.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace triptych::cards {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

constexpr Index kHidden = 48;
/// The steps from 0 to 10 or more.
constexpr Index kSteps = 10;
constexpr float kPhraseValue = 0.3F;
constexpr float kMeasureValue = 0.4F;

constexpr int kFewestCards = 14;
constexpr int kEpochs = 8;
constexpr std::size_t kBatch = 128;
constexpr double kDropout = 0.35;
constexpr float kRate = 0.05F;
constexpr float kPhraseRate = 0.4F;

std::vector<int> columnsOf(std::span<const float> isKept) {
    return mapped(isKept, [next = 0](float kept) mutable { return kept > 0 ? next++ : -1; });
}

/// The centred measures, and a 1 for the bias.
VectorXf inputOf(const Offer& offer, std::span<const float> means) {
    const Index size = std::ssize(means);
    VectorXf input(size + 1);
    input << kMeasureValue * (VectorXf::Map(offer.measures.data(), size) - VectorXf::Map(means.data(), size)), 1;
    return input;
}

/// Weights that learn by AdaGrad.
struct Layer {
    MatrixXf weights;
    MatrixXf squares = MatrixXf::Ones(weights.rows(), weights.cols());

    void descend(const MatrixXf& gradient) {
        squares += gradient.cwiseAbs2();
        weights.array() -= kRate * gradient.array() * squares.array().rsqrt();
    }
};

class PriceTraining {
public:
    PriceTraining(std::span<const Offer> offers, std::span<const int> manaValues, JudgeTables& tables)
        : offers_(offers), manaValues_(manaValues), tables_(tables), means_(offers.front().measures.size()) {
        std::vector<int> counts(kBuckets);
        for (const Offer& offer : offers) {
            for (const int bucket : offer.phrases) {
                ++counts[bucket];
            }
            VectorXf::Map(means_.data(), std::ssize(means_)) +=
                VectorXf::Map(offer.measures.data(), std::ssize(means_)) / offers.size();
        }
        const auto& isKept = tables.numbers["price_buckets"] =
            mapped(counts, [](int count) { return count >= kFewestCards ? 1.F : 0.F; });
        columns_ = columnsOf(isKept);
        ofPhrases_ = MatrixXf::Zero(kHidden, std::ranges::count(isKept, 1));
        phraseSquares_ = VectorXf::Constant(ofPhrases_.cols(), 30);

        const auto noise = [&](Index rows, Index columns, double deviation) -> MatrixXf {
            return MatrixXf::NullaryExpr(rows, columns,
                                         [&] { return static_cast<float>(random_.normal(0, deviation)); });
        };
        first_ = {noise(kHidden, std::ssize(means_) + 1, 0.1)};
        // At first every step leans on the hidden layer alike, from where a card of three mana stands.
        second_ = {noise(1, kHidden + 1, 0.2).replicate(kSteps, 1)};
        second_.weights.col(kHidden) = VectorXf::LinSpaced(kSteps, 4, -7);
    }

    void run() {
        std::vector<std::size_t> order(offers_.size());
        std::ranges::iota(order, 0);
        for (int epoch = 0; epoch < kEpochs; ++epoch) {
            random_.shuffle(order);
            for (std::size_t first = 0; first < order.size(); first += kBatch) {
                learn(std::span(order).subspan(first, std::min(kBatch, order.size() - first)));
            }
        }
        tables_.numbers["price_means"] = means_;
        tables_.numbers["price_phrases"].assign_range(ofPhrases_.reshaped());
        tables_.numbers["price_measures"].assign_range(first_.weights.reshaped());
        tables_.numbers["price_steps"].assign_range(second_.weights.reshaped());
    }

private:
    void learn(std::span<const std::size_t> batch) {
        constexpr auto kValue = static_cast<float>(kPhraseValue / (1 - kDropout));
        const Index count = std::ssize(batch);
        MatrixXf inputs(first_.weights.cols(), count);
        MatrixXf hidden = MatrixXf::Zero(kHidden + 1, count);
        MatrixXf truths = MatrixXf::Zero(kSteps, count);
        std::vector<std::pair<int, Index>> seen;
        for (Index card = 0; card < count; ++card) {
            inputs.col(card) = inputOf(offers_[batch[card]], means_);
            truths.col(card).head(std::min<Index>(manaValues_[batch[card]], kSteps)).setOnes();
            for (const int bucket : offers_[batch[card]].phrases) {
                if (columns_[bucket] >= 0 && !random_.chance(kDropout)) {
                    seen.emplace_back(columns_[bucket], card);
                    hidden.col(card).head(kHidden) += kValue * ofPhrases_.col(columns_[bucket]);
                }
            }
        }
        hidden.topRows(kHidden) = (hidden.topRows(kHidden) + (first_.weights * inputs)).cwiseMax(0);
        hidden.row(kHidden).setOnes();
        const MatrixXf errors = (second_.weights * hidden).array().logistic().matrix() - truths;
        const MatrixXf blame =
            (second_.weights.leftCols(kHidden).transpose() * errors).cwiseProduct(hidden.topRows(kHidden).cwiseSign());
        second_.descend(errors * hidden.transpose());
        first_.descend(blame * inputs.transpose());

        std::ranges::sort(seen);
        Eigen::Vector<float, kHidden> gradient = decltype(gradient)::Zero();
        for (std::size_t index = 0; index < seen.size(); ++index) {
            const auto [column, card] = seen[index];
            gradient += kValue * blame.col(card);
            if (index + 1 == seen.size() || seen[index + 1].first != column) {
                phraseSquares_[column] += gradient.squaredNorm();
                ofPhrases_.col(column) -= kPhraseRate / std::sqrt(phraseSquares_[column]) * gradient;
                gradient.setZero();
            }
        }
    }

    std::span<const Offer> offers_;
    std::span<const int> manaValues_;
    JudgeTables& tables_;
    Random random_;
    std::vector<float> means_;
    std::vector<int> columns_;
    MatrixXf ofPhrases_;
    VectorXf phraseSquares_;
    Layer first_;
    Layer second_;
};

} // namespace

void learnPriceNetwork(std::span<const Offer> offers, std::span<const int> manaValues, JudgeTables& tables) {
    PriceTraining(offers, manaValues, tables).run();
}

bool PriceNetwork::isIn(const JudgeTables& tables) {
    return tables.numbers.contains("price_buckets");
}

PriceNetwork::PriceNetwork(const JudgeTables& tables)
    : tables_(&tables), columns_(columnsOf(tables.at("price_buckets", kBuckets))),
      ofPhrases_(tables.at("price_phrases", kHidden * (std::ranges::max(columns_) + 1))) {}

Price PriceNetwork::priceOf(const Offer& offer) const {
    const auto matrixAt = [&](const char* name, Index rows, Index columns) {
        return MatrixXf::Map(tables_->at(name, rows * columns).data(), rows, columns);
    };
    const VectorXf input = inputOf(offer, tables_->at("price_means", offer.measures.size()));
    VectorXf sums = matrixAt("price_measures", kHidden, input.size()) * input;
    for (const int bucket : offer.phrases) {
        if (columns_[bucket] >= 0) {
            sums += kPhraseValue * VectorXf::Map(&ofPhrases_[columns_[bucket] * kHidden], kHidden);
        }
    }
    VectorXf hidden(kHidden + 1);
    hidden << sums.cwiseMax(0), 1;
    const VectorXf isDearer = (matrixAt("price_steps", kSteps, kHidden + 1) * hidden).array().logistic();
    const double mean = isDearer.sum();
    const double meanSquare = isDearer.dot(VectorXf::LinSpaced(kSteps, 1, (2 * kSteps) - 1));
    return {mean, std::sqrt(std::max(meanSquare - (mean * mean), 0.0))};
}

} // namespace triptych::cards
