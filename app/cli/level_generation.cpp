#include "app/cli/level_goals.h"
#include "core/io/input_guard.h"
#include "core/io/text.h"
#include "core/levels/generate/generator.h"
#include "core/levels/generate/taste_file.h"
#include "core/levels/map/roles.h"
#include "core/levels/project/listing.h"
#include "core/levels/rating/judgement.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace levels;

struct GenerateOptions : ProposalOptions {
    LevelInputs examples;
    int columns = 0;
    bool continues = false;
    std::optional<int> from;
    std::string fill;
};

/// Every level of the files, folders and projects, each once. With --level, that one of a project comes first.
std::vector<Map> openAll(const LevelInputs& inputs, std::span<const std::filesystem::path> paths,
                         const Reporter& reporter) {
    OpenOptions options = inputs.openOptions();
    const std::string wanted = options.part;
    std::vector<Map> maps;
    for (const std::filesystem::path& path : paths) {
        std::vector<ListedLevel> listed = listLevels(path).levels;
        if (listed.empty()) {
            throw Error({path}, "there are no levels here");
        }
        if (!wanted.empty() && maps.empty()) {
            listed.insert(listed.begin(), {listed.front().file, wanted});
        }
        for (const ListedLevel& level : listed) {
            options.part = level.part;
            Map map = inputs.open(level.file, options, reporter).opened.map;
            if (std::ranges::none_of(maps, [&](const Map& other) {
                    return isSameFile(other.source->path, level.file) && other.source->part == map.source->part;
                })) {
                maps.push_back(std::move(map));
            }
        }
    }
    return maps;
}

Task taskOf(const GenerateOptions& options, const Map& first) {
    if (options.continues || options.from) {
        return Continuation{options.from.transform([](int place) { return Cell{place, place}; }), options.columns};
    }
    if (options.fill.empty()) {
        return NewLevel{options.columns};
    }
    const auto ranges = split(options.fill, ',');
    if (ranges.size() > 2) {
        throw CLI::ValidationError("--fill", "write it as 10:40, or with rows as 10:40,4:12");
    }
    const Area columns = parseRange(ranges.front(), "--fill");
    const Area rows = ranges.size() == 2 ? parseRange(ranges.back(), "--fill") : Area{0, 0, first.height, 0};
    return Refill{{columns.x, rows.x, columns.width, rows.width}};
}

void reportLevel(const Suggestion& level, const Rating& played, const std::filesystem::path& file,
                 std::vector<std::string> warnings, const Stopwatch& stopwatch, const Reporter& reporter) {
    warnings.append_range(saveMap(level.map, file));
    warnings.append_range(level.rating.warnings);
    Json json{{"file", file.string()}, {"summary", level.summary}};
    if (!level.map.source->part.empty()) {
        json["level"] = level.map.source->part;
    }
    const std::string text = addRatingKeys(json, played, Beatable::Yes, warnings);
    addRatingDetails(json, played, level.rating.scores(), level.map.width);
    json["elapsed_ms"] = stopwatch.elapsedMs();
    reporter.result(json, fmt::format("{}: {}{}", file.string(), level.summary, text));
}

void generateLevels(const GenerateOptions& options, Context& context) {
    const Stopwatch stopwatch;
    const GoalMaker makeGoal = options.goal.empty() ? GoalMaker() : parseGoal(options.goal);
    std::vector<Map> examples = openAll(options.examples, options.examples.files(), context.reporter);
    Map& first = examples.front();
    first.lockedColumns = options.lockedColumnsOf(first);
    const Task task = taskOf(options, first);
    const RatingModel model(options.model.empty() ? RatingModel::shippedWeights() : options.model, context.device);
    const PlayerModel player(PlayerModel::shippedWeights(), context.device);
    Wish wish{.count = options.count, .seed = context.seed, .taste = readTaste(options.taste)};
    if (makeGoal) {
        wish.goal = makeGoal(first, rate(flatten(first), model).scores());
        if (std::holds_alternative<FillArea>(*wish.goal) || std::holds_alternative<MakeBeatable>(*wish.goal)) {
            throw CLI::ValidationError("--goal", "it takes a score or a curve here. Use --fill to fill an area");
        }
    }
    context.reporter.attempt(options.examples.files().front(), [&] {
        requireSharedTiles(examples);
        const Generator generator(examples, task);
        for (const std::string& note : generator.notes()) {
            context.reporter.note("note: " + note);
        }
        const std::vector<Suggestion> found = generator.propose(wish, model);
        const std::filesystem::path& like = first.source->path;
        for (int number = 0; const Suggestion& level : found) {
            const std::string name =
                fmt::format("{}-new-{}{}", like.stem().string(), ++number, like.extension().string());
            const Level flat = flatten(level.map);
            reportLevel(level, judge(flat, solve(flat), model, player), options.folder / name, generator.notes(),
                        stopwatch, context.reporter);
        }
        if (std::ssize(found) < options.count) {
            context.reporter.note(fmt::format("note: only {} different levels could be made and beaten", found.size()));
        }
    });
}

void addGenerate(VerbGroup& group) {
    const auto options = std::make_shared<GenerateOptions>();
    CLI::App& verb = group.add("generate", "Make beatable levels, or parts of one, in the manner of your own",
                               [options](Context& context) { generateLevels(*options, context); });
    options->examples.addOptions(verb, LevelInputs::Count::Examples);
    CLI::Option* columns =
        verb.add_option("--columns", options->columns, "How long (default: as the first example), or how much to add")
            ->check(CLI::PositiveNumber);
    CLI::Option* continues =
        verb.add_flag("--continue", options->continues, "Carry the first example on to a new ending");
    CLI::Option* from = verb.add_option("--from", options->from, "Continue from this column, or row of a tall level")
                            ->check(CLI::NonNegativeNumber);
    verb.add_option("--fill", options->fill, "Build columns X0:X1 of the first example anew, or X0:X1,Y0:Y1")
        ->excludes(columns, continues, from);
    verb.add_option("--goal", options->goal,
                    "A score (difficulty=6), a change from the first example's (fun=+1) or a curve (curve=2,4,7)");
    options->addOptions(verb);
}

struct TasteOptions {
    LevelInputs examples;
    std::filesystem::path file;
    std::vector<std::filesystem::path> accepted;
    std::vector<std::filesystem::path> rejected;
};

void learnTaste(const TasteOptions& options, const Context& context) {
    const auto mixIn = [](const Map& map) { return mixOf(flatten(map).roles(), map.area()); };
    Mix usual;
    int columns = 0;
    for (const Map& example : openAll(options.examples, options.examples.files(), context.reporter)) {
        usual.add(mixIn(example));
        columns += example.width;
    }
    InputGuard::claimOutput(options.file);
    Taste taste = readTaste(options.file);
    for (const auto& [files, reaction] :
         {std::pair(options.accepted, Reaction::Accepted), std::pair(options.rejected, Reaction::Rejected)}) {
        for (const Map& map : openAll(options.examples, files, context.reporter)) {
            Mix expected;
            expected.add(usual, static_cast<float>(map.width) / static_cast<float>(columns));
            taste.learn(impressionOf(mixIn(map), expected), reaction);
        }
    }
    writeTaste(taste, options.file);
    const std::string summary = taste.summary();
    context.reporter.result(
        {{"file", options.file.string()}, {"reactions", taste.reactions}, {"summary", summary}},
        fmt::format("{}: {}", options.file.string(), summary.empty() ? "no clear leaning yet" : summary));
}

void addLearnTaste(VerbGroup& group) {
    const auto options = std::make_shared<TasteOptions>();
    CLI::App& verb = group.add("learn-taste", "Learn from the generated levels that you keep and those that you reject",
                               [options](Context& context) { learnTaste(*options, context); });
    options->examples.addOptions(verb, LevelInputs::Count::Examples);
    verb.add_option("--accept", options->accepted, "Levels that you keep");
    verb.add_option("--reject", options->rejected, "Levels that you do not");
    verb.add_option("-o,--output", options->file, "The taste to write, or to add to")->required();
}

} // namespace

void addLevelGenerationVerbs(VerbGroup& group) {
    addGenerate(group);
    addLearnTaste(group);
}

} // namespace triptych::cli
