#include "core/cards/magic/judge/strength.h"

#include "core/common/mapped.h"
#include "core/common/random.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <cmath>

namespace triptych::cards {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;

// The kernel is  phrases·phrases' + kLinear × facts·facts' + kLikeness × exp(-|place - place'|²),  where a card's
// place is made of its facts (numbers and effects) and of the main directions of the encoder's reading.
constexpr float kLinear = 1.5F;
constexpr float kLikeness = 3;
constexpr float kNoise = 1.5F;
constexpr float kNumbersWeight = 0.2F;
constexpr float kEffectWeight = 0.05F;
constexpr float kReadingWeight = 0.3F;
constexpr Index kDirections = 160;

Eigen::Map<const VectorXf> vectorOf(std::span<const float> values) {
    return {values.data(), std::ssize(values)};
}

std::vector<float> flat(const MatrixXf& values) {
    return {values.data(), values.data() + values.size()};
}

/// Numbers, effects and the reading, one above another.
VectorXf inputOf(const Appraisal& card, double manaValue) {
    std::vector<float> values = card.numbersAt(manaValue);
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

/// Gives the rows of each part of the centred inputs their share of the kernel.
VectorXf scalesFor(const MatrixXf& centred, const Appraisal& sample, Evidence evidence) {
    const Index effects = std::ssize(sample.effects);
    const Index reading = std::ssize(sample.reading);
    const Index numbers = centred.rows() - effects - reading;
    VectorXf scales = (centred.array().square().rowwise().mean() + 1e-4F).rsqrt();
    scales.head(numbers) *= std::sqrt(kNumbersWeight / numbers);
    scales.segment(numbers, effects).setConstant(std::sqrt(kEffectWeight));
    scales.tail(reading) *= std::sqrt(kReadingWeight / reading);
    if (evidence == Evidence::Plain) {
        constexpr Index kFromForecast = 2;
        scales.tail(kFromForecast + effects + reading).setZero();
    }
    return scales;
}

} // namespace

void learnStrength(std::span<const Appraisal> cards, std::span<const double> scores, Evidence evidence,
                   JudgeTables& tables) {
    const Index count = std::ssize(cards);
    const Index reading = std::ssize(cards.front().reading);
    MatrixXf inputs(inputOf(cards.front(), 0).size(), count);
    for (Index card = 0; card < count; ++card) {
        inputs.col(card) = inputOf(cards[card], cards[card].manaValue);
    }
    const VectorXf means = inputs.rowwise().mean();
    inputs.colwise() -= means;
    const VectorXf scales = scalesFor(inputs, cards.front(), evidence);
    inputs = scales.asDiagonal() * inputs;

    const MatrixXf facts = inputs.topRows(inputs.rows() - reading);
    const bool isFull = evidence == Evidence::Full;
    const MatrixXf directions =
        isFull ? mainDirectionsOf(inputs.bottomRows(reading)) : MatrixXf::Zero(reading, std::min(kDirections, reading));
    MatrixXf places(facts.rows() + directions.cols(), count);
    places << facts, directions.transpose() * inputs.bottomRows(reading);

    MatrixXf kernel = kLinear * facts.transpose() * facts;
    if (isFull) {
        const VectorXf lengths = places.colwise().squaredNorm();
        MatrixXf nearness = 2 * places.transpose() * places;
        nearness.colwise() -= lengths;
        nearness.rowwise() -= lengths.transpose();
        kernel.array() += kLikeness * nearness.array().exp();
    }
    const Postings postings = learnPhrases(cards, tables.numbers["phrase_rarities"]);
    for (const auto& sharers : postings) {
        for (const auto& [column, first] : sharers) {
            for (const auto& [row, second] : sharers) {
                kernel(row, column) += first * second;
            }
        }
    }
    kernel.diagonal().array() += kNoise;
    const VectorXf pulls = kernel.llt().solve(Eigen::VectorXd::Map(scores.data(), count).cast<float>().eval());

    tables.numbers["phrase_weights"] = mapped(postings, [&](const auto& sharers) {
        float weight = 0;
        for (const auto& [card, value] : sharers) {
            weight += pulls[card] * value;
        }
        return weight;
    });
    tables.numbers["means"] = flat(means);
    tables.numbers["scales"] = flat(scales);
    tables.numbers["directions"] = flat(directions);
    tables.numbers["fact_weights"] = flat(kLinear * facts * pulls);
    tables.numbers["places"] = flat(places);
    tables.numbers["pulls"] = flat((isFull ? kLikeness : 0) * pulls);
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
    return (-distances).array().exp().matrix().dot(vectorOf(tables.at("pulls", rated))) +
           facts.dot(vectorOf(tables.at("fact_weights", facts.size()))) +
           phraseValuesOf(card, tables.at("phrase_rarities", kBuckets))
               .dot(vectorOf(tables.at("phrase_weights", kBuckets))(card.phrases));
}

} // namespace triptych::cards
