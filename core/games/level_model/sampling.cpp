#include "core/games/level_model/sampling.h"

#include "core/games/level_model/course.h"
#include "core/games/level_model/one_screen.h"

#include <ranges>

namespace triptych::games {
namespace {

/// After so many levels in a game's own direction have failed, the rest run to the right, which asks least of it.
constexpr int kAttemptsInItsDirection = 5;

/// Levels are built for the player's tallest form, or a power-up could shut it out of a passage.
GameGraph withPlayerGrown(GameGraph game) {
    Node& player = game.nodes[game.player()];
    for (Effect& effect : player.rules | std::views::transform(&Rule::effects) | std::views::join) {
        player.height += effect.change == Change::Grow ? std::abs(std::exchange(effect.value, 0.0F)) : 0;
    }
    return game;
}

template <typename Build>
Trial firstPlayable(const GameGraph& game, int attempts, Build build) {
    Trial best;
    for (int attempt = 0; attempt < attempts && !best.playable; ++attempt) {
        Trial trial = judgeLevel(game, build(attempt));
        if (attempt == 0 || trial.playable || (best.route.empty() && !trial.route.empty())) {
            best = std::move(trial);
        }
    }
    return best;
}

} // namespace

Trial sampleLevel(const GameGraph& game, std::uint64_t seed, const Job& job, int attempts) {
    const ChunkSampler sampler(game);
    if (sampler.empty()) {
        return {.verdict = "The game has no level model to sample from."};
    }
    if (game.levelRows > 0 && game.player() != kNoNode) {
        // Nothing can be built to the measure of a player who can neither jump nor climb.
        const GameGraph grown = withPlayerGrown(game);
        if (const Kit kit(grown); kit.ground != kNoNode && (kit.can.jumpLength > 0 || kit.ladder != kNoNode)) {
            CourseBuilder builder(kit, sampler, seed, job);
            return firstPlayable(game, attempts, [&](int attempt) {
                return builder.build(attempt < kAttemptsInItsDirection ? game.direction : Direction::Right);
            });
        }
    }
    Random random(seed);
    return firstPlayable(game, attempts,
                         [&](int attempt) { return buildOneScreenHigh(game, sampler, attempt >= 2, random, job); });
}

} // namespace triptych::games
