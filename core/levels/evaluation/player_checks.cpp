#include "core/levels/evaluation/player_checks.h"

#include "core/levels/solver/solver.h"

#include <fmt/format.h>

#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kRunsPerRatedLevel = 20;
constexpr int kRunsPerOtherLevel = 50;
constexpr int kRunsPerProbe = 400;
constexpr int kGroundRow = 14;
constexpr Area kBridge{14, kGroundRow - 4, 26, 1};

Level flatProbe() {
    Level level{.tiles = TileGrid(56, kGroundRow + 2)};
    level.tiles.fill({0, kGroundRow, level.tiles.width(), 2}, Tile::Ground);
    level.tiles[{1, kGroundRow - 1}] = Tile::Start;
    level.tiles[{level.tiles.width() - 2, kGroundRow - 1}] = Tile::Exit;
    return level;
}

/// A level that cannot be played counts as one in which the player is stuck.
Playtest tryOut(const Level& level, const PlayerPolicy& player, Skill skill, int runs, const Job& job) {
    return simulate(level, player, {.skill = skill, .runs = runs}, job).value_or(Playtest{.runs = {play::Run{}}});
}

double meanTension(const Playtest& simulation, int first, int count) {
    const auto part = simulation.tension | std::views::drop(first) | std::views::take(count);
    return meanOf(std::vector<double>(part.begin(), part.end()));
}

struct Fates {
    std::vector<double> cleared;
    std::vector<double> died;
    std::vector<double> stuck;

    void add(const Playtest& simulation) {
        cleared.push_back(simulation.rateOf(Fate::Cleared));
        died.push_back(simulation.rateOf(Fate::Died));
        stuck.push_back(simulation.rateOf(Fate::Stuck));
    }
    Finding finding(const std::string& section, Skill skill, const std::pair<std::string, double>& more) const {
        return {section,
                std::string(keyOf(skill)),
                {{"clear_rate", meanOf(cleared)}, {"death_rate", meanOf(died)}, {"stuck_rate", meanOf(stuck)}, more}};
    }
};

void scoreProbes(const PlayerPolicy& player, const Report& report, const Job& job) {
    for (const Skill skill : kSkills) {
        Finding gaps{"clear rate by width of gap", std::string(keyOf(skill))};
        for (int width = 2; width <= 8; ++width) {
            gaps.figures.emplace_back(std::to_string(width),
                                      tryOut(gapProbe(width), player, skill, kRunsPerProbe, job).rateOf(Fate::Cleared));
        }
        report(gaps);
    }
    Level guarded = flatProbe();
    guarded.tiles.fill({kProbeColumn + 2, kGroundRow - 1, 3, 1}, Tile::Spiky);
    // Focus can only be chosen as the buttons change, so flat ground has none. A step needs a jump and is harmless.
    Level stepped = flatProbe();
    stepped.tiles.fill({kProbeColumn + 2, kGroundRow - 2, 3, 2}, Tile::Ground);
    for (const Skill skill : kSkills) {
        const auto tensionAtHazard = [&](const Level& level) {
            return meanTension(tryOut(level, player, skill, kRunsPerProbe, job), kProbeColumn - 8, 12);
        };
        report({"tension",
                std::string(keyOf(skill)),
                {{"flat", tensionAtHazard(flatProbe())},
                 {"harmless_step", tensionAtHazard(stepped)},
                 {"gap_of_3", tensionAtHazard(gapProbe(3))},
                 {"gap_of_6", tensionAtHazard(gapProbe(6))},
                 {"enemies", tensionAtHazard(guarded)}}});
    }
    Finding routes{"fork", "upper route taken", {{"solver", takesUpperRoute(solve(forkProbe()).inputs) ? 1 : 0}}};
    for (const Skill skill : kSkills) {
        const std::vector<play::Run> runs = tryOut(forkProbe(), player, skill, kRunsPerProbe, job).runs;
        const auto upper =
            std::ranges::count_if(runs, [](const play::Run& run) { return takesUpperRoute(run.inputs); });
        routes.figures.emplace_back(keyOf(skill), static_cast<double>(upper) / kRunsPerProbe);
    }
    report(routes);
}

} // namespace

Level gapProbe(int width) {
    Level level = flatProbe();
    level.tiles.fill({kProbeColumn, kGroundRow, width, 2}, Tile::Air);
    return level;
}

Level forkProbe() {
    Level level = flatProbe();
    level.tiles.fill(kBridge, Tile::Block);
    for (int column = kBridge.x + 5; column < kBridge.right(); column += 3) {
        level.tiles[{column, kGroundRow - 1}] = column % 2 == 0 ? Tile::Walker : Tile::ShellEnemy;
    }
    return level;
}

bool takesUpperRoute(std::span<const Buttons> inputs) {
    const auto arena = *prepare(forkProbe());
    return std::ranges::any_of(arena->begin()->replay(inputs), [](Position feet) {
        const Cell cell = cellAt(feet.x, feet.y);
        return cell.x == kBridge.x + (kBridge.width / 2) && cell.y < kBridge.y;
    });
}

void scorePlayer(const Benchmark& benchmark, const PlayerPolicy& player, std::span<const Level> others,
                 const Report& report, const Job& job) {
    const std::vector<std::size_t> unseen = Split::forPlayer(benchmark.levels().size()).test;
    for (const Skill skill : kSkills) {
        Fates fates;
        for (const std::size_t level : unseen) {
            fates.add(tryOut(benchmark.levels()[level].level, player, skill, kRunsPerRatedLevel, job));
        }
        report(fates.finding(
            "player on unseen rated levels", skill,
            {"spearman_with_difficulty", spearman(fates.died, select(benchmark.ratings(Aspect::Difficulty), unseen))}));
    }
    for (const Skill skill : std::span(kSkills).first(others.empty() ? 0 : kSkills.size())) {
        Fates fates;
        for (const Level& level : others) {
            fates.add(tryOut(level, player, skill, kRunsPerOtherLevel, job));
        }
        report(fates.finding("player on other levels", skill,
                             {"levels_ever_cleared", std::ssize(others) - std::ranges::count(fates.cleared, 0)}));
    }
    scoreProbes(player, report, job);
}

void scorePlayerFeatures(const Benchmark& benchmark, const PlayerPolicy& player, const Report& report, const Job& job) {
    const Rows counted = countedFeatures(benchmark.levels());
    Rows enriched = counted;
    for (std::size_t index = 0; index < enriched.size(); ++index) {
        job.progress(static_cast<double>(index) / static_cast<double>(enriched.size()), "playing every rated level");
        const Level& level = benchmark.levels()[index].level;
        const Playtest simulation = tryOut(level, player, Skill::Average, kRunsPerRatedLevel, job);
        enriched[index].push_back(static_cast<float>(simulation.rateOf(Fate::Died)));
        enriched[index].push_back(static_cast<float>(meanTension(simulation, 0, level.tiles.width())));
    }
    for (const Aspect aspect : kAspects) {
        for (const Rows* rows : std::array<const Rows*, 2>{&counted, &enriched}) {
            report(benchmark.score(rows == &counted ? "ridge" : "ridge with player", aspect, [&](std::size_t split) {
                return predictByRidge(*rows, benchmark.ratings(aspect), benchmark.splits()[split]);
            }));
        }
    }
}

} // namespace triptych::levels
