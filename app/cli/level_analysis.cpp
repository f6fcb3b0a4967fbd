#include "app/cli/level_verbs.h"
#include "core/levels/rating/explanation.h"
#include "core/levels/rating/judgement.h"
#include "core/levels/rating/reasons.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"

#include <fmt/format.h>

#include <ranges>

namespace triptych::cli {
namespace {

using namespace levels;

Json cellJson(Cell cell) {
    return {{"column", cell.x}, {"row", cell.y}};
}

Json withScores(Json json, const Scores& scores) {
    for (const Aspect aspect : kAspects) {
        json[keyOf(aspect)] = rounded(scores[aspect]);
    }
    return json;
}

Json sectionsJson(const Rating& rating) {
    Json sections = Json::array();
    for (const auto& [area, scores] : rating.sections) {
        sections.push_back(
            withScores({{"column", area.x}, {"row", area.y}, {"columns", area.width}, {"rows", area.height}}, scores));
    }
    return sections;
}

/// Lists the cells that move a score. For people, it names the few that move one most.
std::string addContributions(Json& json, const Level& level, const LevelRater& rater) {
    constexpr std::size_t kShown = 8;
    const Grid<Scores> grid = contributions(level, rater);
    const auto size = [&](Cell cell) {
        return std::abs(std::ranges::max(grid[cell].values, {}, [](float v) { return std::abs(v); }));
    };
    std::vector<Cell> cells;
    json["contributions"] = Json::array();
    grid.area().forEach([&](Cell cell) {
        if (size(cell) >= 0.0005F) {
            cells.push_back(cell);
            json["contributions"].push_back(withScores(cellJson(cell), grid[cell]));
        }
    });
    std::ranges::stable_sort(cells, std::greater{}, size);
    std::string text;
    for (const Cell cell : cells | std::views::take(kShown)) {
        const auto [difficulty, fun, aesthetics] = grid[cell].values;
        text += fmt::format("\n  {} at column {}, row {}: difficulty {:+.2f}, fun {:+.2f}, aesthetics {:+.2f}",
                            level.tiles[cell] == Tile::Air ? "Gap" : level.game->kind(level.tiles[cell]).label, cell.x,
                            cell.y, difficulty, fun, aesthetics);
    }
    return text;
}

void addRate(VerbGroup& group) {
    struct Options {
        LevelInputs inputs;
        std::filesystem::path model;
        bool explain = false;
        bool quick = false;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& verb = group.add("rate", "Predict difficulty, fun and aesthetics", [options](Context& context) {
        const RatingModel model(options->model.empty() ? RatingModel::shippedWeights() : options->model,
                                context.device);
        const PlayerModel player(PlayerModel::shippedWeights(), context.device);
        options->inputs.forEach(context, [&](const LevelInput& input) {
            const Solution solution = solve(input.level);
            const Rating quick = rate(input.level, model);
            const Rating rating =
                options->quick ? withReasons(quick, input.level, model) : judge(input.level, solution, model, player);
            Json json = input.json();
            std::string text = addRatingKeys(json, rating, solution.beatable, warningsAbout(input, rating, solution));
            addRatingDetails(json, rating, quick.scores(), input.level.tiles.width());
            text += options->explain ? addContributions(json, input.level, model) : "";
            json["elapsed_ms"] = input.stopwatch.elapsedMs();
            input.reporter->result(json, input.title() + text);
        });
    });
    verb.add_option("--model", options->model, "Rating weights to use instead of the shipped ones");
    verb.add_flag("--quick", options->quick, "Do not let the simulated player refine the scores");
    verb.add_flag("--explain", options->explain, "Also give each tile's contribution to each score");
    options->inputs.addOptions(verb, LevelInputs::Count::Many);
}

void addRoute(Json& json, const Solution& solution) {
    json["inputs"] = json["path"] = Json::array();
    for (const Buttons buttons : solution.inputs) {
        using enum Button;
        std::string letters;
        for (const auto [button, letter] : {std::pair(Left, 'L'),
                                            {Right, 'R'},
                                            {Up, 'U'},
                                            {Down, 'D'},
                                            {Run, 'S'},
                                            {Jump, 'J'},
                                            {Shoot, 'X'},
                                            {Action, 'A'}}) {
            letters.append(holds(buttons, button) ? 1 : 0, letter);
        }
        json["inputs"].push_back(letters);
    }
    for (const auto [x, y] : solution.path) {
        json["path"].push_back({rounded(x, 2), rounded(y, 2)});
    }
}

void reportSolution(const LevelInput& input, bool withRoute) {
    const Solution solution = solve(input.level);
    const double elapsed = input.stopwatch.elapsedMs();
    const bool won = solution.beatable == Beatable::Yes;
    Json json = input.json();
    json.update({{"beatable", keyOf(solution.beatable)},
                 {"ticks", won ? solution.inputs.size() : 0},
                 {"expanded", solution.effort.expanded},
                 {"expanded_per_column", rounded(1.0 * solution.effort.expanded / input.level.tiles.width())},
                 {"gap_deaths", solution.effort.gapDeaths},
                 {"enemy_deaths", solution.effort.enemyDeaths},
                 {"kills", solution.kills},
                 {"warnings", warningsAbout(input, {}, solution)}});
    for (const auto [key, marker] : {std::pair("start", Tile::Start), {"exit", Tile::Exit}}) {
        std::optional<Cell> cell = findMarker(input.level.tiles, marker);
        if (const auto& area = input.level.fixtures.exit; cell && area && marker == Tile::Exit) {
            cell = Cell{area->x + (area->width / 2), area->y + (area->height / 2)};
        }
        json[key] = cell ? Json{{"x", cell->x}, {"y", cell->y}} : Json();
    }
    if (!won) {
        json["reason"] = solution.reason;
    }
    if (solution.stuckAt) {
        json["stuck"] = cellJson(*solution.stuckAt);
    }
    if (withRoute) {
        addRoute(json, solution);
    }
    json["elapsed_ms"] = elapsed;
    std::string text = fmt::format("{}: {}", input.title(), keyOf(solution.beatable));
    if (won) {
        text += fmt::format(", in {:.1f} s of play ({} states searched)",
                            static_cast<double>(solution.inputs.size()) / solution.ticksPerSecond,
                            solution.effort.expanded);
    }
    for (const std::string& warning : warningsAbout(input, {}, solution)) {
        text += "\n  " + warning;
    }
    input.reporter->result(json, text);
}

void addSolve(VerbGroup& group) {
    struct Options {
        LevelInputs inputs;
        bool route = false;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& verb =
        group.add("solve", "Find a way through, or where the player gets stuck", [options](Context& context) {
            options->inputs.forEach(context, [&](const LevelInput& input) { reportSolution(input, options->route); });
        });
    verb.add_flag("--route", options->route, "With --json, also give the buttons and the position in every tick");
    options->inputs.addOptions(verb, LevelInputs::Count::Many);
}

void reportSimulation(const LevelInput& input, const PlayerPolicy& policy, const PlaytestOptions& options) {
    const auto played = simulate(input.level, policy, options);
    std::vector<std::string> warnings = input.opened.warnings;
    warnings.append_range(played ? played->warnings : std::vector{played.error()});
    Json json = input.json();
    std::string text = input.title() + ": " + addPlaytestKeys(json, input.level, options, played);
    json.update({{"warnings", warnings}, {"elapsed_ms", input.stopwatch.elapsedMs()}});
    for (const std::string& warning : warnings) {
        text += "\n  " + warning;
    }
    input.reporter->result(json, text);
}

void addSimulate(VerbGroup& group) {
    struct Options {
        LevelInputs inputs;
        std::filesystem::path model;
        PlaytestOptions playtest;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& verb = group.add("simulate", "Let a player with human timing try the level", [options](Context& context) {
        const PlayerModel model(options->model.empty() ? PlayerModel::shippedWeights() : options->model,
                                context.device);
        options->playtest.seed = context.seed;
        options->inputs.forEach(context,
                                [&](const LevelInput& input) { reportSimulation(input, model, options->playtest); });
    });
    addPlaytestOptions(verb, options->playtest);
    const auto choose = [options](const std::string& name) {
        options->playtest.pilot = *std::ranges::find(play::kPilots, name, [](play::Pilot each) { return keyOf(each); });
    };
    verb.add_option_function<std::string>("--pilot", choose,
                                          "The network, a script that follows the solver, or both (default)")
        ->check(CLI::IsMember({"both", "learned", "scripted"}));
    verb.add_option("--model", options->model, "Player weights to use instead of the shipped ones");
    options->inputs.addOptions(verb, LevelInputs::Count::Many);
}

} // namespace

void addRatingDetails(Json& json, const Rating& rating, const Scores& quick, int columns) {
    json["sections"] = sectionsJson(rating);
    json["quick"] = withScores(Json::object(), quick);
    for (const Aspect aspect : kAspects) {
        for (const float score : rating.curve(aspect, columns)) {
            json["curves"][keyOf(aspect)].push_back(rounded(score, 2));
        }
    }
}

void addPlaytestOptions(CLI::App& verb, PlaytestOptions& options) {
    const auto choose = [&options](const std::string& name) {
        options.skill = *std::ranges::find(kSkills, name, [](Skill each) { return keyOf(each); });
    };
    verb.add_option_function<std::string>("--skill", choose, "Sets the timing error (default average)")
        ->check(CLI::IsMember({"novice", "average", "expert"}));
    verb.add_option("--runs", options.runs, "How many times to play (default 50)")->check(CLI::Range(1, 100'000));
}

std::string addPlaytestKeys(Json& json, const Level& level, const PlaytestOptions& options,
                            const std::expected<Playtest, std::string>& played) {
    const auto columns = static_cast<std::size_t>(level.tiles.width());
    const Playtest simulation = played.value_or(
        Playtest{.runs = {play::Run{}}, .tension = std::vector<float>(columns), .deaths = std::vector<int>(columns)});
    json.update({{"skill", keyOf(options.skill)},
                 {"runs", options.runs},
                 {"clear_rate", simulation.rateOf(Fate::Cleared)},
                 {"death_rate", simulation.rateOf(Fate::Died)},
                 {"stuck_rate", simulation.rateOf(Fate::Stuck)},
                 {"scripted_share", rounded(simulation.scriptedShare())},
                 {"tension", Json::array()},
                 {"deaths", simulation.deaths}});
    for (const float tension : simulation.tension) {
        json["tension"].push_back(rounded(tension));
    }
    std::string text =
        fmt::format("{:.0f}% cleared, {:.0f}% died, {:.0f}% stuck", 100 * simulation.rateOf(Fate::Cleared),
                    100 * simulation.rateOf(Fate::Died), 100 * simulation.rateOf(Fate::Stuck));
    if (const auto worst = std::ranges::max_element(simulation.deaths); *worst > 0) {
        text += fmt::format("; most deaths in column {}", worst - simulation.deaths.begin());
    }
    return text;
}

void addLevelAnalysisVerbs(VerbGroup& group) {
    addRate(group);
    addSolve(group);
    addSimulate(group);
}

} // namespace triptych::cli
