#pragma once

#include "core/games/learning/rules/episode.h"

namespace triptych::games {

/// Fills in the buttons of the episodes that have no log, from what the player did and what appeared beside it.
void inferButtons(std::span<Episode> episodes, const Footage& footage);

} // namespace triptych::games
