#pragma once

#include "core/cards/language/corpus.h"
#include "core/cards/language/corruption.h"
#include "core/common/job.h"
#include "models/common/device.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace triptych::cards {

/// The finished cards of one game.
struct GameCorpus {
    std::shared_ptr<const Schema> schema;
    Corpus corpus;
};

struct TrainingSettings {
    Recipe recipe = Recipe::Studio;
    /// For these four, 0 or nothing picks what suits the recipe and the size of the corpus.
    int epochs = 0;
    int width = 0;
    int layers = 0;
    std::optional<double> dropout;
    /// A model of other games to start from, whose shape is kept. Empty to start from nothing.
    std::filesystem::path starter;
    /// Games to learn at the same time, to make such a model. In an epoch, each gives as many cards as the smallest
    /// has.
    std::vector<GameCorpus> otherGames;
    /// Continue from the checkpoint beside the output.
    bool resumes = false;
    /// Without this, nothing is written until the training has ended.
    bool savesAlongTheWay = true;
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

/// The bundled model to start from, or nothing if there are cards enough or the settings ask for another network.
std::filesystem::path usualStarter(const Corpus& corpus, const TrainingSettings& settings);

/// Where training keeps its state until it finishes.
std::filesystem::path checkpointPathFor(const std::filesystem::path& output);

/// Trains a model of the game and writes it to `output` after each epoch. A checkpoint is written every minute and
/// when the job is cancelled; resuming from it gives the same weights as an unbroken run.
void trainCardModel(const std::shared_ptr<const Schema>& schema, const Corpus& corpus, const TrainingSettings& settings,
                    const std::filesystem::path& output, const std::function<void(const EpochReport&)>& onEpoch,
                    const Job& job);

/// Trains with the usual settings, and replaces the model beside the game's schema file only once that is done.
void trainOwnGame(Device device, const std::shared_ptr<const Schema>& schema, const Corpus& corpus, const Job& job);

} // namespace triptych::cards
