#pragma once

#include "core/play/player/playtest.h"

namespace triptych::play {

/// Lets a scripted player try a level: one who knows `route`, plans each leg of it afresh, aims every jump and dash at
/// the middle of the time in which it works, and misses that moment as the learned player would. It learned nothing,
/// and so can use any move.
Playtest followRoute(const Arena& arena, std::span<const Buttons> route, const PlaytestOptions& options,
                     const Job& job = {});

} // namespace triptych::play
