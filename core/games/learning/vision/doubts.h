#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// The share of the ticks of play in which the player was seen.
float playerShare(const Footage& footage);

/// False if the player goes up a good deal, but hardly ever falls back: the view is from above.
bool couldBeSideView(const Footage& footage);

/// By entity: why the user should look at it, in a few words; empty if there is no reason.
std::vector<std::string> doubtsAbout(const Footage& footage);

} // namespace triptych::games
