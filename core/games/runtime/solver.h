#pragma once

#include "core/games/runtime/world.h"

namespace triptych::games {

struct Route {
    enum class Verdict : std::uint8_t { Found, Impossible, GaveUp };
    Verdict verdict = Verdict::Impossible;
    std::vector<Buttons> inputs; ///< one for each tick, when found
    World end;
};

/// Searches for inputs that take the player from `start` to the stage's goal, by the game's own rules, using only the
/// `allowed` buttons and expanding at most `budget` positions. Buttons change ten times a second.
Route findRoute(const Stage& stage, const World& start, Buttons allowed, int budget);

/// What a game's rules let its player do on flat ground, in tiles and seconds.
struct Abilities {
    float topSpeed = 0;
    float jumpHeight = 0;
    float jumpLength = 0;
    float airTime = 0; ///< 0 if it cannot jump, or never comes down
};
Abilities measureAbilities(const GameGraph& game);

} // namespace triptych::games
