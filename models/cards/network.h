#pragma once

#include "models/cards/fused_network.h"

#include <torch/nn/module.h>
#include <torch/nn/modules/linear.h>
#include <torch/nn/modules/normalization.h>
#include <torch/nn/modules/rnn.h>

#include <span>
#include <vector>

namespace triptych::cards {

/// An encoder-decoder LSTM with attention. Each layer reads a normalised copy of one residual stream and adds to it,
/// and the embeddings double as the output layer.
class Network : public torch::nn::Module {
public:
    explicit Network(const NetworkShape& shape, double dropout = 0);

    const NetworkShape& shape() const { return shape_; }
    torch::Device device() const { return embedding_.device(); }

    /// The examples' summed, weighted negative log-likelihood.
    torch::Tensor loss(std::span<const Example> examples);

    /// What a network remembers of one card so far.
    struct Memory {
        torch::Tensor hidden; ///< [layers, width]
        torch::Tensor cell;
        torch::Tensor keysAndValues; ///< [steps, 2, heads, head width]
    };

    /// Reads what the encoder is given.
    Memory encode(std::span<const int> tokens);
    /// Feeds the decoder one token for each memory. Returns, for each, the log-probabilities of the rules tokens or
    /// of the pieces of names.
    std::vector<std::vector<float>> step(std::span<Memory> memories, std::span<const int> tokens, bool ofNames);
    /// The loss of each example, without gradients.
    std::vector<double> losses(std::span<const Example> examples);

    FusedNetwork fused() const;
    /// Takes over all that a network of the same layers has learned. Each token starts as its `nearest` one there,
    /// plus so much of its random start, which parts the tokens that have one relative.
    void inherit(const Network& other, std::span<const int> nearest, double noise = 1);

private:
    struct Layer {
        torch::nn::LayerNorm norm{nullptr};
        torch::nn::LSTM encoder{nullptr};
        torch::nn::LSTM decoder{nullptr};
    };

    torch::Tensor embed(const torch::Tensor& tokens) const;
    /// Runs whole sequences [steps, cards]. The decoder takes over at `handover`. Fills `last` if it is given.
    torch::Tensor run(const torch::Tensor& tokens, const torch::Tensor& isPadding, std::int64_t handover, Memory* last);
    torch::Tensor attend(const torch::Tensor& stream, const torch::Tensor& isPadding, std::int64_t handover,
                         Memory* last);
    torch::Tensor attendFromStep(const torch::Tensor& stream, std::span<Memory> memories);
    torch::Tensor predict(const torch::Tensor& outputs, bool ofNames) const;
    torch::Tensor drop(const torch::Tensor& values) const;

    NetworkShape shape_;
    double dropout_;
    torch::Tensor embedding_;
    torch::Tensor outputBias_;
    std::vector<Layer> layers_;
    torch::nn::LayerNorm attentionNorm_{nullptr};
    torch::nn::Linear attentionIn_{nullptr};
    torch::nn::Linear attentionOut_{nullptr};
    torch::nn::LayerNorm outputNorm_{nullptr};
};

} // namespace triptych::cards
