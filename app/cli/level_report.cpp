#include "app/cli/level_verbs.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/project/listing.h"
#include "core/levels/project/report_page.h"
#include "core/levels/rating/judgement.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"
#include "widgets/render/levels/thumbnail.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace levels;

struct Options {
    LevelInputs inputs;
    std::filesystem::path output;
    std::filesystem::path model;
    PlaytestOptions playtest;
    bool requiresBeatable = false;
    bool allowsUnknown = false;
};

Listing listInputs(const Options& options, const std::string& onlyPart) {
    const std::filesystem::path& project = options.inputs.files().front();
    Listing listing = listLevels(project);
    if (!onlyPart.empty()) {
        std::erase_if(listing.levels,
                      [&](const ListedLevel& level) { return level.part != onlyPart && level.title != onlyPart; });
    }
    if (listing.levels.empty()) {
        const std::string named = onlyPart.empty() ? "" : fmt::format(R"( named "{}")", onlyPart);
        listing.warnings.insert(listing.warnings.begin(), fmt::format("it has no Tiled, LDtk or text level{}.", named));
        throw Error({project}, join(listing.warnings, " "));
    }
    return listing;
}

/// Prints a level's line, and returns what the page says of it.
LevelSummary reportLevel(const LevelInput& input, const ListedLevel& listed, const LevelRater& rater,
                         const PlayerPolicy& player, const Options& options) {
    const Solution solution = solve(input.level);
    PlaytestOptions playtest = options.playtest;
    playtest.route = solution.inputs;
    const auto played = simulate(input.level, player, playtest);
    const Rating rating =
        judge(input.level, solution, rater, player, played && servesGauges(playtest) ? &*played : nullptr);
    std::vector<std::string> warnings = warningsAbout(input, rating, solution);
    warnings.append_range(played ? played->warnings : std::vector<std::string>());

    Json json{{"file", input.file.string()}, {"level", listed.part.empty() ? listed.title : listed.part}};
    addRatingKeys(json, rating, solution.beatable, warnings);
    addRatingDetails(json, rating, rate(input.level, rater).scores(), input.level.tiles.width());
    const std::string fates = addPlaytestKeys(json, input.level, options.playtest, played);
    json["elapsed_ms"] = input.stopwatch.elapsedMs();
    input.reporter->result(json, fmt::format("{}: {}; difficulty {:.1f}; {}", listed.title, keyOf(solution.beatable),
                                             rating.overall[Aspect::Difficulty].value, fates));

    LevelSummary summary = summarise(input.level, solution, &rating, played ? &*played : nullptr);
    summary.notes.append_range(input.opened.warnings);
    summary.picture = options.output.empty() ? "" : renderThumbnail(input.opened.map, summary.start);
    return summary;
}

void requireBeatable(std::span<const LevelSummary> levels, bool allowsUnknown, Reporter& reporter) {
    for (const LevelSummary& level : levels) {
        if (level.beatable == Beatable::No) {
            reporter.failCheck(fmt::format("{} is not beatable. {}", level.title, level.reason));
        } else if (level.beatable == Beatable::Unknown && level.error.empty() && !allowsUnknown) {
            reporter.failCheck(fmt::format("{} is not known to be beatable. {}", level.title, level.reason));
        }
    }
}

void report(Options& options, Context& context) {
    if (const std::string suffix = suffixOf(options.output);
        !options.output.empty() && suffix != ".html" && suffix != ".htm") {
        throw Error({options.output}, "a report's name must end in .html");
    }
    const OpenOptions reading = options.inputs.openOptions();
    const Listing listing = listInputs(options, reading.part);
    for (const std::string& warning : listing.warnings) {
        context.reporter.refuse(options.inputs.files().front(), Error(warning));
    }
    const RatingModel rater(options.model.empty() ? RatingModel::shippedWeights() : options.model, context.device);
    const PlayerModel player(PlayerModel::shippedWeights(), context.device);
    const auto graphics = startOffscreenGraphics();
    options.playtest.seed = context.seed;

    std::vector<LevelSummary> levels(listing.levels.size());
    context.reporter.shareOut(levels.size(), [&](std::size_t index, Reporter& reporter) {
        const ListedLevel& listed = listing.levels[index];
        try {
            const LevelInput input =
                options.inputs.open(listed.file, {reading.legend, listed.part, reading.game}, reporter);
            levels[index] = reportLevel(input, listed, rater, player, options);
        } catch (const std::exception& error) {
            levels[index].error = error.what();
            reporter.refuse(listed.file, error, {{"level", listed.part.empty() ? listed.title : listed.part}});
        }
        levels[index].title = listed.title;
    });

    context.reporter.heading(Tally::of(levels).inWords());
    if (!options.output.empty()) {
        writeFileAtomically(options.output, reportPage(listing.name, levels, options.playtest.skill));
        context.reporter.heading("Wrote " + options.output.string());
    }
    if (options.requiresBeatable) {
        requireBeatable(levels, options.allowsUnknown, context.reporter);
    }
}

} // namespace

void addLevelReportVerb(VerbGroup& group) {
    const auto options = std::make_shared<Options>();
    CLI::App& verb = group.add("report", "Rate, solve and play every level of a game, and write one page about them",
                               [options](Context& context) { report(*options, context); });
    verb.add_option("-o,--output", options->output, "The page to write (.html)");
    CLI::Option* require = verb.add_flag("--require-beatable", options->requiresBeatable,
                                         "Exit with status 3 unless the solver beats every level");
    verb.add_flag("--allow-unknown", options->allowsUnknown, "Let a level pass for which the solver has no answer")
        ->needs(require);
    addPlaytestOptions(verb, options->playtest);
    verb.add_option("--model", options->model, "Rating weights to use instead of the shipped ones");
    options->inputs.addOptions(verb, LevelInputs::Count::Project);
}

} // namespace triptych::cli
