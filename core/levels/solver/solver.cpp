#include "core/levels/solver/solver.h"

#include "core/levels/physics/course.h"

namespace triptych::levels {

std::expected<std::unique_ptr<play::Arena>, std::string> prepare(const Level& level) {
    return findEnds(level).transform([&](const Ends& ends) -> std::unique_ptr<play::Arena> {
        return level.game->engine ? level.game->engine->prepare(level, ends) : std::make_unique<Course>(level, ends);
    });
}

Solution solve(const Level& level, Thoroughness thoroughness, const Job& job) {
    const auto arena = prepare(level);
    Solution solution = arena ? play::solve(**arena, thoroughness, job) : Solution{.reason = arena.error()};
    if (level.game->engine && thoroughness == Thoroughness::Full) {
        solution.caveats = level.game->engine->notesOn(level);
    }
    return solution;
}

std::expected<Playtest, std::string> simulate(const Level& level, const play::PlayerPolicy& policy,
                                              const play::PlaytestOptions& options, const Job& job) {
    const auto arena = prepare(level);
    if (!arena) {
        return std::unexpected(arena.error());
    }
    Playtest result = playtest(**arena, policy, options, job);
    if (level.movement != Movement{} || level.game->engine) {
        result.warnings.emplace_back(
            "The simulated player learned the default movement, and misjudges jumps with this level's own.");
    }
    if (std::ranges::contains((*arena)->surfaces().values(), play::Surface::Ladder)) {
        result.warnings.emplace_back(
            "The simulated player does not climb ladders. Where it must, it is counted as stuck.");
    }
    return result;
}

} // namespace triptych::levels
