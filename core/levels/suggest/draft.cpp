#include "core/levels/suggest/draft.h"

#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kMostRepairs = 40;
constexpr int kTriesPerPlace = 60;
/// After this many repairs have helped, the best of them is taken. More would make all suggestions alike.
constexpr int kEnoughChoices = 2;
constexpr int kMostNamed = 3;

/// How far from the exit the player gets stuck; zero if they do not.
int shortfallOf(const Solution& solution) {
    if (!solution.stuckAt) {
        return 0;
    }
    const Cell away = solution.ends->exit - *solution.stuckAt;
    return 1 + (2 * std::abs(away.x)) + std::abs(away.y);
}

bool mayNeedDeletions(const Goal& goal) {
    const auto* shift = std::get_if<ShiftScore>(&goal);
    return shift != nullptr ? shift->aspect == Aspect::Difficulty && shift->change < 0
                            : !std::holds_alternative<FillArea>(goal);
}

Grid<std::uint8_t> cellsOfObjects(const Map& map) {
    Map bare = map;
    Grid<std::uint8_t> cells(map.width, map.height);
    for (Layer& layer : bare.layers) {
        for (const MapObject& object : std::exchange(layer.objects, {})) {
            if (const Tile role = roleOf(map, layer, object); role != Tile::Air) {
                std::ranges::for_each(cellsOf(map, layer, object, role), [&](Cell cell) { cells.set(cell, 1); });
            }
        }
    }
    // One that stands a little in the ground counts as above it.
    std::ranges::for_each(differences(flatten(map).tiles, flatten(bare).tiles), [&](Cell cell) { cells[cell] = 1; });
    return cells;
}

} // namespace

std::string Draft::summary() const {
    std::string text;
    for (auto move = moves.begin(); move != moves.end(); ++move) {
        if (std::find(moves.begin(), move, *move) == move) {
            const auto times = std::ranges::count(moves, *move);
            text += fmt::format("{}{}{}", text.empty() ? "" : ", ", *move, times > 1 ? fmt::format(" ×{}", times) : "");
        }
    }
    return text;
}

bool Draft::tryMove(std::string_view name, const Bounds& bounds, const std::function<bool(TileGrid&)>& move) {
    const TileGrid before = level.roles();
    TileGrid after = before;
    if (!move(after) || !bounds.allows(before, after)) {
        return false;
    }
    for (const Cell cell : differences(before, after)) {
        level.tiles[cell] = after[cell];
    }
    moves.emplace_back(name);
    return true;
}

Bounds::Bounds(const Map& map, const Request& request)
    : area_(std::holds_alternative<FillArea>(request.goal) ? std::get<FillArea>(request.goal).area : map.area()),
      locked_(request.lockedColumns), objects_(cellsOfObjects(map)), mayDelete_(mayNeedDeletions(request.goal)),
      repertoire_(map) {}

bool Bounds::allows(const TileGrid& before, const TileGrid& after) const {
    const std::vector<Cell> changed = differences(before, after);
    return !changed.empty() && std::ranges::all_of(changed, [&](Cell cell) {
        return allows(cell) && repertoire_.has(after[cell]) && !isMarker(before[cell]) &&
               (objects_[cell] == 0 || (mayDelete_ && after[cell] == Tile::Air));
    });
}

std::vector<Cell> differences(const TileGrid& before, const TileGrid& after) {
    std::vector<Cell> cells;
    before.area().forEach([&](Cell cell) {
        if (before[cell] != after[cell]) {
            cells.push_back(cell);
        }
    });
    return cells;
}

std::string deletionsBetween(const Map& before, const Map& after) {
    std::map<std::string, int> lost;
    for (const Layer& old : before.layers) {
        const auto now = std::ranges::find_if(
            after.layers, [&](const Layer& each) { return each.key == old.key && each.name == old.name; });
        for (const MapObject& object : old.objects) {
            // One that has only been moved or stretched has its number still.
            const auto isSame = [&](const MapObject& other) {
                return object.id > 0 ? other.id == object.id : other == object;
            };
            if ((now == after.layers.end() || std::ranges::none_of(now->objects, isSame)) &&
                !isMarker(roleOf(before, old, object))) {
                ++lost[!object.name.empty() ? object.name : (object.type.empty() ? "an object" : object.type)];
            }
        }
    }
    std::string text;
    for (const auto& [name, times] : lost | std::views::take(kMostNamed)) {
        text +=
            fmt::format("{} {}{}", text.empty() ? "Deletes" : ",", name, times > 1 ? fmt::format(" ×{}", times) : "");
    }
    const int others = std::ranges::fold_left(lost | std::views::drop(kMostNamed) | std::views::values, 0, std::plus{});
    return others > 0 ? fmt::format("{} and {} more", text, others) : text;
}

std::optional<Draft> madeBeatable(Draft draft, const Bounds& bounds, Random& random, const Job& job) {
    Solution solution = solve(draft.level, Thoroughness::Quick, job);
    for (int repaired = 0; solution.stuckAt && repaired < kMostRepairs; ++repaired) {
        const Cell stuck = *solution.stuckAt;
        const int heading = solution.ends->exit.x < stuck.x ? -1 : 1;
        const int shortfall = shortfallOf(solution);
        std::optional<Draft> best;
        int helped = 0;
        for (int tried = 0; tried < kTriesPerPlace && helped < kEnoughChoices; ++tried) {
            const Repair& repair = random.pick(repairs());
            Draft next = draft;
            if (!next.tryMove(repair.summary, bounds,
                              [&](TileGrid& tiles) { return repair.make({&tiles, stuck, &random}, heading); })) {
                continue;
            }
            Solution outcome = solve(next.level, Thoroughness::Quick, job);
            helped += shortfallOf(outcome) < shortfall ? 1 : 0;
            if (outcome.ends && shortfallOf(outcome) < shortfallOf(solution)) {
                best = std::move(next);
                solution = std::move(outcome);
            }
        }
        if (!best) {
            return std::nullopt;
        }
        draft = std::move(*best);
    }
    return solution.beatable == Beatable::Yes ? std::optional(std::move(draft)) : std::nullopt;
}

} // namespace triptych::levels
