#include "app/cli/level_goals.h"
#include "app/cli/web_pages.h"
#include "core/common/views.h"
#include "core/io/files.h"
#include "core/levels/generate/taste_file.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"
#include "widgets/render/levels/exports.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace levels;

bool namesPicture(const std::filesystem::path& file) {
    return suffixOf(file) == ".png" || suffixOf(file) == ".jpg";
}

void drawLevel(const Map& map, const std::filesystem::path& file, int tilePixels) {
    const auto graphics = startOffscreenGraphics();
    MapPainter painter;
    saveImage(renderWholeMap(painter, map, tilePixels), file);
}

void reportWritten(const LevelInput& input, const std::filesystem::path& file, const std::vector<std::string>& losses,
                   const Reporter& reporter) {
    std::vector<std::string> warnings = input.opened.warnings;
    std::ranges::copy(losses, std::back_inserter(warnings));
    for (const std::string& warning : warnings) {
        reporter.note("note: " + warning);
    }
    reporter.result({{"file", file.string()},
                     {"source", input.file.string()},
                     {"warnings", warnings},
                     {"elapsed_ms", input.stopwatch.elapsedMs()}},
                    "Wrote " + file.string());
}

void addConvert(VerbGroup& group) {
    struct Options {
        LevelInputs inputs;
        std::filesystem::path output;
        SaveOptions saving;
        PageWriter page;
    };
    const auto options = std::make_shared<Options>();
    const auto convert = [options](Context& context) {
        options->page.checkOutput(options->output);
        if (namesPage(options->output)) {
            context.reporter.attempt(options->inputs.files().front(),
                                     [&] { options->page.write(options->inputs, options->output, context); });
            return;
        }
        options->inputs.forEach(context, [&](const LevelInput& input) {
            std::vector<std::string> losses;
            if (namesPicture(options->output)) {
                drawLevel(input.opened.map, options->output, 0);
            } else {
                losses = saveMap(input.opened.map, options->output, options->saving);
            }
            reportWritten(input, options->output, losses, context.reporter);
        });
    };
    CLI::App& verb = group.add("convert", "Write a level in another format", convert, [options] {
        return isSameFile(options->inputs.files().front(), options->output) && !options->saving.vglc;
    });
    options->inputs.addOptions(verb, LevelInputs::Count::One);
    verb.add_option("OUT", options->output,
                    "Its suffix picks the format: .txt, .tmx, .tmj, .json, .ldtk, .png, or .html for a page that plays "
                    "the level, or all those of a project or folder")
        ->required();
    verb.add_flag("--vglc", options->saving.vglc, "Write text in the symbols of the Video Game Level Corpus");
    options->page.addOptions(verb);
}

void addRender(VerbGroup& group) {
    struct Options {
        LevelInputs inputs;
        std::filesystem::path output;
        int tilePixels = 0;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& verb = group.add("render", "Draw a level", [options](Context& context) {
        options->inputs.forEach(context, [&](const LevelInput& input) {
            drawLevel(input.opened.map, options->output, options->tilePixels);
            reportWritten(input, options->output, {}, context.reporter);
        });
    });
    options->inputs.addOptions(verb, LevelInputs::Count::One);
    verb.add_option("-o,--output", options->output, "The picture to write (.png or .jpg)")->required();
    verb.add_option("--tile-size", options->tilePixels, "In pixels (default: the map's own)")
        ->check(CLI::Range(1, 256));
}

struct SuggestOptions : ProposalOptions {
    LevelInputs inputs;
};

void reportSuggestion(const LevelInput& input, const Suggestion& suggestion, const Scores& present, int rank,
                      const std::filesystem::path& folder, const Reporter& reporter) {
    const auto file =
        folder / fmt::format("{}-{}{}", input.file.stem().string(), rank, input.file.extension().string());
    std::vector<std::string> warnings = saveMap(suggestion.map, file);
    std::ranges::copy(suggestion.rating.warnings, std::back_inserter(warnings));
    Json json{{"file", file.string()}, {"rank", rank}, {"summary", suggestion.summary}};
    const std::string text = addRatingKeys(json, suggestion.rating, Beatable::Yes, warnings);
    for (const Aspect aspect : kAspects) {
        json[keyOf(aspect)]["change"] = rounded(suggestion.rating.overall[aspect].value - present[aspect]);
    }
    json["elapsed_ms"] = input.stopwatch.elapsedMs();
    reporter.result(json, fmt::format("{}: {}{}", file.string(), suggestion.summary, text));
}

void suggestEdits(const SuggestOptions& options, Context& context) {
    const GoalMaker makeGoal = parseGoal(options.goal);
    const RatingModel model(options.model.empty() ? RatingModel::shippedWeights() : options.model, context.device);
    const PlayerModel player(PlayerModel::shippedWeights(), context.device);
    options.inputs.forEach(context, [&](const LevelInput& input) {
        const Map& map = input.opened.map;
        const Scores present = rate(input.level, model).scores();
        const Request request{.goal = makeGoal(map, present),
                              .lockedColumns = options.lockedColumnsOf(map),
                              .count = options.count,
                              .seed = context.seed,
                              .taste = readTaste(options.taste),
                              .player = &player,
                              .playtest = {.seed = context.seed}};
        const std::vector<Suggestion> found = suggest(map, request, model);
        if (found.empty()) {
            throw Error({input.file},
                        fmt::format("no beatable change brings the level nearer that goal. {} for something else.",
                                    request.lockedColumns.empty() ? "Ask" : "Unlock some columns, or ask"));
        }
        for (const auto& [rank, suggestion] : enumerated(found)) {
            reportSuggestion(input, suggestion, present, static_cast<int>(rank), options.folder, context.reporter);
        }
        if (std::ssize(found) < options.count) {
            context.reporter.note(
                fmt::format("note: the level has room for only {} different suggestions", found.size()));
        }
    });
}

void addSuggest(VerbGroup& group) {
    const auto options = std::make_shared<SuggestOptions>();
    CLI::App& verb = group.add("suggest", "Propose beatable edits that move a level toward a goal",
                               [options](Context& context) { suggestEdits(*options, context); });
    verb.add_option("--goal", options->goal,
                    "A change (difficulty=+1.5), a score (fun=6), a difficulty curve (curve=2,4,7), columns to "
                    "furnish (fill=10:40), or beatable")
        ->required();
    options->addOptions(verb);
    options->inputs.addOptions(verb, LevelInputs::Count::One);
}

} // namespace

void addLevelEditingVerbs(VerbGroup& group) {
    addSuggest(group);
    addConvert(group);
    addRender(group);
}

} // namespace triptych::cli
