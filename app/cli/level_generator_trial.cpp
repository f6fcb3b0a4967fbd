#include "app/cli/level_verbs.h"
#include "core/levels/generate/trial/trial.h"
#include "core/levels/project/listing.h"
#include "models/rating/rating_model.h"

namespace triptych::cli {
namespace {

using namespace levels;
using namespace levels::generate;

const std::vector<std::string> kParts{"generator", "baselines", "steering", "taste"};

struct Options {
    std::vector<std::filesystem::path> sources;
    std::vector<std::string> parts = kParts;
    TrialOptions trial;
};

Source sourceAt(const std::filesystem::path& path) {
    const Listing listing = listLevels(path);
    Source source{listing.name};
    for (const ListedLevel& level : listing.levels) {
        source.levels.push_back(openMap(level.file, {.part = level.part}).map);
    }
    return source.levels.empty() ? throw Error({path}, "there are no levels here") : source;
}

void runTrial(Options options, const Context& context) {
    std::vector<Source> sources;
    std::ranges::transform(options.sources, std::back_inserter(sources), sourceAt);
    const RatingModel model(RatingModel::shippedWeights(), context.device);
    const Report report = reportTo(context.reporter);
    const auto wants = [&](const char* part) { return std::ranges::contains(options.parts, part); };
    options.trial.seed = context.seed;
    options.trial.withBaselines = wants("baselines");
    if (wants("generator") || wants("baselines")) {
        compareGenerators(sources, options.trial, model, report);
    }
    if (wants("steering")) {
        measureSteering(sources, options.trial, model, report);
    }
    if (wants("taste")) {
        measureTaste(sources, options.trial, model, report);
    }
}

} // namespace

void addGeneratorTrialVerb(VerbGroup& group) {
    const auto options = std::make_shared<Options>();
    CLI::App& verb = group.add("evaluate-generator", "Score the level generator beside other methods",
                               [options](Context& context) { runTrial(*options, context); });
    verb.add_option("SOURCE", options->sources, "Folders or projects, each with the levels of one game or author")
        ->required();
    verb.add_option("--parts", options->parts, "Which of the trials to make (default all)")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(kParts));
    verb.add_option("--sets", options->trial.sets, "How often to draw five examples from each source (default 2)")
        ->check(CLI::Range(1, 100));
    verb.add_option("--count", options->trial.levels, "How many levels to make from each set (default 8)")
        ->check(CLI::Range(1, 1000));
}

} // namespace triptych::cli
