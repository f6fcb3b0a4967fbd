#include "app/cli/level_verbs.h"
#include "core/levels/evaluation/player_checks.h"
#include "core/levels/evaluation/rater_checks.h"
#include "models/player/player_model.h"
#include "models/rating/paper_network.h"
#include "models/rating/rating_model.h"
#include "widgets/render/levels/exports.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace levels;

const std::vector<std::string> kParts{"baselines", "paper", "shipped", "suggestions", "player", "player-features"};

struct EvaluateOptions {
    std::filesystem::path ratings;
    std::vector<std::filesystem::path> others;
    std::vector<std::string> parts = kParts;
    int splits = 20;
    int paperEpochs = 12;
    std::filesystem::path player;
};

void evaluate(const EvaluateOptions& options, const Context& context) {
    const std::vector<RatedLevel> levels = readRatedLevels(options.ratings);
    const std::vector<Level> others = readLevels(options.others);
    const Benchmark benchmark(levels, options.splits, context.seed);
    const Report report = reportTo(context.reporter);
    const RaterTrainer train = [&](std::span<const RatedLevel> training) {
        auto model = std::make_unique<RatingModel>(context.seed, resolveDevice(context.device, Device::Cuda));
        model->train(training, {.seed = context.seed});
        return model;
    };
    const auto player = [&] {
        return PlayerModel(options.player.empty() ? PlayerModel::shippedWeights() : options.player, context.device);
    };
    for (const std::string& part : options.parts) {
        const Job job = context.reporter.job();
        if (part == "baselines") {
            scoreBaselines(benchmark, report, job);
        } else if (part == "paper") {
            scorePaperNetworks(benchmark, paperNetwork(options.paperEpochs, context.seed, context.device), report, job);
        } else if (part == "shipped") {
            scoreRater(benchmark, train, others, report, job);
        } else if (part == "suggestions") {
            scoreSuggestions(benchmark, train, report, job);
        } else if (part == "player") {
            scorePlayer(benchmark, player(), others, report, job);
        } else {
            scorePlayerFeatures(benchmark, player(), report, job);
        }
    }
}

void addEvaluate(VerbGroup& group) {
    const auto options = std::make_shared<EvaluateOptions>();
    CLI::App& verb = group.add("evaluate", "Score the models, the paper's and some baselines on rated levels",
                               [options](Context& context) { evaluate(*options, context); });
    verb.add_option("RATINGS", options->ratings, "A table of file,difficulty,fun,aesthetics on 1-9, or its folder")
        ->required();
    verb.add_option("--parts", options->parts, "What to score (default: all)")
        ->delimiter(',')
        ->check(CLI::IsMember(kParts));
    verb.add_option("--others", options->others, "Unrated levels, or folders of them, to try the models on as well");
    verb.add_option("--splits", options->splits, "Random 80/20 splits")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    verb.add_option("--paper-epochs", options->paperEpochs, "For the paper's networks, which it trained for 1200")
        ->check(CLI::Range(1, 10'000))
        ->capture_default_str();
    verb.add_option("--player", options->player, "Player weights to use instead of the shipped ones");
}

void addFilters(VerbGroup& group) {
    struct Options {
        std::vector<std::filesystem::path> sources;
        std::filesystem::path output;
        std::filesystem::path model;
        std::size_t count = 3;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& verb = group.add(
        "filters", "Draw the patches that most excite each filter of the rating model", [options](Context& context) {
            constexpr int kTilePixels = 20;
            const RatingModel model(options->model.empty() ? RatingModel::shippedWeights() : options->model,
                                    context.device);
            const auto patches = excitingPatches(readLevels(options->sources), model, options->count);
            if (patches.empty()) {
                throw Error({options->sources.front()}, "there are no levels here");
            }
            const auto graphics = startOffscreenGraphics();
            MapPainter painter;
            saveImage(renderPatches(painter, patches, kTilePixels), options->output);
            context.reporter.result({{"file", options->output.string()}, {"filters", patches.size()}},
                                    "Wrote " + options->output.string());
        });
    verb.add_option("LEVELS", options->sources, "Levels, or folders of them, to search")->required();
    verb.add_option("-o,--output", options->output, "The picture to write")->required();
    verb.add_option("--count", options->count, "Patches for each filter")
        ->check(CLI::Range(1, 20))
        ->capture_default_str();
    verb.add_option("--model", options->model, "Rating weights to use instead of the shipped ones");
}

} // namespace

Report reportTo(const Reporter& reporter) {
    return [&reporter, section = std::string()](const Finding& finding) mutable {
        Json json{{"section", finding.section}, {"subject", finding.subject}};
        std::string text = std::exchange(section, finding.section) == finding.section ? "" : finding.section + "\n";
        text += fmt::format("  {:<18}", finding.subject);
        for (const auto& [name, value] : finding.figures) {
            json[name] = rounded(value);
            text += fmt::format("  {} {:<5}", name, rounded(value));
        }
        reporter.result(json, text);
    };
}

void addLevelEvaluationVerbs(VerbGroup& group) {
    addEvaluate(group);
    addFilters(group);
}

} // namespace triptych::cli
