#include "models/cards/fused_network.h"

#include "core/common/mapped.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

constexpr std::size_t kBatch = 16;
constexpr int kHeadWidth = NetworkShape::kHeadWidth;
constexpr int kAttentionWidth = NetworkShape::kHeads * kHeadWidth;

ByteMatrix linearOf(const FusedNetwork::Parameters& parameter, const std::string& name) {
    return {parameter(name + ".weight"), parameter(name + ".bias")};
}

ByteMatrix gatesOf(const FusedNetwork::Parameters& parameter, const std::string& lstm) {
    const MatrixXf fromInput = parameter(lstm + ".weight_ih_l0");
    MatrixXf both(fromInput.rows(), 2 * fromInput.cols());
    both << fromInput, parameter(lstm + ".weight_hh_l0");
    return {both, parameter(lstm + ".bias_ih_l0") + parameter(lstm + ".bias_hh_l0")};
}

/// One head's weighted mean of the values. `keysAndValues` starts at that head's first key.
Eigen::Vector<float, kHeadWidth> attend(const Eigen::Vector<float, kHeadWidth>& query, const float* keysAndValues,
                                        Index steps) {
    using Steps = Eigen::Map<const Eigen::Matrix<float, kHeadWidth, Eigen::Dynamic>, Eigen::Unaligned,
                             Eigen::OuterStride<2 * kAttentionWidth>>;
    const Steps keys(keysAndValues, kHeadWidth, steps);
    const Steps values(keysAndValues + kAttentionWidth, kHeadWidth, steps);
    Eigen::ArrayXf weights(steps);
    for (Index step = 0; step < steps; ++step) {
        weights[step] = keys.col(step).dot(query) / std::sqrt(float{kHeadWidth});
    }
    weights = (weights - weights.maxCoeff()).exp();
    Eigen::Vector<float, kHeadWidth> sum = decltype(sum)::Zero();
    for (Index step = 0; step < steps; ++step) {
        sum += weights[step] * values.col(step);
    }
    return sum / weights.sum();
}

} // namespace

MatrixXf FusedNetwork::Norm::operator()(MatrixXf columns) const {
    constexpr float kEpsilon = 1e-5F; // LibTorch's default.
    for (auto column : columns.colwise()) {
        column.array() -= column.mean();
        const float deviation = std::sqrt(column.array().square().mean() + kEpsilon);
        column = (column.array() * (1 / deviation) * gain) + bias;
    }
    return columns;
}

FusedNetwork::FusedNetwork(const NetworkShape& shape, const Parameters& parameter) : shape_(shape) {
    const auto normOf = [&](const std::string& name) {
        return Norm{parameter(name + ".weight"), parameter(name + ".bias")};
    };
    for (int layer = 0; layer < shape.layers; ++layer) {
        layers_.push_back({normOf(fmt::format("norm{}", layer)),
                           shape.sharesLayers ? ByteMatrix() : gatesOf(parameter, fmt::format("encoder{}", layer)),
                           gatesOf(parameter, fmt::format("decoder{}", layer))});
    }
    attentionNorm_ = normOf("attention_norm");
    attentionIn_ = linearOf(parameter, "attention_in");
    attentionOut_ = linearOf(parameter, "attention_out");
    outputNorm_ = normOf("output_norm");

    const MatrixXf embedding = parameter("embedding");
    const MatrixXf bias = parameter("output_bias");
    const int names = shape.vocabulary - shape.nameStart;
    embedding_ = embedding.transpose();
    rulesTokens_ = {embedding.topRows(shape.nameStart), bias.topRows(shape.nameStart)};
    nameTokens_ = {embedding.bottomRows(names), bias.bottomRows(names)};
}

FusedNetwork::Memory FusedNetwork::emptyMemory() const {
    return {MatrixXf::Zero(shape_.width, shape_.layers), MatrixXf::Zero(shape_.width, shape_.layers)};
}

void FusedNetwork::addLstm(int layer, Side side, std::span<Memory* const> memories, MatrixXf& stream) const {
    const Layer& weights = layers_[layer];
    const Index width = shape_.width;
    MatrixXf inputs(2 * width, stream.cols());
    inputs.topRows(width) = weights.norm(stream);
    for (Index card = 0; card < stream.cols(); ++card) {
        inputs.col(card).tail(width) = memories[card]->hidden.col(layer);
    }
    const bool isOwnEncoder = side == Side::Encoder && !shape_.sharesLayers;
    const MatrixXf gates = (isOwnEncoder ? weights.encoderGates : weights.decoderGates)(inputs);
    for (Index card = 0; card < stream.cols(); ++card) {
        enum Gate { Input, Forget, Candidate, Output };
        const auto raw = [&](Gate gate) { return gates.col(card).segment(gate * width, width).array(); };
        // The logistic function, by way of the faster tanh.
        const auto openness = [&](Gate gate) { return 0.5F + (0.5F * (0.5F * raw(gate)).tanh()); };
        auto cell = memories[card]->cell.col(layer);
        auto hidden = memories[card]->hidden.col(layer);
        cell = (openness(Forget) * cell.array()) + (openness(Input) * raw(Candidate).tanh());
        hidden = openness(Output) * cell.array().tanh();
        stream.col(card) += hidden;
    }
}

void FusedNetwork::addAttention(Side side, std::span<Memory* const> memories, MatrixXf& stream) const {
    const MatrixXf projected = attentionIn_(attentionNorm_(stream));
    MatrixXf attended(kAttentionWidth, stream.cols());
    for (Index card = 0; card < stream.cols(); ++card) {
        const auto own = projected.col(card);
        std::vector<float>& seen = memories[card]->keysAndValues;
        if (shape_.sharesLayers || side == Side::Encoder) {
            seen.insert(seen.end(), own.data() + kAttentionWidth, own.data() + own.size());
        }
        for (Index head = 0; head < kAttentionWidth; head += kHeadWidth) {
            attended.col(card).segment<kHeadWidth>(head) =
                attend(own.segment<kHeadWidth>(head), seen.data() + head, std::ssize(seen) / (2 * kAttentionWidth));
        }
    }
    stream += attentionOut_(attended);
}

void FusedNetwork::addLayer(int layer, Side side, std::span<Memory* const> memories, MatrixXf& stream) const {
    addLstm(layer, side, memories, stream);
    if (layer + 1 == shape_.attentionAfter) {
        addAttention(side, memories, stream);
    }
}

MatrixXf FusedNetwork::advance(std::span<Memory* const> memories, std::span<const int> tokens, Side side) const {
    MatrixXf stream = embedding_(Eigen::placeholders::all, tokens);
    for (int layer = 0; layer < shape_.layers; ++layer) {
        addLayer(layer, side, memories, stream);
    }
    return outputNorm_(std::move(stream));
}

MatrixXf FusedNetwork::predict(const MatrixXf& outputs, bool ofNames) const {
    MatrixXf scores = (ofNames ? nameTokens_ : rulesTokens_)(outputs);
    for (auto column : scores.colwise()) {
        column.array() -= column.maxCoeff();
        column.array() -= std::log(column.array().exp().sum());
    }
    return scores;
}

FusedNetwork::Memory FusedNetwork::encode(std::span<const int> tokens) const {
    Memory memory = emptyMemory();
    Memory* const only = &memory;
    auto streams = mapped(tokens, [this](int token) -> MatrixXf { return embedding_.col(token); });
    // A layer at a time, since one layer's weights stay in the processor's cache and all of them do not.
    for (int layer = 0; layer < shape_.layers; ++layer) {
        for (MatrixXf& stream : streams) {
            addLayer(layer, Side::Encoder, {&only, 1}, stream);
        }
    }
    return memory;
}

std::vector<std::vector<float>> FusedNetwork::step(std::span<Memory> memories, std::span<const int> tokens,
                                                   bool ofNames) const {
    std::vector<Memory*> pointers(memories.size());
    std::ranges::transform(memories, pointers.begin(), [](Memory& memory) { return &memory; });
    const MatrixXf predicted = predict(advance(pointers, tokens, Side::Decoder), ofNames);
    std::vector<std::vector<float>> rows;
    for (const auto column : predicted.colwise()) {
        rows.emplace_back(column.data(), column.data() + column.size());
    }
    return rows;
}

void FusedNetwork::addLosses(std::span<const Example> examples, std::span<double> losses) const {
    std::vector memories(examples.size(), emptyMemory());
    // Feeds every example that has such a step on that side. False if none has.
    const auto feed = [&](Side side, std::size_t offset) {
        std::vector<Memory*> fed;
        std::vector<int> tokens;
        std::vector<std::pair<const Example::Step*, double*>> scored;
        for (std::size_t card = 0; card < examples.size(); ++card) {
            const std::span all(examples[card].steps);
            const auto steps = side == Side::Encoder ? all.first(examples[card].encoderSteps)
                                                     : all.subspan(examples[card].encoderSteps);
            if (offset < steps.size()) {
                fed.push_back(&memories[card]);
                tokens.push_back(steps[offset].input);
                scored.emplace_back(&steps[offset], &losses[card]);
            }
        }
        if (fed.empty()) {
            return false;
        }
        const MatrixXf outputs = advance(fed, tokens, side);
        MatrixXf predicted[2];
        for (Index card = 0; card < outputs.cols(); ++card) {
            if (const auto [step, loss] = scored[card]; step->weight > 0) {
                const bool isName = step->label >= shape_.nameStart;
                MatrixXf& scores = predicted[isName ? 1 : 0];
                if (scores.size() == 0) {
                    scores = predict(outputs, isName);
                }
                *loss -= step->weight * scores(step->label - (isName ? shape_.nameStart : 0), card);
            }
        }
        return true;
    };
    for (const Side side : {Side::Encoder, Side::Decoder}) {
        for (std::size_t offset = 0; feed(side, offset);) {
            ++offset;
        }
    }
}

std::vector<double> FusedNetwork::losses(std::span<const Example> examples) const {
    std::vector<double> losses(examples.size());
    for (std::size_t first = 0; first < examples.size(); first += kBatch) {
        const std::size_t count = std::min(kBatch, examples.size() - first);
        addLosses(examples.subspan(first, count), std::span(losses).subspan(first, count));
    }
    return losses;
}

void FusedNetwork::readBatch(std::span<const std::vector<int>> cards, std::vector<CardReading>& readings) const {
    enum Part { MeanOutput, LastOutput, MeanHidden, LastCell, Parts };
    std::vector memories(cards.size(), emptyMemory());
    std::vector<MatrixXf> states(cards.size(), MatrixXf::Zero(shape_.width, Parts));
    const std::size_t longest = std::ranges::max(cards, {}, &std::vector<int>::size).size();
    for (std::size_t offset = 0; offset < longest; ++offset) {
        std::vector<Memory*> fed;
        std::vector<int> tokens;
        for (std::size_t card = 0; card < cards.size(); ++card) {
            if (offset < cards[card].size()) {
                fed.push_back(&memories[card]);
                tokens.push_back(cards[card][offset]);
            }
        }
        const MatrixXf outputs = advance(fed, tokens, Side::Encoder);
        for (Index column = 0; column < outputs.cols(); ++column) {
            const Index card = fed[column] - memories.data();
            const auto steps = static_cast<float>(cards[card].size());
            states[card].col(MeanOutput) += outputs.col(column) / steps;
            states[card].col(LastOutput) = outputs.col(column);
            states[card].col(MeanHidden) += fed[column]->hidden.rightCols<1>() / steps;
            states[card].col(LastCell) = fed[column]->cell.col(0);
        }
    }
    for (const MatrixXf& state : states) {
        const MatrixXf next = predict(state.col(LastOutput), false);
        readings.push_back({{state.data(), state.data() + state.size()}, {next.data(), next.data() + next.size()}});
    }
}

std::vector<CardReading> FusedNetwork::read(std::span<const std::vector<int>> cards) const {
    std::vector<CardReading> readings;
    for (std::size_t first = 0; first < cards.size(); first += kBatch) {
        readBatch(cards.subspan(first, std::min(kBatch, cards.size() - first)), readings);
    }
    return readings;
}

} // namespace triptych::cards
