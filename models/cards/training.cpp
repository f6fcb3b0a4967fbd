#include "models/cards/training.h"

#include "core/cards/language/brief_tokens.h"
#include "core/cards/language/hints.h"
#include "core/cards/language/kinship.h"
#include "core/cards/language/perplexity.h"
#include "core/cards/language/phrasebook.h"
#include "core/common/mapped.h"
#include "core/common/system.h"
#include "core/io/json_numbers.h"
#include "core/io/resources.h"
#include "models/cards/lstm_card_model.h"
#include "models/cards/model_file.h"
#include "models/cards/trainer.h"

#include <fmt/format.h>
#include <torch/utils.h>

#include <chrono>
#include <cmath>
#include <ctime>

namespace triptych::cards {
namespace {

constexpr std::size_t kLargeCorpus = 10'000;
constexpr std::size_t kSmallCorpus = 1'000;
/// Rarer words would make the starter's file larger, and are seldom another game's.
constexpr int kCountInStarter = 5;

/// How far a training has come.
struct Position {
    int epoch = 0;
    std::size_t batch = 0;
    double lossSum = 0;
    double cpuSeconds = 0;
};

/// What suits a number of cards, learned from nothing or from a starter.
struct Plan {
    int minimumCount = 1;
    int width = 160;
    double dropout = 0.25;
    int epochs = 40;
    int batchTokens = 1500;
    Pace pace;
};

Plan planFor(std::size_t cards, const TrainingSettings& settings, bool hasBriefs) {
    Plan plan;
    if (cards >= kLargeCorpus) {
        plan = {.minimumCount = 3, .width = 320, .dropout = 0.1, .epochs = 9, .batchTokens = 4000};
    } else if (cards >= kSmallCorpus) {
        plan = {.minimumCount = 2, .epochs = 16};
    }
    if (!settings.starter.empty()) {
        plan.epochs = cards >= kSmallCorpus ? 6 : 10;
        plan.batchTokens = cards >= kSmallCorpus ? plan.batchTokens : 700;
        const bool learnsMuch = cards >= kLargeCorpus && (!settings.otherGames.empty() || hasBriefs);
        plan.pace = learnsMuch ? Pace{2e-3, 4e-3, 10} : Pace{1e-3, 3e-3, 10};
    }
    plan.epochs = settings.epochs > 0 ? settings.epochs : plan.epochs;
    plan.dropout = settings.dropout.value_or(plan.dropout);
    return plan;
}

NetworkShape newShape(const TrainingSettings& settings, const Plan& plan) {
    NetworkShape shape;
    if (settings.recipe == Recipe::Studio) {
        shape.width = plan.width;
        shape.layers = 2;
        shape.sharesLayers = true;
    }
    shape.width = settings.width > 0 ? settings.width : shape.width;
    shape.layers = settings.layers > 0 ? settings.layers : shape.layers;
    shape.attentionAfter = shape.sharesLayers ? (shape.layers + 1) / 2 : shape.layers;
    return shape;
}

/// Only a large corpus has cards enough to teach what each tag means.
std::optional<Hints> hintsFor(std::span<const GameCorpus> games, const TrainingSettings& settings,
                              const std::optional<Vocabulary>& resumed) {
    const auto& [schema, corpus] = games.front();
    if (games.size() > 1 || settings.recipe != Recipe::Studio || corpus.training.size() < kLargeCorpus) {
        return std::nullopt;
    }
    Hints hints(*schema, corpus.training, resumed ? &*resumed : nullptr);
    return hints.tags().empty() ? std::nullopt : std::optional(std::move(hints));
}

StoredModel newModel(std::span<const GameCorpus> games, const TrainingSettings& settings, const Plan& plan,
                     const std::optional<Hints>& hints, const std::optional<Vocabulary>& resumed) {
    const auto& [schema, corpus] = games.front();
    const auto sources = mapped(games, [&](const GameCorpus& game) {
        return Vocabulary::Source{game.schema.get(), game.corpus.training,
                                  hints ? hints->tags() : std::vector<std::string>()};
    });
    const int minimumCount = games.size() > 1 ? kCountInStarter : plan.minimumCount;
    StoredModel model{{.schema = schema,
                       .vocabulary = resumed ? *resumed : Vocabulary::learn(sources, minimumCount),
                       .recipe = settings.recipe,
                       .facts = CorpusFacts::gather(*schema->rules, corpus.all())}};
    if (hints) {
        model.facts.phrases =
            std::make_shared<Phrasebook>(Phrasebook::gather(*schema->rules, model.facts, corpus.all()));
    }
    StoredModel starter;
    if (!settings.starter.empty()) {
        loadWeights(settings.starter, kModelFormat, [&](const Weights& weights) {
            starter = unpackModel(weights);
            if (starter.recipe != settings.recipe) {
                throw Error("this model is of another recipe, so training cannot start from it");
            }
        });
    }
    NetworkShape shape = starter.network ? starter.network->shape() : newShape(settings, plan);
    shape.vocabulary = model.vocabulary.size();
    shape.nameStart = model.vocabulary.nameStart();
    torch::manual_seed(settings.seed);
    model.network = std::make_shared<Network>(shape, plan.dropout);
    if (starter.network) {
        Tokens nearest = nearestTokens(*schema, model.vocabulary, *starter.schema, starter.vocabulary);
        for (const std::string& tag : sources.front().tags) {
            if (starter.vocabulary.findTag(tag) == Vocabulary::kUnknown) {
                const std::string word = hints->typicalWord(tag);
                nearest[model.vocabulary.findTag(tag)] =
                    word.empty() ? Vocabulary::kMentions : starter.vocabulary.find(word);
            }
        }
        // A model of these very cards has few new tokens, and noise would only undo what it knows.
        model.network->inherit(*starter.network, nearest, hints && starter.schema->id == schema->id ? 0 : 1);
    }
    model.network->to(torch::Device(deviceName(settings.device)));
    return model;
}

class Training {
public:
    /// `resumed` is the checkpoint's vocabulary, which another release may have drawn otherwise from the same cards.
    Training(std::span<const GameCorpus> games, const TrainingSettings& settings, std::filesystem::path output,
             const std::optional<Vocabulary>& resumed)
        : seed_(settings.seed), isPretrained_(!settings.starter.empty()), savesAlongTheWay_(settings.savesAlongTheWay),
          output_(std::move(output)), hints_(hintsFor(games, settings, resumed)),
          plan_(planFor(games.front().corpus.training.size(), settings, hints_ && hints_->hasBriefs())),
          model_(newModel(games, settings, plan_, hints_, resumed)), trainer_(*model_.network, plan_.pace),
          validation_(wholeCards(*model_.schema, model_.vocabulary, games.front().corpus.validation, settings.recipe)) {
        for (const GameCorpus& game : games) {
            decks_.push_back(mapped(game.corpus.training, [&](const Face& face) {
                return encodeCard(*game.schema, model_.vocabulary, face);
            }));
        }
        // The way back would undo much of the reading of briefs.
        if (isPretrained_ && hints_ && !hints_->hasBriefs()) {
            started_ =
                mapped(model_.network->parameters(), [](const torch::Tensor& each) { return each.detach().clone(); });
        }
        if (settings.resumes) {
            if (readsBriefs(model_.vocabulary) && !(hints_ && hints_->hasBriefs())) {
                throw Error({checkpointPathFor(output_)}, "this training was begun with briefs; give --briefs again");
            }
            loadWeights(checkpointPathFor(output_), kCheckpointFormat,
                        [this](const Weights& weights) { resume(weights); });
        }
    }

    void run(const std::function<void(const EpochReport&)>& onEpoch, const Job& job) {
        while (position_.epoch < plan_.epochs) {
            const double loss = finishEpoch(job);
            const double perplexity =
                validation_.examples.empty()
                    ? 0
                    : std::exp(totalLoss(*model_.network, validation_.examples) / validation_.tokens);
            position_ = {.epoch = position_.epoch + 1, .cpuSeconds = position_.cpuSeconds};
            if (savesAlongTheWay_) {
                saveCheckpoint();
                saveModel();
            }
            onEpoch({position_.epoch, loss, perplexity, position_.cpuSeconds});
        }
        averageWithStart();
        saveModel();
    }

private:
    /// Between two models of the same cards, one trained on from the other, lies a better one than either.
    void averageWithStart() const {
        constexpr double kShareOfStart = 0.35;
        const torch::NoGradGuard noGradients;
        for (const auto& [parameter, start] : std::views::zip(model_.network->named_parameters(), started_)) {
            if (parameter.key() == "embedding") { // Tags may be new, and keep all that they have learned.
                for (const std::string& tag : hints_->tags()) {
                    start[model_.vocabulary.findTag(tag)] = parameter.value()[model_.vocabulary.findTag(tag)];
                }
            }
            parameter->lerp_(start, kShareOfStart);
        }
    }

    std::vector<Example> drawExamples(Random& random) const {
        if (hints_) {
            return hints_->drawExamples(decks_.front(), model_.vocabulary, random);
        }
        const std::size_t count = std::ranges::min(decks_ | std::views::transform(&std::vector<EncodedCard>::size));
        std::vector<Example> examples;
        for (const auto& deck : decks_) {
            for (std::size_t drawn = 0; drawn < count; ++drawn) {
                const EncodedCard& card = deck.size() == count ? deck[drawn] : random.pick(deck);
                examples.push_back(trainingExample(withRareWordsHidden(card, model_.vocabulary, random),
                                                   model_.vocabulary, model_.recipe, random));
            }
        }
        return examples;
    }

    double finishEpoch(const Job& job) {
        // Every draw follows from the seed and the position, which is what makes resuming exact.
        Random random(stableHash(fmt::format("{} {}", seed_, position_.epoch)));
        const auto batches = makeBatches(drawExamples(random), plan_.batchTokens, model_.network->shape(), random);
        const std::uint64_t dropoutSeed = random.next();

        auto nextCheckpoint = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (position_.batch < batches.size()) {
            const std::clock_t started = std::clock();
            const double progress =
                (position_.epoch + static_cast<double>(position_.batch) / static_cast<double>(batches.size())) /
                plan_.epochs;
            torch::manual_seed(dropoutSeed + position_.batch);
            position_.lossSum += trainer_.learn(batches[position_.batch++], progress);
            position_.cpuSeconds += static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
            if (savesAlongTheWay_ && (job.stopRequested() || std::chrono::steady_clock::now() > nextCheckpoint)) {
                saveCheckpoint();
                nextCheckpoint += std::chrono::minutes(1);
            }
            job.progress(progress, fmt::format("epoch {} of {}, batch {} of {}, loss {:.3f}", position_.epoch + 1,
                                               plan_.epochs, position_.batch, batches.size(),
                                               position_.lossSum / static_cast<double>(position_.batch)));
        }
        return position_.lossSum / static_cast<double>(batches.size());
    }

    std::string record() const {
        return dumpJson({{"cards", decks_.front().size()},
                         {"pretrained", isPretrained_},
                         {"seed", seed_},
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
        weights.restore(*model_.network);
        trainer_.restore(weights);
        const Json saved = parseJson(weights.text("training"), {});
        seed_ = saved.at("seed").get<std::uint64_t>();
        position_ = {wholeNumber(saved.at("epochs")), static_cast<std::size_t>(wholeNumber(saved.at("batch"))),
                     saved.at("lossSum").get<double>(), saved.at("cpuSeconds").get<double>()};
    }

    std::uint64_t seed_;
    bool isPretrained_;
    bool savesAlongTheWay_;
    std::filesystem::path output_;
    std::optional<Hints> hints_;
    Plan plan_;
    StoredModel model_;
    Trainer trainer_;
    ScoredExamples validation_;
    std::vector<std::vector<EncodedCard>> decks_;
    /// The parameters that a large corpus took over from a starter.
    std::vector<torch::Tensor> started_;
    Position position_;
};

} // namespace

std::filesystem::path usualStarter(const Corpus& corpus, const TrainingSettings& settings) {
    const bool isUsualNetwork = settings.recipe == Recipe::Studio && settings.width == 0 && settings.layers == 0;
    return isUsualNetwork && corpus.training.size() < kLargeCorpus ? resourcePath("weights/card-starter.safetensors")
                                                                   : std::filesystem::path();
}

std::filesystem::path checkpointPathFor(const std::filesystem::path& output) {
    return std::filesystem::path(output).replace_extension(".checkpoint");
}

void trainCardModel(const std::shared_ptr<const Schema>& schema, const Corpus& corpus, const TrainingSettings& settings,
                    const std::filesystem::path& output, const std::function<void(const EpochReport&)>& onEpoch,
                    const Job& job) {
    useCpuThreads(settings.threads);
    if (corpus.training.size() >= kLargeCorpus) {
        // Each batch frees and allocates the same large tensors; handing them back costs a tenth of the time.
        os::keepFreedMemory();
    }
    std::vector<GameCorpus> games{{schema, corpus}};
    games.append_range(settings.otherGames);
    TrainingSettings begun = settings;
    std::optional<Vocabulary> resumed;
    if (settings.resumes) {
        loadWeights(checkpointPathFor(output), kCheckpointFormat, [&](const Weights& weights) {
            const StoredModel saved = unpackModel(weights);
            if (saved.recipe != settings.recipe || saved.schema->id != schema->id ||
                saved.facts.nameHashes != CorpusFacts::gather(*schema->rules, corpus.all()).nameHashes) {
                throw Error(
                    "this checkpoint is of other cards or another recipe; train without --resume to start afresh");
            }
            resumed = saved.vocabulary;
            if (!parseJson(weights.text("training"), {}).value("pretrained", false)) {
                begun.starter.clear();
            }
        });
    }
    Training(games, begun, output, resumed).run(onEpoch, job);
}

void trainOwnGame(Device device, const std::shared_ptr<const Schema>& schema, const Corpus& corpus, const Job& job) {
    TrainingSettings settings{.savesAlongTheWay = false, .device = device};
    settings.starter = usualStarter(corpus, settings);
    trainCardModel(schema, corpus, settings, ownModelPath(*schema), [](const EpochReport&) {}, job);
}

} // namespace triptych::cards
