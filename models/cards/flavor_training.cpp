#include "models/cards/flavor_training.h"

#include "core/common/system.h"
#include "models/cards/flavor_file.h"
#include "models/cards/model_file.h"
#include "models/cards/trainer.h"

#include <fmt/format.h>
#include <torch/utils.h>

#include <cmath>
#include <ctime>

namespace triptych::cards {
namespace {

constexpr double kDropout = 0.2;
constexpr int kBatchTokens = 1800;
constexpr Pace kPace{.innerRate = 3e-3, .outerRate = 4e-3};

void save(const StoredModel& model, const RealLines& realLines, const std::filesystem::path& output) {
    Weights weights = packModel(model, torch::kHalf);
    weights.tensors[kRealLinesTensor] =
        torch::tensor(std::vector<std::int64_t>(realLines.bits().begin(), realLines.bits().end()), torch::kLong);
    saveWeights(output, kModelFormat, std::move(weights));
}

} // namespace

void trainFlavorModel(const FlavorCorpus& corpus, const FlavorSettings& settings, const std::filesystem::path& output,
                      const std::function<void(const EpochReport&)>& onEpoch, const Job& job) {
    useCpuThreads(1);
    os::keepFreedMemory();
    torch::manual_seed(settings.seed);
    const NetworkShape shape{.vocabulary = corpus.vocabulary.size(),
                             .nameStart = corpus.vocabulary.nameStart(),
                             .width = settings.width,
                             .layers = 2,
                             .attentionAfter = 1,
                             .sharesLayers = true};
    const StoredModel model{{.schema = flavorSchema(), .vocabulary = corpus.vocabulary},
                            std::make_shared<Network>(shape, kDropout)};
    model.network->to(torch::Device(deviceName(settings.device)));
    Trainer trainer(*model.network, kPace);
    Random random(settings.seed);
    const std::clock_t started = std::clock();
    for (int epoch = 0; epoch < settings.epochs; ++epoch) {
        const auto batches = makeBatches(drawFlavorExamples(corpus, random), kBatchTokens, shape, random);
        const auto count = static_cast<double>(batches.size());
        EpochReport report{.epoch = epoch + 1};
        for (std::size_t batch = 0; batch < batches.size(); ++batch) {
            const double progress = (epoch + (static_cast<double>(batch) / count)) / settings.epochs;
            report.trainingLoss += trainer.learn(batches[batch], progress) / count;
            job.progress(progress, fmt::format("epoch {} of {}", epoch + 1, settings.epochs));
        }
        if (!corpus.validation.empty()) {
            const double loss = totalLoss(*model.network, scoredFlavorExamples(corpus.vocabulary, corpus.validation));
            report.validationPerplexity = std::exp(loss / tokensIn(corpus.validation));
        }
        report.cpuSeconds = static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
        save(model, corpus.realLines, output);
        onEpoch(report);
    }
}

} // namespace triptych::cards
