#pragma once

#include "core/common/random.h"
#include "models/cards/network.h"
#include "models/common/weights.h"

#include <map>

namespace triptych::cards {

/// Examples of like length, about `tokens` tokens to a batch, in random order.
std::vector<std::vector<Example>> makeBatches(std::vector<Example> examples, int tokens, const NetworkShape& shape,
                                              Random& random);

/// The summed, weighted negative log-likelihood, without dropout.
double totalLoss(Network& network, std::vector<Example> examples);

/// How fast a network learns.
struct Pace {
    /// The peak rates of the inner matrices, and of the embeddings and the rest.
    double innerRate = 4e-3;
    double outerRate = 4e-3;
    double warmUpSteps = 40;
};

/// Steps a network by Muon for its inner matrices and by AdamW for the rest. LibTorch's C++ API has no Muon.
class Trainer {
public:
    explicit Trainer(Network& network, Pace pace = {});

    /// Learns from one batch and returns its mean loss. `progress` runs from 0 to 1 over the whole training.
    double learn(std::span<const Example> batch, double progress);

    /// The optimiser's state, for checkpoints.
    void store(Weights& weights) const;
    void restore(const Weights& weights);

private:
    void updateByMuon(const std::string& name, torch::Tensor& parameter, double rate);
    void updateByAdam(const std::string& name, torch::Tensor& parameter, double rate);
    torch::Tensor& moment(const std::string& name, const torch::Tensor& like);

    Network* network_;
    Pace pace_;
    std::int64_t steps_ = 0;
    std::map<std::string, torch::Tensor> moments_;
};

} // namespace triptych::cards
