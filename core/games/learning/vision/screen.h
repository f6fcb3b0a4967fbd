#pragma once

#include "core/games/learning/vision/framing.h"

namespace triptych::games {

/// Finds a game's screen among borders, a window's frame or an overlay, and its true size, from frames that lie well
/// apart. It needs no sprites. The user's `scale` and `area` are kept, where they are given.
Framing findScreen(std::span<const Picture> frames, float scale = 0, const Box& area = {});

} // namespace triptych::games
