#pragma once

#include "core/cards/flavor/flavor_corpus.h"
#include "models/cards/training.h"

namespace triptych::cards {

struct FlavorSettings {
    int epochs = 5;
    int width = 192;
    std::uint64_t seed = 0;
    Device device = Device::Auto;
};

/// Writes the model to `output` after each epoch.
void trainFlavorModel(const FlavorCorpus& corpus, const FlavorSettings& settings, const std::filesystem::path& output,
                      const std::function<void(const EpochReport&)>& onEpoch, const Job& job);

} // namespace triptych::cards
