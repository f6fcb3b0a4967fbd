#include "core/cards/magic/judge/strength.h"

#include "core/cards/magic/judge/forest.h"
#include "core/cards/mana_cost.h"
#include "core/common/mapped.h"
#include "core/common/random.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

// The kernel is  kPhrases × phrases·phrases' + facts·slopes·facts' + kLikeness × exp(-|place - place'|²),  where a
// card's place is made of its facts (numbers and anatomy) and of the main directions of the encoder's reading.
constexpr float kPhrases = 0.75F;
constexpr float kLikeness = 6;
constexpr float kNoise = 0.85F;
/// A colour that is good in one set lifts all its cards there, which says nothing of them.
constexpr float kColorInSet = 0.3F;
constexpr float kTrustInTrees = 0.35F;
constexpr Index kDirectionsForTrees = 24;

/// A part of the facts' share of the squared distance between places, and of the linear kernel.
struct Weight {
    float ofDistance = 0;
    float ofSlope = 0;
};
constexpr Weight kOfNumbers{0.25F, 0.15F};
constexpr Weight kOfTotals{0.11F, 0.3F};
constexpr Weight kOfDetails{0.12F, 0.5F};
constexpr float kOfReading = 0.45F;
constexpr Weight kOfBaseline{0.2F, 0.3F};
constexpr float kNoiseOfBaseline = 1.5F;

constexpr Index kDirections = 160;
constexpr double kUsualDiscount = 1.25;

Eigen::Map<const VectorXf> vectorOf(std::span<const float> values) {
    return {values.data(), std::ssize(values)};
}

std::vector<float> flat(const MatrixXf& values) {
    return {values.data(), values.data() + values.size()};
}

/// The facts above the reading.
VectorXf inputOf(const Appraisal& card, double manaValue) {
    std::vector<float> values = card.numbersAt(manaValue);
    if (card.effects.empty()) {
        values.append_range(card.anatomy.totalsAt(manaValue));
        values.append_range(card.anatomy.details());
    }
    values.append_range(card.effects);
    values.append_range(card.reading);
    return vectorOf(values);
}

/// Each phrase by its rarity, to a length of 1.
VectorXf phraseValuesOf(const Appraisal& card, std::span<const float> rarities) {
    return VectorXf(vectorOf(rarities)(card.phrases)).normalized();
}

/// Orthonormal columns that span most of the columns' variance, by subspace iteration.
MatrixXf mainDirectionsOf(const MatrixXf& columns) {
    Random random;
    MatrixXf directions = MatrixXf::NullaryExpr(columns.rows(), std::min(kDirections, columns.rows()),
                                                [&] { return static_cast<float>(random.normal()); });
    for (int round = 0; round < 3; ++round) {
        directions = columns * (columns.transpose() * directions);
        for (Index next = 0; next < directions.cols(); ++next) {
            const auto earlier = directions.leftCols(next);
            directions.col(next) -= earlier * (earlier.transpose() * directions.col(next)).eval();
            directions.col(next).normalize();
        }
    }
    return directions;
}

/// For each bucket, the cards that have it and with what value.
using Postings = std::vector<std::vector<std::pair<Index, float>>>;

Postings learnPhrases(std::span<const Appraisal> cards, std::vector<float>& rarities) {
    rarities.assign(kBuckets, 0);
    for (const Appraisal& card : cards) {
        for (const int bucket : card.phrases) {
            ++rarities[bucket];
        }
    }
    for (float& count : rarities) {
        count = count < 2 ? 0 : 1 + std::log(static_cast<float>(cards.size()) / count);
    }
    Postings postings(kBuckets);
    for (Index card = 0; card < std::ssize(cards); ++card) {
        const VectorXf values = phraseValuesOf(cards[card], rarities);
        for (Index phrase = 0; phrase < values.size(); ++phrase) {
            postings[cards[card].phrases[phrase]].emplace_back(card, values[phrase]);
        }
    }
    return postings;
}

/// What the centred inputs are multiplied by, and then the squares of the facts' slopes.
std::pair<VectorXf, VectorXf> scalesFor(const MatrixXf& centred, const Appraisal& sample, Evidence evidence) {
    const Index numbers = std::ssize(sample.numbersAt(0));
    const Index details = std::ssize(sample.anatomy.details());
    const Index reading = std::ssize(sample.reading);
    const Index facts = centred.rows() - reading;
    const VectorXf variances = centred.array().square().rowwise().mean();
    VectorXf scales = (variances.array() + 1e-4F).rsqrt();
    VectorXf slopes(facts);
    const auto weigh = [&](Index first, Index count, Weight weight) {
        scales.segment(first, count) *= std::sqrt(weight.ofDistance / std::max<Index>(count, 1));
        slopes.segment(first, count).setConstant(weight.ofSlope / weight.ofDistance);
    };
    weigh(0, numbers, evidence == Evidence::Full ? kOfNumbers : kOfBaseline);
    weigh(numbers, facts - numbers - details, kOfTotals);
    // Details keep their proportions, or the rarest would count for most.
    scales.segment(facts - details, details)
        .setConstant(
            1 / std::sqrt((variances.segment(facts - details, details).sum() + 1e-4F) / std::max<Index>(details, 1)));
    weigh(facts - details, details, kOfDetails);
    scales.tail(reading) *= std::sqrt(kOfReading / reading);

    // The last numbers compare the cost with its forecast, which has seen the rated cards and not those to come.
    constexpr Index kFromForecast = 2;
    scales.segment(numbers - kFromForecast, kFromForecast).setZero();
    if (evidence == Evidence::Plain) {
        scales.tail(scales.size() - numbers).setZero();
    } else { // The traits that the marginal likelihood favours.
        using enum Appraisal::Trait;
        scales(std::array{Rarity, IsRare, IsLegendary}) *= 2;
        scales(std::array{ColorCount, CostsX, Length}) *= 1.3F;
    }
    return {scales, slopes};
}

/// A row for each colour in each set, in which a card's colours sum to 1.
MatrixXf colorsInSets(std::span<const Appraisal> cards, std::span<const int> sets) {
    const Index colors = std::ssize(kColorLetters);
    MatrixXf shares = MatrixXf::Zero(colors * (std::ranges::max(sets) + 1), std::ssize(cards));
    for (Index card = 0; card < std::ssize(cards); ++card) {
        const std::string own = colorsAmong(cards[card].colors);
        for (const char color : own) {
            shares((colors * sets[card]) + static_cast<Index>(kColorLetters.find(color)), card) = 1.F / own.size();
        }
    }
    return shares;
}

/// Only the lower triangle is filled.
MatrixXf likenessOf(const MatrixXf& places) {
    MatrixXf kernel = MatrixXf::Zero(places.cols(), places.cols());
    kernel.selfadjointView<Eigen::Lower>().rankUpdate(places.transpose(), 2);
    const VectorXf lengths = places.colwise().squaredNorm();
    kernel.colwise() -= lengths;
    kernel.rowwise() -= lengths.transpose();
    return kLikeness * kernel.array().exp();
}

} // namespace

void learnStrength(std::span<const Appraisal> cards, std::span<const double> scores, std::span<const int> sets,
                   Evidence evidence, JudgeTables& tables) {
    const Index count = std::ssize(cards);
    const Index reading = std::ssize(cards.front().reading);
    MatrixXf inputs(inputOf(cards.front(), 0).size(), count);
    for (Index card = 0; card < count; ++card) {
        inputs.col(card) = inputOf(cards[card], cards[card].manaValue);
    }
    const VectorXf means = inputs.rowwise().mean();
    inputs.colwise() -= means;
    const auto [scales, slopes] = scalesFor(inputs, cards.front(), evidence);
    inputs = scales.asDiagonal() * inputs;

    const MatrixXf facts = inputs.topRows(inputs.rows() - reading);
    const bool isFull = evidence == Evidence::Full;
    const MatrixXf directions =
        isFull ? mainDirectionsOf(inputs.bottomRows(reading)) : MatrixXf::Zero(reading, std::min(kDirections, reading));
    MatrixXf places(facts.rows() + directions.cols(), count);
    places << facts, directions.transpose() * inputs.bottomRows(reading);

    MatrixXf kernel = isFull ? likenessOf(places) : MatrixXf::Zero(count, count);
    const MatrixXf colors = (isFull ? std::sqrt(kColorInSet) : 0) * colorsInSets(cards, sets);
    MatrixXf linear(facts.rows() + colors.rows(), count);
    linear << slopes.cwiseSqrt().asDiagonal() * facts, colors;
    kernel.selfadjointView<Eigen::Lower>().rankUpdate(linear.transpose());
    const float ofPhrases = isFull ? kPhrases : 1;
    const Postings postings = learnPhrases(cards, tables.numbers["phrase_rarities"]);
    for (const auto& sharers : postings) {
        for (const auto& [column, first] : sharers) {
            for (const auto& [row, second] : sharers) {
                kernel(row, column) += ofPhrases * first * second;
            }
        }
    }
    kernel.diagonal().array() += isFull ? kNoise : kNoiseOfBaseline;
    const VectorXf targets = Eigen::VectorXd::Map(scores.data(), count).cast<float>();
    const VectorXf pulls = kernel.llt().solve(targets);

    tables.numbers["phrase_weights"] = mapped(postings, [&](const auto& sharers) {
        float weight = 0;
        for (const auto& [card, value] : sharers) {
            weight += ofPhrases * pulls[card] * value;
        }
        return weight;
    });
    tables.numbers["means"] = flat(means);
    tables.numbers["scales"] = flat(scales);
    tables.numbers["directions"] = flat(directions);
    tables.numbers["fact_weights"] = flat(slopes.cwiseProduct(facts * pulls));
    tables.numbers["places"] = flat(places);
    tables.numbers["pulls"] = flat((isFull ? kLikeness : 0) * pulls);
    if (isFull) {
        const auto forTrees = places.topRows(std::min(facts.rows() + kDirectionsForTrees, places.rows()));
        tables.numbers["trees"] = growForest(mapped(forTrees.rowwise(), [](const auto& row) { return flat(row); }),
                                             flat(targets - (colors.transpose() * (colors * pulls))));
    }
}

double predictScore(const JudgeTables& tables, const Appraisal& card, double manaValue) {
    const auto matrixAt = [&](const char* name, Index rows, Index columns = 1) {
        return MatrixXf::Map(tables.at(name, rows * columns).data(), rows, columns);
    };
    VectorXf input = inputOf(card, manaValue);
    input = (input - matrixAt("means", input.size())).cwiseProduct(matrixAt("scales", input.size()));
    const Index reading = std::ssize(card.reading);
    const Index directions = std::min(kDirections, reading);
    const VectorXf facts = input.head(input.size() - reading);
    VectorXf place(facts.size() + directions);
    place << facts, matrixAt("directions", reading, directions).transpose() * input.tail(reading);

    const Index rated = tables.numbers.contains("pulls") ? std::ssize(tables.numbers.at("pulls")) : 0;
    const auto places = matrixAt("places", place.size(), rated);
    VectorXf distances(rated);
    for (Index other = 0; other < rated; ++other) { // Eigen does not vectorise this as one expression.
        distances[other] = (places.col(other) - place).squaredNorm();
    }
    const double smooth = (-distances).array().exp().matrix().dot(vectorOf(tables.at("pulls", rated))) +
                          facts.dot(vectorOf(tables.at("fact_weights", facts.size()))) +
                          phraseValuesOf(card, tables.at("phrase_rarities", kBuckets))
                              .dot(vectorOf(tables.at("phrase_weights", kBuckets))(card.phrases));
    const auto trees = tables.numbers.find("trees");
    return trees == tables.numbers.end()
               ? smooth
               : std::lerp(smooth, askForest(trees->second, std::span(place.data(), place.size())), kTrustInTrees);
}

double scoreOf(const JudgeTables& tables, const Appraisal& card) {
    const double leeway = kUsualDiscount + card.doubt;
    const double usual = card.hasPrice
                             ? std::clamp<double>(card.manaValue, card.likelyValue - leeway, card.likelyValue + leeway)
                             : card.manaValue;
    return predictScore(tables, card, usual) + (kWorthOfMana * (usual - card.manaValue));
}

} // namespace triptych::cards
