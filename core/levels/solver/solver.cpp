#include "core/levels/solver/solver.h"

#include "core/levels/physics/course.h"

#include <fmt/ranges.h>

#include <ranges>

namespace triptych::levels {
namespace {

constexpr double kNotableHelp = 0.25;

} // namespace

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
    if (arena && solution.beatable != Beatable::Yes && !level.doubts.empty()) {
        constexpr std::size_t kNamed = 4;
        const std::size_t others = level.doubts.size() - std::min(kNamed, level.doubts.size());
        solution.beatable = Beatable::Unknown;
        solution.reason += fmt::format(" That rests on guesses. Confirm {}{}.",
                                       fmt::join(level.doubts | std::views::take(kNamed), "; "),
                                       others > 0 ? fmt::format("; and {} more", others) : "");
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
    if (options.pilot == play::Pilot::Both && result.scriptedShare() >= kNotableHelp) {
        result.warnings.push_back(fmt::format("A script that follows the solver's route played {:.0f}% of the time. "
                                              "The learned player only runs and jumps.",
                                              100 * result.scriptedShare()));
    }
    return result;
}

} // namespace triptych::levels
