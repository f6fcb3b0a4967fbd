#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// What was and was not learned, a sentence each. `error` is the rules' mean miss on the footage, in pixels.
std::vector<std::string> reportOn(const GameGraph& game, const Footage& footage, float error, int chunks);

} // namespace triptych::games
