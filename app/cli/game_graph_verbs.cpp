#include "app/cli/game_verbs.h"
#include "app/cli/verb.h"
#include "app/cli/web_pages.h"
#include "core/common/mapped.h"
#include "core/exchange/exchange.h"
#include "core/games/expansion/census.h"
#include "core/games/expansion/edits.h"
#include "core/games/expansion/evaluation.h"
#include "core/games/expansion/expand.h"
#include "core/games/explain/description.h"
#include "core/games/explain/naming.h"
#include "core/games/explain/session.h"
#include "core/games/graph/conflicts.h"
#include "core/games/graph/mechanics.h"
#include "core/games/graph/sentences.h"
#include "core/games/graph/stand_in.h"
#include "core/games/learning/vision/sprites.h"
#include "core/games/runtime/world.h"
#include "core/io/files.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/map/roles.h"
#include "widgets/render/games/graph_export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace triptych::cli {
namespace {

using namespace games;
using Path = std::filesystem::path;

struct Options {
    std::vector<Path> games;
    Path goal;
    std::string given = "levels";
    Taste taste;
    Path output;
    Path level;
    bool listsRules = false;
    bool standIn = false;
    Path sprites;
    std::vector<std::string> renames;
    PageWriter page;
    int seeds = 10;
    bool judgesBlends = false;
    int patience = 1;
    bool isTwoSided = false;
};

std::vector<SharedGraph> loadAll(const std::vector<Path>& files, Reporter& reporter) {
    std::vector<SharedGraph> graphs;
    for (const Path& file : files) {
        reporter.attempt(file, [&] { graphs.push_back(loadNamed(file).graph); });
    }
    return graphs;
}

SharedGraph loadGoal(const Path& file) {
    if (levels::isMapFile(file)) {
        GameGraph goal = goalFromLevel(levels::flatten(levels::openMap(file).map));
        goal.name = file.stem().string();
        return Game::from(std::move(goal)).graph;
    }
    return loadNamed(file).graph;
}

void saveLevel(const Game& game, const Trial& trial, const Path& file) {
    if (trial.level.columns == 0) {
        throw Error(trial.verdict);
    }
    if (suffixOf(file) == ".png") {
        exportLevelPicture(*game.graph, trial.level, file);
    } else {
        levels::saveMap(levels::mapFromLevel(toEditorLevel(game, trial.level)), file);
    }
}

Json summaryOf(const Path& file, const GameGraph& game, const Trial& trial) {
    return {{"file", file.string()},    {"name", game.name},         {"playable", trial.playable},
            {"verdict", trial.verdict}, {"nodes", game.nodeCount()}, {"edges", game.edgeCount()},
            {"rules", game.ruleCount()}};
}

std::string lineFor(const Path& file, const GameGraph& game, const Trial& trial) {
    return fmt::format("{}: {} nodes, {} edges, {} rules; {}. {}", file.string(), game.nodeCount(), game.edgeCount(),
                       game.ruleCount(), trial.playable ? "playable" : "not playable", trial.verdict);
}

std::string listOf(const MechanicNames& names) {
    return names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, ", "));
}

/// Adds a game's description and controls to a result, and returns them as lines of text.
std::string explained(const Game& game, Json& json) {
    const Description description = describeGame(game);
    json["description"] = description.paragraph;
    json["controls"] =
        mapped(description.controls, [](const Control& c) { return Json{{"keys", c.keys}, {"action", c.action}}; });
    return fmt::format("\n  {}. {}{}{}\n  {}", description.name, description.lineage, game.recipe ? ". " : "",
                       description.paragraph, inOneLine(description.controls));
}

void expandGames(const Options& options, Context& context) {
    Reporter& reporter = context.reporter;
    ExpansionRequest request{loadAll(options.games, reporter), nullptr,
                             options.given == "rules" ? Half::Rules : Half::Levels, options.taste, context.seed};
    if (!options.goal.empty()) {
        reporter.attempt(options.goal, [&] { request.goal = loadGoal(options.goal); });
    }
    if (reporter.exitStatus() != 0) { // a blend without one of its sources is not the blend that was asked for
        return;
    }
    reporter.attempt(options.output, [&] {
        const Stopwatch stopwatch;
        const Expansion result = expand(request, reporter.job());
        const Blend& blend = result.path.back().blend;
        const Game game = withName(Game::from(blend), coinName(Game::from(blend)));
        const auto search =
            std::make_shared<const SearchRecord>(request.seed, goalInWords(request), request.taste, result.path);
        saveWithSession(options.output,
                        {game, {0, result.trial.level, search, static_cast<int>(result.path.size()) - 1}});
        Json json = summaryOf(options.output, *game.graph, result.trial);
        const std::string explanation = explained(game, json);
        json.update({{"novelty", rounded(result.novelty, 4)},
                     {"surprise", rounded(surpriseOf(blend))},
                     {"value", rounded(result.appraisal.value)},
                     {"clear_rate", rounded(result.appraisal.clearRate)},
                     {"mechanics_from", mapped(result.appraisal.parents, &Heritage::kept)},
                     {"rules_from", rulesTakenFrom(blend)},
                     {"steps", result.path.size() - 1},
                     {"score", rounded(result.path.back().score, 4)},
                     {"elapsed_ms", stopwatch.elapsedMs()}});
        reporter.result(json, lineFor(options.output, result.graph, result.trial) +
                                  fmt::format(" Novelty {:.2f} (a distance of {:.3f}), surprise {:.2f}, value {:.2f}.",
                                              result.appraisal.novelty, result.novelty, result.appraisal.surprise,
                                              result.appraisal.value) +
                                  explanation);
    });
}

void check(const Path& file, const Options& options, Context& context) {
    const Game loaded = loadNamed(file);
    const SharedGraph& game = loaded.graph;
    const Trial trial = sampleLevel(*game, context.seed);
    if (!options.level.empty()) {
        saveLevel(loaded, trial, options.level);
    }
    const Abilities can = measureAbilities(*game);
    const std::size_t harmful = harmfulThings(*game).size();
    const MechanicNames mechanics = mechanicNamesOf(*game);
    const MechanicNames needs = needsOf(*game, trial, context.reporter.job());
    Json json = summaryOf(file, *game, trial);
    json.update({{"top_speed", rounded(can.topSpeed)},
                 {"run_speed", rounded(can.topSpeed)},
                 {"jump_height", rounded(can.jumpHeight)},
                 {"jump_length", rounded(can.jumpLength)},
                 {"harmful", harmful},
                 {"mechanics", mechanics},
                 {"needs", needs}});
    std::string text = lineFor(file, *game, trial) +
                       fmt::format("\n  Runs {:.1f} tiles a second and jumps {:.1f} high. Kinds of thing that hurt: {}."
                                   "\n  Mechanics: {}.\n  The level needs: {}.",
                                   can.topSpeed, can.jumpHeight, harmful, listOf(mechanics), listOf(needs));
    text += explained(loaded, json);
    json["conflicts"] = Json::array();
    for (const Conflict& conflict : conflictsOf(*game)) {
        json["conflicts"].push_back(conflict.sentence);
        text += "\n  Conflict: " + conflict.sentence;
    }
    for (NodeId node = 0; options.listsRules && node < game->nodeCount(); ++node) {
        for (const Rule& rule : game->nodes[node].rules) {
            json["sentences"].push_back(sentence(*game, node, rule));
            text += "\n  " + sentence(*game, node, rule);
        }
    }
    context.reporter.result(json, text);
}

Game reworked(Game game, const Options& options) {
    for (const std::string& rename : options.renames) {
        const std::size_t equals = rename.find('=');
        const auto node = std::ranges::find(game.graph->nodes, rename.substr(0, equals), &Node::name);
        if (equals == std::string::npos || node == game.graph->nodes.end()) {
            throw CLI::ValidationError("--rename", "give OLD=NEW, where OLD names a node, not " + rename);
        }
        game = withNodeRenamed(game, static_cast<NodeId>(node - game.graph->nodes.begin()), rename.substr(equals + 1));
    }
    if (options.standIn) {
        game = withStandInArt(game);
    }
    if (!options.sprites.empty()) {
        game = withSprites(game, readSprites(options.sprites), options.sprites);
    }
    return game;
}

void exportTo(const Options& options, const Context& context) {
    options.page.checkOutput(options.output);
    const SavedGame saved = loadWithSession(findGame(options.games.front()));
    const Game game = reworked(saved.game, options);
    if (namesPage(options.output)) {
        options.page.write(game, saved.session.level, !options.sprites.empty() || options.standIn, options.output,
                           context);
        return;
    }
    const auto graphics = startOffscreenGraphics();
    suffixOf(options.output) == ".game" ? saveWithSession(options.output, {game, saved.session})
                                        : exportGame(game, options.output);
    const Trial trial = sampleLevel(*game.graph, context.seed);
    context.reporter.result(summaryOf(options.output, *game.graph, trial), lineFor(options.output, *game.graph, trial));
}

Json countsOf(const Headcount& count) {
    return {{"blends", count.blends},      {"first_level_playable", count.firstLevel},
            {"playable", count.anyLevel},  {"harmful", count.harmful},
            {"inherits", count.inherits},  {"dangerous", count.dangerous},
            {"uses_both", count.usesBoth}, {"needs_move", count.needsMove},
            {"trivial", count.trivial},    {"hopeless", count.hopeless}};
}

void evaluateBlends(std::span<const SharedGraph> graphs, const Options& options, Context& context) {
    if (graphs.size() < 2) {
        throw Error("blending pairs needs at least two games");
    }
    for (const auto& [stage, all, pairs] : takeCensus(graphs, options.seeds, context.seed, context.reporter.job())) {
        Json json{{"stage", stage}};
        json.update(countsOf(all));
        for (const auto& [name, count] : pairs) {
            json["pairs"].emplace_back(Json{{"name", name}}).update(countsOf(count));
        }
        context.reporter.result(
            json, fmt::format("{:<17}  {} of {} blends are playable, {} at the first level sampled\n"
                              "  Rules: {} can hurt the player, {} have an own mechanic of each parent\n"
                              "  Levels: {} hold a danger, {} use a mechanic of each parent, {} need a move besides "
                              "running and jumping, {} are trivial, {} hopeless",
                              stage, all.anyLevel, all.blends, all.firstLevel, all.harmful, all.inherits, all.dangerous,
                              all.usesBoth, all.needsMove, all.trivial, all.hopeless));
    }
}

void evaluate(const Options& options, Context& context) {
    const std::vector<SharedGraph> graphs =
        loadAll(options.games.empty() ? bundledGames() : options.games, context.reporter);
    if (options.judgesBlends) {
        evaluateBlends(graphs, options, context);
        return;
    }
    if (graphs.size() < 3) {
        throw Error("leaving one game out needs at least three games");
    }
    const auto both = [](const Spread& s) {
        return Json{{"mean", rounded(s.mean, 4)}, {"sd", rounded(s.deviation, 4)}};
    };
    const Variant variant{options.patience, options.isTwoSided ? Sides::Both : Sides::FromGoal};
    for (const Score& score : evaluateMethods(graphs, options.seeds, context.seed, context.reporter.job(), variant)) {
        const std::string_view given = score.given == Half::Levels ? "levels" : "rules";
        context.reporter.result({{"game", score.game},
                                 {"given", given},
                                 {"method", methodName(score.method)},
                                 {"train_error", both(score.train)},
                                 {"test_error", both(score.test)},
                                 {"reverse_error", both(score.reverse)},
                                 {"two_sided_error", both(score.twoSided)},
                                 {"nodes", both(score.nodes)},
                                 {"edges", both(score.edges)},
                                 {"cpu_ms", both(score.cpuMs)}},
                                fmt::format("{:<16} given {:<6} {:<9}  train {:.3f} ± {:.3f}  test {:.3f} ± {:.3f}  "
                                            "reverse {:.3f}  {:>6.0f} edges  {:>5.0f} ms",
                                            score.game, given, methodName(score.method), score.train.mean,
                                            score.train.deviation, score.test.mean, score.test.deviation,
                                            score.reverse.mean, score.edges.mean, score.cpuMs.mean));
    }
}

} // namespace

void addGameGraphVerbs(VerbGroup& group) {
    const auto options = std::make_shared<Options>();
    const std::string games = ".game files, or the names of bundled games";

    CLI::App& expanding =
        group.add("expand", "Blend games by conceptual expansion", [options](Context& c) { expandGames(*options, c); });
    expanding.add_option("GAME", options->games, games)->required();
    expanding.add_option("-o,--output", options->output, "The .game to write")->required();
    CLI::Option* goal = expanding.add_option("--goal", options->goal,
                                             "A game or a level to match; without one, a new game is invented");
    expanding.add_option("--given", options->given, "The half of the goal to match")
        ->check(CLI::IsMember({"levels", "rules"}))
        ->needs(goal);
    for (const auto& [name, weight] :
         {std::pair("--novelty", &Taste::novelty), std::pair("--surprise", &Taste::surprise),
          std::pair("--playability", &Taste::playability)}) {
        expanding.add_option(name, options->taste.*weight, "Its weight when inventing")
            ->check(CLI::Range(0.0, 1.0))
            ->capture_default_str()
            ->excludes(goal);
    }

    CLI::App& checking =
        group.add("check", "Sample a level of a game and search for a way through", [options](Context& c) {
            for (const Path& file : options->games) {
                c.reporter.attempt(file, [&] { check(file, *options, c); });
            }
        });
    checking.add_option("GAME", options->games, games)->required();
    checking.add_flag("--rules", options->listsRules, "List the rules as sentences");
    checking.add_option("--level", options->level, "Write the sampled level, as a PNG or in a format of the editor");

    CLI::App& exporting = group.add(
        "export", "Write a game as a web page that plays, or its graph as SVG, PNG, DOT, JSON or another .game",
        [options](Context& c) { c.reporter.attempt(options->games.front(), [&] { exportTo(*options, c); }); },
        [options] {
            return isSameFile(options->games.front(), options->output) && suffixOf(options->output) == ".game" &&
                   !options->standIn;
        });
    exporting.add_option("GAME", options->games, "A .game file, or the name of a bundled game")
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
    exporting.add_option("-o,--output", options->output, "The file to write; its suffix picks the format")->required();
    CLI::Option* standIn = exporting.add_flag("--stand-in", options->standIn, "Replace the art with Triptych's own");
    exporting.add_option("--sprites", options->sprites, "Attach the original sprites, from a folder or sheet")
        ->excludes(standIn);
    exporting.add_option("--rename", options->renames, "Rename a node: OLD=NEW")->allow_extra_args(false);
    options->page.addOptions(exporting);
    options->page.addLevelCount(exporting);
    standIn->excludes("--own-art");

    CLI::App& evaluating = group.add("evaluate", "Run the paper's two experiments, leaving each game out",
                                     [options](Context& c) { evaluate(*options, c); });
    evaluating.add_option("GAME", options->games, "Three or more games; by default, the bundled ones");
    CLI::Option* blends = evaluating.add_flag(
        "--blends", options->judgesBlends,
        "Instead, count what the blends of each pair are like, before and after the search's filter");
    evaluating
        .add_option("--patience", options->patience, "Rounds without a gain before a search stops; the paper's is 1")
        ->check(CLI::Range(1, 1000))
        ->excludes(blends);
    evaluating
        .add_flag("--two-sided", options->isTwoSided, "Let every method choose by the distance in both directions")
        ->excludes(blends);
    evaluating.add_option("--seeds", options->seeds, "How many times to run each method")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
}

} // namespace triptych::cli
