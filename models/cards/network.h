#pragma once

#include "core/cards/language/example.h"
#include "models/cards/shape.h"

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
    static constexpr int kHeads = 4;
    static constexpr int kHeadWidth = 32;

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
    /// Feeds the decoder one token for each memory, replacing its tensors, and returns the outputs [cards, width].
    /// A few plain matrix products: for single steps, several times faster than torch::nn::LSTM.
    torch::Tensor step(std::span<Memory> memories, std::span<const int> tokens);
    /// Log-probabilities over the rules tokens or over the pieces of names.
    torch::Tensor predict(const torch::Tensor& outputs, bool ofNames) const;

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
