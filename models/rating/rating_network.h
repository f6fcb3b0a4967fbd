#pragma once

#include "core/levels/rating/level_rater.h"

#include <torch/nn/module.h>
#include <torch/nn/modules/conv.h>
#include <torch/nn/modules/linear.h>

#include <span>

namespace triptych::levels {

/// A batch of windows as tensors.
struct Sketches {
    torch::Tensor planes;   ///< [N, channels, rows, columns], bytes.
    torch::Tensor features; ///< [N, features].

    static Sketches of(std::span<const TileGrid> windows, torch::Device device);
    static Sketches joined(const std::vector<Sketches>& parts);
    Sketches rows(const torch::Tensor& indices) const;
    std::int64_t size() const { return features.size(0); }
};

/// The rating model: the sum of a linear function of counted features, a small perceptron on them, and a
/// convolutional network on the tiles. The convolutions are pooled over the whole window, so moving a level about
/// in it changes nothing.
class RatingNetwork : public torch::nn::Module {
public:
    RatingNetwork();

    /// [N, aspects]. `noise`, given only in training, draws the dropout.
    torch::Tensor forward(const Sketches& sketches, const std::optional<at::Generator>& noise = {});

    /// The second layer's activations: [N, filters, rows, columns].
    torch::Tensor filterResponses(const torch::Tensor& planes);
    torch::Tensor standardised(const torch::Tensor& features) const;

    torch::Tensor featureMeans;
    torch::Tensor featureScales;
    torch::Tensor margins; ///< Half the width of each aspect's 80% interval.
    torch::nn::Linear linear;

private:
    torch::nn::Conv2d first_;
    torch::nn::Conv2d second_;
    torch::nn::Linear hidden_;
    torch::nn::Linear head_;
};

} // namespace triptych::levels
