#include "core/games/explain/session.h"

#include "core/games/expansion/history.h"
#include "core/games/graph/graph_json.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace triptych::games {
namespace {

constexpr const char* kEntry = "session.json";
constexpr std::string_view kFormat = "triptych-session";
constexpr int kVersion = 1;
constexpr int kMostCells = 100'000;
/// A piece may hang over a level's edge.
constexpr int kOverhang = 2 * kLargestScreen;

Json levelToJson(const GameLevel& level) {
    Json pieces = Json::array();
    for (const auto& [node, cell] : level.placements) {
        pieces.push_back({{"node", node}, {"x", cell.column}, {"y", cell.row}});
    }
    const play::Area& goal = level.goal;
    return {{"columns", level.columns},
            {"rows", level.rows},
            {"start", {{"x", level.start.column}, {"y", level.start.row}}},
            {"goal_column", level.goalColumn},
            {"goal", {{"x", goal.x}, {"y", goal.y}, {"width", goal.width}, {"height", goal.height}}},
            {"pieces", pieces}};
}

GameLevel levelFromJson(const Json& json, const GameGraph& game) {
    GameLevel level{integerIn(json, "columns", 1, kTallestLevel), integerIn(json, "rows", 1, kTallestLevel)};
    if (level.columns * level.rows > kMostCells) {
        throw Error(fmt::format("a level has at most {} cells", kMostCells));
    }
    const auto cellIn = [&](const Json& entry, int slack) {
        return Cell{integerIn(entry, "x", -slack, level.columns - 1 + slack),
                    integerIn(entry, "y", -slack, level.rows - 1 + slack)};
    };
    level.start = cellIn(json.at("start"), 0);
    level.goalColumn = integerIn(json, "goal_column", -kOverhang, level.columns);
    const Json& goal = json.at("goal");
    const Cell corner = cellIn(goal, kOverhang);
    level.goal = {corner.column, corner.row, integerIn(goal, "width", 0, level.columns + kOverhang),
                  integerIn(goal, "height", 0, level.rows + kOverhang)};
    for (const Json& piece : listIn(json, "pieces")) {
        level.placements.push_back({integerIn(piece, "node", 0, game.nodeCount() - 1), cellIn(piece, kOverhang)});
    }
    return level;
}

std::uint64_t seedIn(const Json& json, const char* key) {
    if (!json.at(key).is_number_unsigned()) {
        throw Error(fmt::format("\"{}\" must be a whole number from 0", key));
    }
    return json.at(key).get<std::uint64_t>();
}

Json searchToJson(const SearchRecord& search, int step) {
    return {{"seed", search.seed},
            {"goal", search.goal},
            {"novelty", search.taste.novelty},
            {"surprise", search.taste.surprise},
            {"playability", search.taste.playability},
            {"step", step},
            {"path", toJson(std::span(search.path))}};
}

std::vector<SearchStep> pathFromJson(const Json& json, const Blend& recipe) {
    std::vector<SearchStep> path = historyFromJson(json, recipe);
    if (path.empty()) {
        throw Error("a search has at least one step");
    }
    return path;
}

/// Terms are compared by the identity of their filters, which reading has parted.
void shareFilters(std::shared_ptr<const Blend>& shared, const Blend& with) {
    Blend blend = *shared;
    const auto same = [](const Term& a, const Term& b) {
        return a.game == b.game && a.node == b.node && a.weight == b.weight &&
               (a.filter && b.filter ? *a.filter == *b.filter : a.filter == b.filter);
    };
    for (auto [node, other] : std::views::zip(blend.nodes, with.nodes)) {
        if (std::ranges::equal(node.terms, other.terms, same)) {
            node.terms = other.terms;
        }
    }
    shared = std::make_shared<const Blend>(std::move(blend));
}

void readSession(const Json& json, SavedGame& saved) {
    auto& [game, session] = saved;
    session.levelSeed = seedIn(json, "level_seed");
    if (json.contains("level")) {
        session.level = levelFromJson(json.at("level"), *game.graph);
    }
    if (!game.recipe) {
        return;
    }
    if (json.contains("home")) {
        session.home = std::make_shared<const Blend>(pathFromJson(json.at("home"), *game.recipe).front().blend);
    }
    if (json.contains("search")) {
        const Json& search = json.at("search");
        const Taste taste{numberIn(search, "novelty", 0, 1), numberIn(search, "surprise", 0, 1),
                          numberIn(search, "playability", 0, 1)};
        session.search =
            std::make_shared<const SearchRecord>(seedIn(search, "seed"), search.at("goal").get<std::string>(), taste,
                                                 pathFromJson(search.at("path"), *game.recipe));
        session.step = integerIn(search, "step", 0, static_cast<int>(session.search->path.size()) - 1);
        shareFilters(session.home ? session.home : game.recipe, session.search->path[session.step].blend);
    }
}

} // namespace

SavedGame loadWithSession(const std::filesystem::path& file) {
    const Archive archive = readZip(file);
    SavedGame saved{unpackGame(archive, file)};
    const auto entry = archive.find(kEntry);
    if (entry == archive.end()) {
        return saved;
    }
    const Json json = parseJson(decodeText(entry->second, file / kEntry), Place{file / kEntry});
    requireFormat(json, kFormat, kVersion, file / kEntry);
    try {
        readSession(json, saved);
    } catch (const Error& error) {
        throw Error(Place{file / kEntry}, error.cause());
    } catch (const Json::exception& error) {
        throw Error(Place{file / kEntry}, causeOf(error));
    }
    return saved;
}

void saveWithSession(const std::filesystem::path& file, const SavedGame& saved) {
    const Session& session = saved.session;
    Json json{{"format", kFormat}, {"version", kVersion}, {"level_seed", session.levelSeed}};
    if (session.level && session.level->columns > 0) {
        json["level"] = levelToJson(*session.level);
    }
    if (session.search) {
        json["search"] = searchToJson(*session.search, session.step);
    }
    if (session.home) {
        const std::vector<SearchStep> home{{*session.home}};
        json["home"] = toJson(std::span(home));
    }
    Archive archive = packGame(saved.game);
    archive[kEntry] = dumpJson(json);
    writeZip(file, archive);
}

std::string goalInWords(const ExpansionRequest& request) {
    return request.goal
               ? fmt::format("the {} of {}", request.given == Half::Rules ? "rules" : "levels", request.goal->name)
               : "";
}

std::string searchSummary(const SearchRecord& search) {
    const std::size_t steps = search.path.size() - 1;
    const std::string how = fmt::format("from seed {} in {} step{}", search.seed, steps, steps == 1 ? "" : "s");
    if (!search.goal.empty()) {
        return fmt::format("Matched to {} {}.", search.goal, how);
    }
    return fmt::format("Invented {}, weighing novelty {:.0f}%, surprise {:.0f}% and value {:.0f}%.", how,
                       100 * search.taste.novelty, 100 * search.taste.surprise, 100 * search.taste.playability);
}

std::string stepText(const SearchStep& step) {
    if (step.changed == kNoNode || step.blend.nodes[step.changed].terms.empty()) {
        return "The first pairing of the games’ nodes.";
    }
    const std::vector<Term>& terms = step.blend.nodes[step.changed].terms;
    return fmt::format("In {}, the search {}.", step.blend.sourceOf(std::ranges::max(terms, {}, &Term::weight)).name,
                       step.move);
}

} // namespace triptych::games
