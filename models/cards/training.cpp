#include "models/cards/training.h"

#include "core/cards/language/perplexity.h"
#include "core/common/mapped.h"
#include "core/io/json.h"
#include "models/cards/model_file.h"
#include "models/cards/trainer.h"

#include <fmt/format.h>
#include <malloc.h>
#include <torch/utils.h>

#include <chrono>
#include <cmath>
#include <ctime>

namespace triptych::cards {
namespace {

constexpr std::size_t kLargeCorpus = 10'000;
constexpr std::size_t kSmallCorpus = 1'000;

/// How far a training has come.
struct Position {
    int epoch = 0;
    std::size_t batch = 0;
    double lossSum = 0;
    double cpuSeconds = 0;
};

StoredModel newModel(const std::shared_ptr<const Schema>& schema, const Corpus& corpus,
                     const TrainingSettings& settings) {
    const bool isLarge = corpus.training.size() >= kLargeCorpus;
    StoredModel model{{.schema = schema,
                       .vocabulary = Vocabulary::learn(*schema, corpus.training,
                                                       isLarge ? 3 : (corpus.training.size() >= kSmallCorpus ? 2 : 1)),
                       .recipe = settings.recipe,
                       .facts = CorpusFacts::gather(*schema->rules, corpus.all())}};
    NetworkShape shape{.vocabulary = model.vocabulary.size(), .nameStart = model.vocabulary.nameStart()};
    if (settings.recipe == Recipe::Studio) {
        shape.width = isLarge ? 320 : 160;
        shape.layers = 2;
        shape.sharesLayers = true;
    }
    shape.width = settings.width > 0 ? settings.width : shape.width;
    shape.layers = settings.layers > 0 ? settings.layers : shape.layers;
    shape.attentionAfter = shape.sharesLayers ? (shape.layers + 1) / 2 : shape.layers;
    torch::manual_seed(settings.seed);
    model.network = std::make_shared<Network>(shape, settings.dropout.value_or(isLarge ? 0.1 : 0.25));
    model.network->to(torch::Device(deviceName(settings.device)));
    return model;
}

/// Each batch frees and allocates the same large tensors; handing them back to the system costs a tenth of the time.
void keepFreedMemory() {
    constexpr int kGibibyte = 1 << 30;
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, kGibibyte);
}

class Training {
public:
    Training(const std::shared_ptr<const Schema>& schema, const Corpus& corpus, const TrainingSettings& settings,
             std::filesystem::path output)
        : settings_(settings), output_(std::move(output)), model_(newModel(schema, corpus, settings)),
          trainer_(*model_.network),
          validation_(wholeCards(*schema, model_.vocabulary, corpus.validation, settings.recipe)) {
        for (const Face& face : corpus.training) {
            cards_.push_back(encodeCard(*schema, model_.vocabulary, face));
        }
        if (settings_.epochs == 0) {
            settings_.epochs = cards_.size() >= kLargeCorpus ? 9 : (cards_.size() >= kSmallCorpus ? 16 : 40);
        }
        if (settings.resumes) {
            loadWeights(checkpointPathFor(output_), kCheckpointFormat,
                        [this](const Weights& weights) { resume(weights); });
        }
    }

    void run(const std::function<void(const EpochReport&)>& onEpoch, const Job& job) {
        while (position_.epoch < settings_.epochs) {
            const double loss = finishEpoch(job);
            const double perplexity =
                validation_.examples.empty()
                    ? 0
                    : std::exp(totalLoss(*model_.network, validation_.examples) / validation_.tokens);
            position_ = {.epoch = position_.epoch + 1, .cpuSeconds = position_.cpuSeconds};
            saveCheckpoint();
            saveModel();
            onEpoch({position_.epoch, loss, perplexity, position_.cpuSeconds});
        }
        saveModel();
    }

private:
    double finishEpoch(const Job& job) {
        // Every draw follows from the seed and the position, which is what makes resuming exact.
        Random random(stableHash(fmt::format("{} {}", settings_.seed, position_.epoch)));
        auto examples = mapped(cards_, [&](const EncodedCard& card) {
            return trainingExample(card, model_.vocabulary, model_.recipe, random);
        });
        const int batchTokens = cards_.size() >= kLargeCorpus ? 4000 : 1500;
        const auto batches = makeBatches(std::move(examples), batchTokens, model_.network->shape(), random);
        const std::uint64_t dropoutSeed = random.next();

        auto nextCheckpoint = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (position_.batch < batches.size()) {
            const std::clock_t started = std::clock();
            const double progress =
                (position_.epoch + static_cast<double>(position_.batch) / static_cast<double>(batches.size())) /
                settings_.epochs;
            torch::manual_seed(dropoutSeed + position_.batch);
            position_.lossSum += trainer_.learn(batches[position_.batch++], progress);
            position_.cpuSeconds += static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
            if (job.stopRequested() || std::chrono::steady_clock::now() > nextCheckpoint) {
                saveCheckpoint();
                nextCheckpoint += std::chrono::minutes(1);
            }
            job.progress(progress, fmt::format("epoch {} of {}, batch {} of {}, loss {:.3f}", position_.epoch + 1,
                                               settings_.epochs, position_.batch, batches.size(),
                                               position_.lossSum / static_cast<double>(position_.batch)));
        }
        return position_.lossSum / static_cast<double>(batches.size());
    }

    std::string record() const {
        return dumpJson({{"cards", cards_.size()},
                         {"seed", settings_.seed},
                         {"epochs", position_.epoch},
                         {"batch", position_.batch},
                         {"lossSum", position_.lossSum},
                         {"cpuSeconds", position_.cpuSeconds}});
    }

    void saveModel() const {
        Weights weights = packModel(model_, torch::kHalf);
        weights.metadata["training"] = record();
        saveWeights(output_, kModelFormat, std::move(weights));
    }

    void saveCheckpoint() const {
        Weights weights = packModel(model_, torch::kFloat);
        weights.metadata["training"] = record();
        trainer_.store(weights);
        saveWeights(checkpointPathFor(output_), kCheckpointFormat, std::move(weights));
    }

    void resume(const Weights& weights) {
        if (weights.text("vocabulary") != model_.vocabulary.serialize() ||
            weights.text("recipe") != recipeName(model_.recipe)) {
            throw Error("this checkpoint is of other cards or another recipe; train without --resume to start afresh");
        }
        weights.restore(*model_.network);
        trainer_.restore(weights);
        const Json saved = parseJson(weights.text("training"), {});
        settings_.seed = saved.at("seed").get<std::uint64_t>();
        position_ = {saved.at("epochs").get<int>(), saved.at("batch").get<std::size_t>(),
                     saved.at("lossSum").get<double>(), saved.at("cpuSeconds").get<double>()};
    }

    TrainingSettings settings_;
    std::filesystem::path output_;
    StoredModel model_;
    Trainer trainer_;
    ScoredExamples validation_;
    std::vector<EncodedCard> cards_;
    Position position_;
};

} // namespace

std::filesystem::path checkpointPathFor(const std::filesystem::path& output) {
    return std::filesystem::path(output).replace_extension(".checkpoint");
}

void trainCardModel(const std::shared_ptr<const Schema>& schema, const Corpus& corpus, const TrainingSettings& settings,
                    const std::filesystem::path& output, const std::function<void(const EpochReport&)>& onEpoch,
                    const Job& job) {
    useCpuThreads(settings.threads);
    keepFreedMemory();
    Training(schema, corpus, settings, output).run(onEpoch, job);
}

} // namespace triptych::cards
