#pragma once

#include "core/play/player/itinerary.h"
#include "core/play/player/tally.h"

namespace triptych::play {

/// Lets a script play on until a leg begins, and returns whether it got there. The script knows the route, plans each
/// leg of it afresh, aims every jump and dash at the middle of the time in which it works, and misses that moment as
/// the learned player would. It learned nothing, and so can use any move.
bool followLegs(const Itinerary& itinerary, int untilLeg, float timingError, Journey& journey, Tally& tally,
                const Job& job = {});

/// Lets that script alone try a level.
Playtest followRoute(const Arena& arena, std::span<const Buttons> route, const PlaytestOptions& options,
                     const Job& job = {});

} // namespace triptych::play
