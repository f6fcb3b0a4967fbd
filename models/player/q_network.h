#pragma once

#include "core/play/player/player_policy.h"

#include <torch/nn/module.h>
#include <torch/nn/modules/conv.h>
#include <torch/nn/modules/linear.h>

#include <span>

namespace triptych::levels {

/// A batch of observations as tensors.
struct Percepts {
    torch::Tensor views;     ///< [N, channels, rows, columns], bytes.
    torch::Tensor senses;    ///< [N, senses].
    torch::Tensor heldMoves; ///< [N].

    static Percepts of(std::span<const play::Observation> observations, torch::Device device);
};

/// The simulated player's convolutional Q-network, with a duelling head.
///
/// The value of focusing is a term of its own, added to that of the move. Focus changes little in most places,
/// and as the difference of two large estimates that little would drown in their noise.
class QNetwork : public torch::nn::Module {
public:
    QNetwork();

    /// [N, actions]. Focus is worth nothing on the move already held, as no button changes.
    torch::Tensor forward(const Percepts& percepts);

    void copyFrom(const QNetwork& other, double share = 1);

private:
    torch::nn::Conv2d look_;
    torch::nn::Linear sight_;
    torch::nn::Linear feel_;
    torch::nn::Linear think_;
    torch::nn::Linear head_;
};

} // namespace triptych::levels
