#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// What would help footage from which too little is learned, as a sentence.
std::string_view adviceOn(const Footage& footage);

/// What was and was not learned, a sentence each. `error` is the rules' mean miss on the footage, in pixels.
std::vector<std::string> reportOn(const GameGraph& game, const Footage& footage, float error, int chunks);

} // namespace triptych::games
