#pragma once

#include "core/games/learning/rules/episode.h"
#include "core/games/runtime/behaviour.h"

namespace triptych::games {

/// The most that a player does, in pixels and ticks. Either is 0 if it never did that.
struct Feats {
    float speed = 0; ///< kept up for a quarter of a second
    float jump = 0;

    /// By what share rules that allow these feats go beyond those that were `filmed`, or fall well short of them.
    [[nodiscard]] float departureFrom(const Feats& filmed) const;
};

Feats feats(std::span<const Episode> episodes);
/// On endless level ground, with the buttons held.
Feats feats(const Behaviour& behaviour, int tileSize, float ticksPerSecond);

} // namespace triptych::games
