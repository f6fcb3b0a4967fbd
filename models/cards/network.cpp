#include "models/cards/network.h"

#include "core/common/views.h"
#include "models/common/device.h"

#include <fmt/format.h>
#include <torch/nn/init.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

namespace nn = torch::nn;

constexpr int kHeads = NetworkShape::kHeads;
constexpr int kHeadWidth = NetworkShape::kHeadWidth;

nn::LayerNorm makeNorm(int width) {
    return nn::LayerNorm(nn::LayerNormOptions({width}));
}

nn::LSTM makeLstm(int width) {
    nn::LSTM lstm(nn::LSTMOptions(width, width));
    const torch::NoGradGuard noGradients;
    lstm->named_parameters()["bias_hh_l0"].slice(0, width, 2 * width).fill_(1); // Start out remembering.
    return lstm;
}

torch::Tensor toTensor(std::span<const int> tokens, torch::Device device) {
    return torch::tensor(std::vector<std::int64_t>(tokens.begin(), tokens.end())).to(device);
}

/// Examples side by side, [steps, cards].
struct Batch {
    torch::Tensor inputs;
    torch::Tensor labels;
    torch::Tensor weights;
    torch::Tensor isPadding;
    std::int64_t handover = 0;
};

/// Separate encoders must all finish at one step, so there each example is padded in front.
Batch collate(std::span<const Example> examples, bool alignsEncoders, torch::Device device) {
    Batch batch;
    batch.handover = alignsEncoders ? std::ranges::max(examples, {}, &Example::encoderSteps).encoderSteps : 0;
    const auto offsetOf = [&](const Example& example) {
        return alignsEncoders ? batch.handover - example.encoderSteps : 0;
    };
    std::int64_t length = 0;
    for (const Example& example : examples) {
        length = std::max(length, offsetOf(example) + std::ssize(example.steps));
    }
    const torch::Tensor tokens = torch::zeros({3, length, std::ssize(examples)}, torch::kLong);
    const torch::Tensor weights = torch::zeros({length, std::ssize(examples)});
    auto token = tokens.accessor<std::int64_t, 3>();
    auto weight = weights.accessor<float, 2>();
    for (const auto& [card, example] : enumerated(examples)) {
        std::int64_t at = offsetOf(example);
        for (const Example::Step& step : example.steps) {
            token[0][at][card] = step.input;
            token[1][at][card] = step.label;
            token[2][at][card] = 1;
            weight[at++][card] = step.weight;
        }
    }
    batch.inputs = tokens[0].to(device);
    batch.labels = tokens[1].to(device);
    batch.isPadding = (tokens[2] == 0).to(device);
    batch.weights = weights.to(device);
    return batch;
}

} // namespace

Network::Network(const NetworkShape& shape, double dropout) : shape_(shape), dropout_(dropout) {
    embedding_ = register_parameter("embedding", torch::randn({shape.vocabulary, shape.width}) * 0.03);
    outputBias_ = register_parameter("output_bias", torch::zeros({shape.vocabulary}));
    for (int index = 0; index < shape.layers; ++index) {
        Layer& layer = layers_.emplace_back();
        layer.norm = register_module(fmt::format("norm{}", index), makeNorm(shape.width));
        layer.decoder = register_module(fmt::format("decoder{}", index), makeLstm(shape.width));
        layer.encoder = shape.sharesLayers ? layer.decoder
                                           : register_module(fmt::format("encoder{}", index), makeLstm(shape.width));
    }
    attentionNorm_ = register_module("attention_norm", makeNorm(shape.width));
    attentionIn_ = register_module("attention_in", nn::Linear(shape.width, 3 * kHeads * kHeadWidth));
    attentionOut_ = register_module("attention_out", nn::Linear(kHeads * kHeadWidth, shape.width));
    outputNorm_ = register_module("output_norm", makeNorm(shape.width));
}

void Network::inherit(const Network& other, std::span<const int> nearest, double noise) {
    const torch::NoGradGuard noGradients;
    const auto theirs = other.named_parameters();
    for (auto& parameter : named_parameters()) {
        const torch::Tensor& learned = theirs[parameter.key()];
        if (parameter->is_same(embedding_) || parameter->is_same(outputBias_)) {
            parameter->mul_(noise).add_(learned.index_select(0, toTensor(nearest, learned.device())));
        } else {
            parameter->copy_(learned);
        }
    }
}

torch::Tensor Network::drop(const torch::Tensor& values) const {
    if (!is_training()) {
        return values;
    }
    // One mask for all steps of a card, as is usual for LSTMs. It is also far cheaper to draw.
    return values * torch::dropout(torch::ones_like(values[0]), dropout_, true);
}

torch::Tensor Network::embed(const torch::Tensor& tokens) const {
    return drop(torch::embedding(embedding_, tokens));
}

torch::Tensor Network::run(const torch::Tensor& tokens, const torch::Tensor& isPadding, std::int64_t handover,
                           Memory* last) {
    torch::Tensor stream = embed(tokens);
    std::vector<torch::Tensor> hidden;
    std::vector<torch::Tensor> cells;
    for (const auto& [index, layer] : enumerated(layers_)) {
        const torch::Tensor input = layer.norm(stream);
        const bool handsOver = !shape_.sharesLayers && handover < tokens.size(0);
        auto [output, state] = layer.encoder(handsOver ? input.slice(0, 0, handover) : input);
        if (handsOver) {
            output = torch::cat({output, std::get<0>(layer.decoder(input.slice(0, handover), state))});
        }
        hidden.push_back(std::get<0>(state)[0][0]);
        cells.push_back(std::get<1>(state)[0][0]);
        stream = stream + drop(output);
        if (index + 1 == shape_.attentionAfter) {
            stream = stream + drop(attend(stream, isPadding, handover, last));
        }
    }
    if (last != nullptr) {
        last->hidden = torch::stack(hidden);
        last->cell = torch::stack(cells);
    }
    return stream;
}

torch::Tensor Network::attend(const torch::Tensor& stream, const torch::Tensor& isPadding, std::int64_t handover,
                              Memory* last) {
    const std::int64_t length = stream.size(0);
    const torch::Tensor projected = attentionIn_(attentionNorm_(stream)).view({length, -1, 3, kHeads, kHeadWidth});
    if (last != nullptr) {
        last->keysAndValues = projected.select(1, 0).slice(1, 1).contiguous();
    }
    const auto parts = projected.permute({2, 1, 3, 0, 4}).unbind();
    torch::Tensor attended;
    if (shape_.sharesLayers) {
        attended = torch::scaled_dot_product_attention(parts[0], parts[1], parts[2], {}, 0, /*is_causal=*/true);
    } else {
        const torch::Tensor visible = ~isPadding.slice(0, 0, handover).t().reshape({-1, 1, 1, handover});
        attended = torch::scaled_dot_product_attention(parts[0], parts[1].slice(2, 0, handover),
                                                       parts[2].slice(2, 0, handover), visible);
    }
    return attentionOut_(attended.permute({2, 0, 1, 3}).flatten(2));
}

torch::Tensor Network::predict(const torch::Tensor& outputs, bool ofNames) const {
    const std::int64_t first = ofNames ? shape_.nameStart : 0;
    const std::int64_t end = ofNames ? shape_.vocabulary : shape_.nameStart;
    return torch::linear(outputs, embedding_.slice(0, first, end), outputBias_.slice(0, first, end)).log_softmax(1);
}

torch::Tensor Network::loss(std::span<const Example> examples) {
    const Batch batch = collate(examples, !shape_.sharesLayers, device());
    const torch::Tensor outputs =
        drop(outputNorm_(run(batch.inputs, batch.isPadding, batch.handover, nullptr))).flatten(0, 1);
    const torch::Tensor labels = batch.labels.flatten();
    const torch::Tensor weights = batch.weights.flatten();
    torch::Tensor total = torch::zeros({}, outputs.options());
    for (const bool ofNames : {false, true}) {
        const torch::Tensor rows = ((weights > 0) & ((labels >= shape_.nameStart) == ofNames)).nonzero().squeeze(1);
        const torch::Tensor wanted = labels.index_select(0, rows) - (ofNames ? shape_.nameStart : 0);
        const torch::Tensor predicted = predict(outputs.index_select(0, rows), ofNames);
        total = total - predicted.gather(1, wanted.unsqueeze(1)).squeeze(1).dot(weights.index_select(0, rows));
    }
    return total;
}

std::vector<double> Network::losses(std::span<const Example> examples) {
    useCpuThreads(1);
    const c10::InferenceMode inference;
    std::vector<double> each;
    for (const Example& example : examples) {
        each.push_back(loss({&example, 1}).item<double>());
    }
    return each;
}

Network::Memory Network::encode(std::span<const int> tokens) {
    useCpuThreads(1);
    const c10::InferenceMode inference;
    const torch::Tensor inputs = toTensor(tokens, device()).unsqueeze(1);
    Memory memory;
    run(inputs, torch::zeros_like(inputs, torch::kBool), inputs.size(0), &memory);
    return memory;
}

torch::Tensor Network::attendFromStep(const torch::Tensor& stream, std::span<Memory> memories) {
    const torch::Tensor projected = attentionIn_(attentionNorm_(stream)).view({-1, 3, kHeads, kHeadWidth});
    std::vector<torch::Tensor> attended;
    for (const auto& [card, memory] : enumerated(memories)) {
        const torch::Tensor own = projected[card];
        if (shape_.sharesLayers) {
            memory.keysAndValues = torch::cat({memory.keysAndValues, own.slice(0, 1).unsqueeze(0)});
        }
        const torch::Tensor scores = (memory.keysAndValues.select(1, 0) * own[0]).sum(2, true) / std::sqrt(kHeadWidth);
        attended.push_back((scores.softmax(0) * memory.keysAndValues.select(1, 1)).sum(0));
    }
    return attentionOut_(torch::stack(attended).flatten(1));
}

std::vector<std::vector<float>> Network::step(std::span<Memory> memories, std::span<const int> tokens, bool ofNames) {
    const c10::InferenceMode inference;
    const auto gather = [&](torch::Tensor Memory::* part) {
        std::vector<torch::Tensor> parts(memories.size());
        std::ranges::transform(memories, parts.begin(), part);
        return torch::stack(parts, 1);
    };
    const torch::Tensor hidden = gather(&Memory::hidden);
    const torch::Tensor cells = gather(&Memory::cell);
    torch::Tensor stream = embed(toTensor(tokens, device()));
    for (const auto& [index, layer] : enumerated(layers_)) {
        const std::tuple before(hidden.narrow(0, index, 1), cells.narrow(0, index, 1));
        const auto [output, after] = layer.decoder(layer.norm(stream).unsqueeze(0), before);
        std::get<0>(before).copy_(std::get<0>(after));
        std::get<1>(before).copy_(std::get<1>(after));
        stream = stream + output[0];
        if (index + 1 == shape_.attentionAfter) {
            stream = stream + attendFromStep(stream, memories);
        }
    }
    const torch::Tensor predicted = predict(outputNorm_(stream), ofNames).cpu();
    std::vector<std::vector<float>> rows;
    for (const auto& [card, memory] : enumerated(memories)) {
        memory.hidden = hidden.select(1, card);
        memory.cell = cells.select(1, card);
        const float* first = predicted[card].data_ptr<float>();
        rows.emplace_back(first, first + predicted.size(1));
    }
    return rows;
}

FusedNetwork Network::fused() const {
    const auto parameters = named_parameters();
    return {shape_, [&](const std::string& name) -> Eigen::MatrixXf {
                using ByRows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
                const torch::Tensor values = parameters[name].detach().cpu().contiguous();
                return Eigen::Map<const ByRows>(values.data_ptr<float>(), values.size(0),
                                                values.dim() == 2 ? values.size(1) : 1);
            }};
}

} // namespace triptych::cards
