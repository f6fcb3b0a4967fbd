#include "core/levels/solver/solver.h"

#include "core/levels/solver/reach.h"

#include <fmt/format.h>

#include <array>

namespace triptych::levels {
namespace {

constexpr SearchGrain kCoarse{.ticksPerMove = 3, .pixels = 8, .speed = 3, .patience = 1'500};

/// Tried in turn when the coarse search fails. Only the last is fine enough for its exhaustion to mean "no".
constexpr std::array kFinerGrains{
    SearchGrain{.ticksPerMove = 2, .pixels = 6, .speed = 2.5F, .patience = 12'000},
    SearchGrain{.ticksPerMove = 4, .pixels = 10, .speed = 4, .watchActors = true, .patience = 40'000},
    SearchGrain{
        .ticksPerMove = 2, .pixels = 3, .speed = 1, .everyMove = true, .watchActors = true, .patience = 150'000},
};

/// Replays a search's inputs to fill in the path, so that what is reported is what the simulator does.
void replay(const Course& course, const SearchResult& result, Solution& solution) {
    World world(course);
    solution.inputs.clear();
    solution.path = {world.player().position()};
    for (const Buttons buttons : result.inputs) {
        if (world.running()) {
            world.step(buttons);
            solution.inputs.push_back(buttons);
            solution.path.push_back(world.player().position());
        }
    }
    solution.kills = world.kills();
    const bool won = world.outcome() == Outcome::Won;
    solution.beatable = won ? Beatable::Yes : Beatable::Unknown;
    solution.stuckAt = won ? std::nullopt : std::optional(world.player().cell());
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
    return lines;
}

Solution solve(const Level& level, Thoroughness thoroughness, const Job& job) {
    Solution solution;
    const auto ends = findEnds(level);
    if (!ends) {
        solution.reason = ends.error();
        return solution;
    }
    solution.ends = *ends;
    const Course course(level, *ends);
    const RouteGuide guide(course, job);
    SearchResult result = search(course, guide, kCoarse, solution.effort, job);
    replay(course, result, solution);
    if (solution.beatable == Beatable::Yes || thoroughness == Thoroughness::Quick) {
        return conclude(std::move(solution), Beatable::Unknown, "A quick search found no way through.");
    }
    if (isExitOutOfReach(course, job)) {
        return conclude(std::move(solution), Beatable::No, "The exit is out of reach of any jump.");
    }
    for (const SearchGrain& grain : kFinerGrains) {
        result = search(course, guide, grain, solution.effort, job);
        if (result.end == SearchEnd::Won) {
            break;
        }
    }
    const Solution coarse = solution;
    replay(course, result, solution);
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

} // namespace triptych::levels
