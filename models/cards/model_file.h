#pragma once

#include "core/cards/completion/card_model.h"
#include "models/cards/network.h"
#include "models/common/weights_file.h"

namespace triptych::cards {

inline constexpr WeightsFormat kModelFormat{"triptych-card-model", 1};
inline constexpr WeightsFormat kCheckpointFormat{"triptych-card-checkpoint", 1};

/// Everything that a model's file holds.
struct StoredModel : Language {
    std::shared_ptr<Network> network;
};

Weights packModel(const StoredModel& model, torch::Dtype precision);
void packJudge(const Judge& judge, Weights& weights);
StoredModel unpackModel(const Weights& weights);

} // namespace triptych::cards
