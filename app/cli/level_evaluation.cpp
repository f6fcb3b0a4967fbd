#include "app/cli/level_verbs.h"
#include "core/levels/evaluation/arena_checks.h"
#include "core/levels/evaluation/player_checks.h"
#include "core/levels/evaluation/rater_checks.h"
#include "models/player/player_model.h"
#include "models/rating/paper_network.h"
#include "models/rating/rating_model.h"
#include "widgets/render/levels/exports.h"

#include <fmt/format.h>

#include <ranges>

namespace triptych::cli {
namespace {

using namespace levels;

using Parts = std::vector<std::string>;
const Parts kRatingParts{"baselines", "paper", "shipped", "suggestions", "player", "player-features"};
const Parts kPlayParts{"arena", "pilots", "timing"};

struct EvaluateOptions {
    std::filesystem::path ratings;
    std::vector<std::filesystem::path> others;
    std::filesystem::path plays;
    Parts parts;
    int splits = 20;
    int paperEpochs = 1200;
    std::filesystem::path player;
};

PlayerModel playerFor(const EvaluateOptions& options, const Context& context) {
    return {options.player.empty() ? PlayerModel::shippedWeights() : options.player, context.device};
}

void evaluateOnRatings(const EvaluateOptions& options, const Parts& parts, const Context& context) {
    const std::vector<RatedLevel> levels = readRatedLevels(options.ratings);
    const std::vector<Level> others = readLevels(options.others);
    const Benchmark benchmark(levels, options.splits, context.seed);
    const Report report = reportTo(context.reporter);
    const RaterTrainer train = [&](std::span<const RatedLevel> training) {
        auto model = std::make_unique<RatingModel>(context.seed, resolveDevice(context.device, Device::Cuda));
        model->train(training, {.seed = context.seed});
        // It was fitted to other levels than these, and to other people.
        if (const RatingModel shipped(RatingModel::shippedWeights(), Device::Cpu); shipped.wholeLevel() != nullptr) {
            model->setWholeLevel(*shipped.wholeLevel());
        }
        return model;
    };
    const auto player = [&] { return playerFor(options, context); };
    for (const std::string& part : parts) {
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

void evaluateOnPlays(const EvaluateOptions& options, const Parts& parts, const Context& context) {
    const auto played = options.plays.empty() ? std::vector<PlayedLevel>() : readPlayedLevels(options.plays);
    const PlayerModel player = playerFor(options, context);
    const Report report = reportTo(context.reporter);
    for (const std::string& part : parts) {
        const Job job = context.reporter.job();
        if (played.empty() && (part != "pilots" || options.others.empty())) {
            throw Error(fmt::format("the part \"{}\" needs --plays{}", part, part == "pilots" ? " or --others" : ""));
        }
        if (part == "arena") {
            const RatingModel rater(RatingModel::shippedWeights(), context.device);
            scoreGauges(played, observe(played, rater, player, job), rater, report);
        } else if (part == "timing") {
            scoreTimingErrors(played, player, report, job);
        } else {
            const auto each = [&](auto member) {
                return played | std::views::transform(member) | std::ranges::to<std::vector>();
            };
            scorePilots("pilots on played levels", each(&PlayedLevel::level), each(&PlayedLevel::died), player, report,
                        job);
            scorePilots("pilots on other levels", readLevels(options.others), {}, player, report, job);
        }
    }
}

void evaluate(const EvaluateOptions& options, const Context& context) {
    const auto chosen = [&](const Parts& possible, const std::filesystem::path& data) {
        Parts parts = options.parts.empty() && !data.empty() ? possible : options.parts;
        std::erase_if(parts, [&](const std::string& part) { return !std::ranges::contains(possible, part); });
        return parts;
    };
    const Parts onRatings = chosen(kRatingParts, options.ratings);
    const Parts onPlays = chosen(kPlayParts, options.plays);
    if (options.ratings.empty() && (!onRatings.empty() || onPlays.empty())) {
        throw Error(onRatings.empty() ? "there is nothing to score on: name RATINGS, or --plays"
                                      : fmt::format("the part \"{}\" needs RATINGS", onRatings.front()));
    }
    if (!onPlays.empty()) {
        evaluateOnPlays(options, onPlays, context);
    }
    if (!onRatings.empty()) {
        evaluateOnRatings(options, onRatings, context);
    }
}

void addEvaluate(VerbGroup& group) {
    const auto options = std::make_shared<EvaluateOptions>();
    CLI::App& verb = group.add("evaluate", "Score the models, the paper's and some baselines on rated levels",
                               [options](Context& context) { evaluate(*options, context); });
    verb.add_option("RATINGS", options->ratings, "A table of file,difficulty,fun,aesthetics on 1-9, or its folder");
    verb.add_option("--plays", options->plays,
                    "A table of file,completed,deaths,won,lost for long levels, or its folder");
    Parts parts = kRatingParts;
    parts.append_range(kPlayParts);
    verb.add_option("--parts", options->parts, "What to score (default: all that there is data for)")
        ->delimiter(',')
        ->check(CLI::IsMember(parts));
    verb.add_option("--others", options->others, "Unrated levels, or folders of them, to try the models on as well");
    verb.add_option("--splits", options->splits, "Random 80/20 splits")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    verb.add_option("--paper-epochs", options->paperEpochs,
                    "The most for the paper's networks, which stop when they no longer improve")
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
