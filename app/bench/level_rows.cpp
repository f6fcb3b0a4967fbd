#include "app/bench/groups.h"
#include "app/bench/inputs.h"
#include "core/io/resources.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/games/game_library.h"
#include "core/levels/map/roles.h"
#include "core/levels/project/listing.h"
#include "core/levels/solver/solver.h"
#include "models/player/player_model.h"

#include <fmt/format.h>

namespace triptych::bench {

using namespace levels;

void benchSolver(const Bench& bench) {
    constexpr play::SearchGrain kPlain{.guided = false, .patience = 20'000};
    const std::vector<Level> levels = sampleLevels(bench);
    Row row{.name = "solver",
            .work = fmt::format("Solving {} {} levels", levels.size(), bench.levels.empty() ? "generated" : "given"),
            .baselineWork = "A* with only a distance heuristic",
            .targets = {{Figure::Median, 2}, {Figure::Total, 120}}};
    int solved = 0;
    int solvedPlainly = 0;
    for (const Level& level : levels) {
        bool won = false;
        row.samples.add(
            timeEach(bench.repeats(5), [&](int) { won = solve(level).beatable == Beatable::Yes; }).median());
        solved += std::exchange(won, false) ? 1 : 0;
        if (const auto arena = prepare(level)) {
            const play::RouteGuide guide(**arena); // It only tells the baseline when to give up, and so is not timed.
            play::SearchEffort effort;
            const auto searchPlainly = [&](int) {
                won = search(*(*arena)->begin(), guide, kPlain, effort, {}).end == play::SearchEnd::Won;
            };
            row.baseline.add(timeEach(bench.repeats(5), searchPlainly).median());
        }
        solvedPlainly += won ? 1 : 0;
    }
    if (row.baseline.values.empty()) {
        throw Error({bench.levels}, "none of these levels has a start and an exit");
    }
    row.details = {{"solved", solved}, {"baseline_solved", solvedPlainly}};
    bench.report(row);
}

void benchOwnMaps(const Bench& bench) {
    std::vector<Level> levels;
    for (const std::filesystem::path& game : bench.maps) {
        for (const ListedLevel& listed : listLevels(game).levels) {
            levels.push_back(flatten(openMap(listed.file, {.part = listed.part}).map));
        }
    }
    for (const char* hero : {"classic", "explorer", "nimble"}) {
        if (bench.maps.empty()) {
            levels.push_back(
                flatten(openMap(resourcePath("examples/levels/waterworks.tmx"), {.game = loadDefinition(hero)}).map));
        }
    }
    if (levels.empty()) {
        throw Error({bench.maps.front()}, "there are no levels here");
    }
    Row row{.name = "maps",
            .work = bench.maps.empty() ? "Solving a map with every mechanic, for three heroes"
                                       : fmt::format("Solving {} maps by their games' own rules", levels.size()),
            .targets = {{Figure::Median, 50}, {Figure::Worst, 2000}},
            .details = {{"yes", 0}, {"no", 0}, {"unknown", 0}}};
    for (const Level& level : levels) {
        Beatable verdict{};
        row.samples.add(timeEach(bench.repeats(3), [&](int) { verdict = solve(level).beatable; }).median());
        row.details[keyOf(verdict)] = row.details[keyOf(verdict)].get<int>() + 1;
    }
    bench.report(row);
}

void benchSimulation(const Bench& bench) {
    constexpr int kRuns = 50;
    const Level level = levelOfWidth(bench, kUsualColumns);
    const PlayerModel player(PlayerModel::shippedWeights(), bench.device);
    const int skills = bench.repeats(kSkills.size());
    const auto together = [&](int skill) {
        std::ignore = simulate(level, player, {kSkills[skill], kRuns, bench.seed});
    };
    const auto singly = [&](int skill) {
        for (std::uint64_t run = 0; run < kRuns; ++run) {
            std::ignore = simulate(level, player, {kSkills[skill], 1, bench.seed + run});
        }
    };
    bench.report({.name = "simulation",
                  .work = "Clear rate and tension: 50 runs of 200 columns, at each skill",
                  .samples = timeEach(skills, together),
                  .baselineWork = "one run at a time",
                  .baseline = timeEach(skills, singly),
                  .targets = {{Figure::Worst, 1000}}});
}

} // namespace triptych::bench
