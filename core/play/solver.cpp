#include "core/play/solver.h"

#include "core/play/reach.h"

#include <fmt/format.h>

#include <array>

namespace triptych::play {
namespace {

constexpr SearchGrain kCoarse{.beatsPerMove = 3, .pixels = 8, .speed = 3, .patience = 1'500};

/// Where slopes, moves and platforms that the guide knows little of decide the way, it pays to spread out early.
constexpr SearchGrain kRoaming{
    .beatsPerMove = 3, .pixels = 12, .speed = 6, .keysFirst = true, .boredom = 6, .patience = 30'000};

/// Tried in turn when the coarse search fails. Only the last is fine enough for its exhaustion to mean "no".
constexpr std::array kFinerGrains{
    // This one looks far and wide for an enemy to bounce off.
    SearchGrain{.beatsPerMove = 3, .pixels = 16, .speed = 6, .watchThings = true, .boredom = 20, .patience = 30'000},
    SearchGrain{.beatsPerMove = 2, .pixels = 6, .speed = 2.5F, .patience = 12'000},
    SearchGrain{.beatsPerMove = 4, .pixels = 10, .speed = 4, .watchThings = true, .patience = 40'000},
    SearchGrain{
        .beatsPerMove = 2, .pixels = 3, .speed = 1, .everyMove = true, .watchThings = true, .patience = 150'000},
};

/// What all the searches of a level may spend, and more for each column. Ordinary states run out of patience first; a
/// crowded level costs more for each, and is given up sooner.
constexpr std::int64_t kMostWork = 11'000'000;
constexpr std::int64_t kWorkPerColumn = 10'000;

/// Replays a search's inputs to fill in the path, so that what is reported is what the simulation does.
void replay(const Arena& arena, const SearchResult& result, Solution& solution) {
    const auto world = arena.begin();
    solution.path = world->replay(result.inputs);
    solution.inputs.assign(result.inputs.begin(), result.inputs.begin() + world->tick());
    solution.kills = world->kills();
    const bool won = world->outcome() == Outcome::Won;
    solution.beatable = won ? Beatable::Yes : Beatable::Unknown;
    solution.stuckAt = won ? std::nullopt : std::optional(world->hero().cell());
}

Solution conclude(Solution solution, Beatable verdict, std::string_view cause) {
    if (solution.stuckAt) {
        solution.beatable = verdict;
        solution.reason = fmt::format("{} The player gets as far as column {}, row {}.", cause, solution.stuckAt->x,
                                      solution.stuckAt->y);
    }
    return solution;
}

} // namespace

std::string_view keyOf(Beatable beatable) {
    constexpr std::array<std::string_view, 3> kKeys{"yes", "no", "unknown"};
    return kKeys[std::to_underlying(beatable)];
}

std::vector<std::string> Solution::notes() const {
    std::vector<std::string> lines;
    if (!reason.empty()) {
        lines.push_back(reason);
    }
    if (ends && ends->startAssumed) {
        lines.push_back(fmt::format("No start is marked, so play begins on the ground in column {}.", ends->start.x));
    }
    if (ends && ends->exitAssumed) {
        lines.push_back(fmt::format("No exit is marked, so reaching column {} wins.", ends->exit.x));
    }
    std::ranges::copy(caveats, std::back_inserter(lines));
    return lines;
}

Solution solve(const Arena& arena, Thoroughness thoroughness, const Job& job) {
    Solution solution{.ticksPerSecond = arena.ticksPerSecond(), .ends = arena.ends()};
    const RouteGuide guide(arena, job);
    const auto searchAt = [&](SearchGrain grain) {
        const std::int64_t left = kMostWork + (kWorkPerColumn * arena.surfaces().width()) - solution.effort.work;
        grain.mostWork =
            grain.everyMove ? left : left / (grain.watchThings || grain.keysFirst ? 2 : 5); // The finest comes last.
        return search(*arena.begin(), guide, grain, solution.effort, job);
    };
    SearchResult result = searchAt(kCoarse);
    replay(arena, result, solution);
    if (solution.beatable == Beatable::Yes || thoroughness == Thoroughness::Quick) {
        return conclude(std::move(solution), Beatable::Unknown, "A quick search found no way through.");
    }
    if (isExitOutOfReach(arena, job)) {
        const auto [keys, musts] = arena.begin()->errands();
        const char* const orElse = !musts.empty() ? ", or something that must be collected,"
                                                  : (keys.empty() ? "" : ", or the key to a door before it,");
        return conclude(std::move(solution), Beatable::No,
                        fmt::format("The exit{} is out of reach of any jump.", orElse));
    }
    if (arena.extras().areUnfamiliar) {
        result = searchAt(kRoaming);
    }
    for (const SearchGrain& grain : kFinerGrains) {
        result = result.end == SearchEnd::Won ? result : searchAt(grain);
    }
    const Solution coarse = solution;
    replay(arena, result, solution);
    // A fine search can run out of patience at a hard place that the coarse one got past.
    if (solution.stuckAt && coarse.stuckAt && guide.tilesToGo(*coarse.stuckAt) < guide.tilesToGo(*solution.stuckAt)) {
        solution = coarse;
    }
    if (result.end == SearchEnd::Exhausted) {
        return conclude(std::move(solution), Beatable::No, "Every way was tried, and none reaches the exit.");
    }
    const std::string cause =
        fmt::format("The search gave up after {} states without finding a way through.", solution.effort.expanded);
    return conclude(std::move(solution), Beatable::Unknown, cause);
}

} // namespace triptych::play
