#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// Merges all the player's forms into one entity, fills in each clip's `player`, and marks a cut wherever the player
/// leaps across the screen. The player is whatever holds `knownSprites`, or else what best obeys the buttons, or,
/// with no log, what the camera follows.
void findPlayer(Footage& footage, const std::vector<int>& knownSprites);

} // namespace triptych::games
