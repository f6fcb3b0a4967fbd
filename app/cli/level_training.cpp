#include "app/cli/level_verbs.h"
#include "core/levels/rating/assessment.h"
#include "core/levels/rating/whole_level_fit.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace levels;

struct TrainOptions {
    std::filesystem::path ratings;
    std::filesystem::path output;
    std::filesystem::path model;
    bool fromScratch = false;
    int epochs = RatingOptions{}.epochs;
};

std::unique_ptr<RatingModel> startingModel(const TrainOptions& options, const Context& context) {
    if (options.fromScratch) {
        return std::make_unique<RatingModel>(context.seed, resolveDevice(context.device, Device::Cuda));
    }
    return std::make_unique<RatingModel>(options.model.empty() ? RatingModel::shippedWeights() : options.model,
                                         resolveDevice(context.device, Device::Cuda));
}

/// Predicts each level with a model that was not trained on it: a fifth of the levels or, where they are few and
/// one fifth would be too few to judge by, each fifth in turn.
std::pair<Assessment, Assessment> assessBeforeAndAfter(const std::vector<RatedLevel>& levels,
                                                       const TrainOptions& options, const Context& context,
                                                       const Job& job) {
    constexpr std::size_t kPlenty = 200;
    const int folds = levels.size() < kPlenty ? Split::kFolds : 1;
    Assessment before;
    Assessment after;
    for (int fold = 0; fold < folds; ++fold) {
        const Split split = Split::random(levels.size(), context.seed, fold);
        const auto model = startingModel(options, context);
        before.add(select(levels, split.test), *model);
        model->train(select(levels, split.train), {options.epochs, context.seed},
                     job.part(1.0 * fold / folds, (fold + 1.0) / folds));
        after.add(select(levels, split.test), *model);
    }
    return {before, after};
}

void trainRatings(const TrainOptions& options, const Context& context) {
    const Stopwatch stopwatch;
    const std::vector<RatedLevel> levels = readRatedLevels(options.ratings);
    if (levels.size() < Split::kFolds) {
        throw Error({options.ratings}, fmt::format("training needs at least {} rated levels, and there are {}",
                                                   Split::kFolds, levels.size()));
    }
    const Job job = context.reporter.job();
    const auto [before, after] = assessBeforeAndAfter(levels, options, context, job.part(0, 0.6));
    const auto model = startingModel(options, context);
    model->train(levels, {options.epochs, context.seed}, job.part(0.6, 1));
    model->save(options.output);

    Json json{{"file", options.output.string()}, {"levels", levels.size()}};
    std::string text =
        fmt::format("Trained on {} levels and wrote {}. On held-out levels:", levels.size(), options.output.string());
    for (const Aspect aspect : kAspects) {
        if (after.count(aspect) == 0) {
            continue;
        }
        const Accuracy was = before.accuracy(aspect);
        const Accuracy now = after.accuracy(aspect);
        json[keyOf(aspect)] = {{"held_out", after.count(aspect)},
                               {"error_before", rounded(was.meanError)},
                               {"error_after", rounded(now.meanError)},
                               {"r2_before", rounded(was.rSquared)},
                               {"r2_after", rounded(now.rSquared)}};
        text += fmt::format("\n  {:<11} mean error {:.2f} before, {:.2f} after (R² {:.2f})", keyOf(aspect),
                            was.meanError, now.meanError, now.rSquared);
    }
    json["elapsed_ms"] = stopwatch.elapsedMs();
    context.reporter.result(json, text);
}

void addTrain(VerbGroup& group) {
    const auto options = std::make_shared<TrainOptions>();
    CLI::App& verb = group.add(
        "train", "Fit the rating model to people's ratings",
        [options](Context& context) { trainRatings(*options, context); },
        [options] { return isSameFile(options->model, options->output); });
    verb.add_option("RATINGS", options->ratings, "A table of file,difficulty,fun,aesthetics on 1-9, or its folder")
        ->required();
    verb.add_option("-o,--output", options->output, "Where to write the weights (.safetensors)")->required();
    CLI::Option* model =
        verb.add_option("--model", options->model, "Weights to start from instead of the shipped ones");
    verb.add_flag("--from-scratch", options->fromScratch, "Start from no weights at all")->excludes(model);
    verb.add_option("--epochs", options->epochs, "Passes over the levels")
        ->check(CLI::Range(1, 10'000))
        ->capture_default_str();
}

struct GaugeOptions {
    std::filesystem::path plays;
    std::filesystem::path output;
    std::filesystem::path model;
};

void trainGauges(const GaugeOptions& options, const Context& context) {
    const Stopwatch stopwatch;
    const std::vector<PlayedLevel> levels = readPlayedLevels(options.plays);
    RatingModel model(options.model.empty() ? RatingModel::shippedWeights() : options.model, context.device);
    const PlayerModel player(PlayerModel::shippedWeights(), context.device);
    model.setWholeLevel(fitWholeLevelModel(observe(levels, model, player, context.reporter.job())));
    model.save(options.output);
    context.reporter.result(
        {{"file", options.output.string()}, {"levels", levels.size()}, {"elapsed_ms", stopwatch.elapsedMs()}},
        fmt::format("Fitted to the plays of {} levels, and wrote {}", levels.size(), options.output.string()));
}

void addTrainGauges(VerbGroup& group) {
    const auto options = std::make_shared<GaugeOptions>();
    CLI::App& verb = group.add(
        "train-gauges", "Fit difficulty and fun to people's deaths and votes on long levels",
        [options](Context& context) { trainGauges(*options, context); },
        [options] { return isSameFile(options->model, options->output); });
    verb.add_option("PLAYS", options->plays, "A table of file,completed,deaths,won,lost, or its folder")->required();
    verb.add_option("-o,--output", options->output, "Where to write the weights (.safetensors)")->required();
    verb.add_option("--model", options->model, "Rating weights to start from instead of the shipped ones");
}

struct PlayerOptions {
    std::vector<std::filesystem::path> sources;
    std::filesystem::path ratings;
    std::filesystem::path output;
    std::filesystem::path model;
    QLearningOptions learning;
};

void trainPlayer(PlayerOptions options, const Context& context) {
    const Stopwatch stopwatch;
    std::vector<std::vector<Level>> collections{readLevels(options.sources)};
    if (!options.ratings.empty()) {
        const std::vector<RatedLevel> rated = readRatedLevels(options.ratings);
        std::vector<Level>& collection = collections.emplace_back();
        for (const std::size_t index : Split::forPlayer(rated.size()).train) {
            collection.push_back(rated[index].level);
        }
    }
    useCpuThreads(1);
    options.learning.seed = context.seed;
    const auto model = options.model.empty()
                           ? std::make_unique<PlayerModel>(context.seed, resolveDevice(context.device, Device::Cuda))
                           : std::make_unique<PlayerModel>(options.model, resolveDevice(context.device, Device::Cuda));
    model->train(std::move(collections), options.learning, options.output, context.reporter.job());
    context.reporter.result({{"file", options.output.string()},
                             {"updates", options.learning.updates},
                             {"elapsed_ms", stopwatch.elapsedMs()}},
                            "Wrote " + options.output.string());
}

void addTrainPlayer(VerbGroup& group) {
    const auto options = std::make_shared<PlayerOptions>();
    CLI::App& verb = group.add(
        "train-player", "Train the simulated player by Q-learning",
        [options](Context& context) { trainPlayer(*options, context); },
        [options] { return isSameFile(options->model, options->output); });
    verb.add_option("LEVELS", options->sources,
                    "Levels, or folders of them, to play besides generated practice levels");
    verb.add_option("--rated", options->ratings,
                    "Rated levels to play too, except the fifth that `level evaluate` tests on");
    verb.add_option("-o,--output", options->output, "Where to write the weights, at every checkpoint")->required();
    verb.add_option("--model", options->model, "Weights or a checkpoint to go on from");
    verb.add_option("--updates", options->learning.updates, "Learning steps")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
    verb.add_option("--learning-rate", options->learning.learningRate, "At the start")
        ->check(CLI::Range(1e-7, 0.1))
        ->capture_default_str();
    verb.add_option("--exploration", options->learning.exploration, "The share of random actions at the start")
        ->check(CLI::Range(0.01, 1.0))
        ->capture_default_str();
}

} // namespace

void addLevelTrainingVerbs(VerbGroup& group) {
    addTrain(group);
    addTrainGauges(group);
    addTrainPlayer(group);
}

} // namespace triptych::cli
