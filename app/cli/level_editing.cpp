#include "app/cli/level_verbs.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/suggest/suggestions.h"
#include "models/rating/rating_model.h"
#include "widgets/render/levels/exports.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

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
    };
    const auto options = std::make_shared<Options>();
    const auto convert = [options](Context& context) {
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
    verb.add_option("OUT", options->output, "Its suffix picks the format: .txt, .tmx, .tmj, .json, .ldtk or .png")
        ->required();
    verb.add_flag("--vglc", options->saving.vglc, "Write text in the symbols of the Video Game Level Corpus");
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

struct SuggestOptions {
    LevelInputs inputs;
    std::string goal;
    std::vector<std::string> locks;
    int count = 1;
    std::filesystem::path folder;
    std::filesystem::path model;
};

/// The columns from X0 to X1, as an area of no height.
Area parseColumns(std::string_view text, const std::string& option) {
    const auto ends = split(text, ':');
    const auto first = parseInteger(ends.front());
    const auto last = parseInteger(ends.back());
    if (ends.size() != 2 || !first || !last || *first < 0 || *last < *first ||
        *last == std::numeric_limits<int>::max()) {
        throw CLI::ValidationError(option, fmt::format("\"{}\" is not a range of columns such as 10:25", text));
    }
    return {*first, 0, *last - *first + 1, 0};
}

float parseScore(std::string_view text, float least, float most) {
    const auto value = parseNumber(text.starts_with('+') ? text.substr(1) : text);
    if (!value || *value < least || *value > most) {
        throw CLI::ValidationError("--goal", fmt::format("\"{}\" is not a number from {} to {}", text, least, most));
    }
    return static_cast<float>(*value);
}

/// A goal, once the level that it is for is known.
using GoalMaker = std::function<Goal(const Map& map, const Scores& present)>;

GoalMaker parseCurve(std::string_view text) {
    std::vector<float> points;
    for (const std::string_view point : split(text, ',')) {
        points.push_back(parseScore(point, kLowestScore, kHighestScore));
    }
    return [points](const Map& map, const Scores&) {
        FollowCurve curve;
        for (int column = 0; column < map.width; ++column) {
            const auto [before, beyond] = std::div(column * static_cast<int>(points.size() - 1), map.width);
            curve.difficulty.emplace_back(std::lerp(points[before],
                                                    points[std::min<std::size_t>(before + 1, points.size() - 1)],
                                                    static_cast<float>(beyond) / static_cast<float>(map.width)));
        }
        return curve;
    };
}

GoalMaker parseGoal(const std::string& text) {
    const auto sides = split(text, '=');
    const std::string name = toLower(trim(sides.front()));
    const std::string_view value = trim(sides.back());
    const auto* aspect = std::ranges::find(kAspects, name, [](Aspect each) { return keyOf(each); });
    if (name == "beatable") {
        return [](const Map&, const Scores&) { return MakeBeatable{}; };
    }
    if (sides.size() == 2 && name == "curve") {
        return parseCurve(value);
    }
    if (sides.size() == 2 && name == "fill") {
        return [columns = parseColumns(value, "--goal")](const Map& map, const Scores&) {
            return FillArea{{columns.x, 0, columns.width, map.height}};
        };
    }
    if (sides.size() != 2 || aspect == kAspects.end()) {
        throw CLI::ValidationError(
            "--goal", "write it as difficulty=+1.5, fun=+1, aesthetics=6, curve=2,4,7, fill=10:40 or beatable");
    }
    const bool relative = value.starts_with('+') || value.starts_with('-');
    const float number = relative ? parseScore(value, -8, 8) : parseScore(value, kLowestScore, kHighestScore);
    return [=](const Map&, const Scores& present) {
        return ShiftScore{*aspect, relative ? number : number - present[*aspect]};
    };
}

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
    std::vector<Area> locks;
    std::ranges::transform(options.locks, std::back_inserter(locks),
                           [](const std::string& lock) { return parseColumns(lock, "--lock"); });
    const RatingModel model(options.model.empty() ? RatingModel::shippedWeights() : options.model, context.device);
    options.inputs.forEach(context, [&](const LevelInput& input) {
        const Map& map = input.opened.map;
        const Scores present = rate(input.level, model).scores();
        Request request{makeGoal(map, present), map.lockedColumns, options.count, context.seed};
        for (const Area lock : locks) {
            for (int column = lock.x; column < std::min(lock.right(), map.width); ++column) {
                request.lockedColumns.insert(column);
            }
        }
        const std::vector<Suggestion> found = suggest(map, request, model);
        if (found.empty()) {
            throw Error({input.file}, "no beatable change brings the level nearer that goal. Unlock some columns, or "
                                      "ask for something else.");
        }
        for (const auto& [rank, suggestion] : std::views::enumerate(found)) {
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
    verb.add_option("--lock", options->locks, "Columns X0:X1 to leave alone, both included; may be repeated")
        ->allow_extra_args(false);
    verb.add_option("--count", options->count, "How many suggestions (default 1)")->check(CLI::Range(1, 100));
    verb.add_option("-o,--output", options->folder, "The folder to write them to")->required();
    verb.add_option("--model", options->model, "Rating weights to use instead of the shipped ones");
    options->inputs.addOptions(verb, LevelInputs::Count::One);
}

} // namespace

void addLevelEditingVerbs(VerbGroup& group) {
    addSuggest(group);
    addConvert(group);
    addRender(group);
}

} // namespace triptych::cli
