#pragma once

#include "core/cards/language/corpus.h"
#include "core/cards/language/corruption.h"
#include "core/common/job.h"
#include "models/common/device.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace triptych::cards {

struct TrainingSettings {
    Recipe recipe = Recipe::Studio;
    /// For these four, 0 or nothing picks what suits the recipe and the size of the corpus.
    int epochs = 0;
    int width = 0;
    int layers = 0;
    std::optional<double> dropout;
    /// Continue from the checkpoint beside the output.
    bool resumes = false;
    std::uint64_t seed = 0;
    Device device = Device::Auto;
    int threads = 1;
};

struct EpochReport {
    int epoch = 0;
    double trainingLoss = 0;
    /// Of whole validation cards with every field blank; 0 if there are none.
    double validationPerplexity = 0;
    double cpuSeconds = 0;
};

/// Where training keeps its state until it finishes.
std::filesystem::path checkpointPathFor(const std::filesystem::path& output);

/// Trains a model of the game and writes it to `output` after each epoch. A checkpoint is written every minute and
/// when the job is cancelled; resuming from it gives the same weights as an unbroken run.
void trainCardModel(const std::shared_ptr<const Schema>& schema, const Corpus& corpus, const TrainingSettings& settings,
                    const std::filesystem::path& output, const std::function<void(const EpochReport&)>& onEpoch,
                    const Job& job);

} // namespace triptych::cards
