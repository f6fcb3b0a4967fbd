#pragma once

#include "core/games/learning/vision/tracker.h"

namespace triptych::games {

/// Fills in the footage's entities: sprites that turn into one another on film are one thing.
void groupEntities(Footage& footage, const std::vector<bool>& tiles, const Resemblance& resemblance,
                   const std::vector<std::vector<int>>& fixedGroups);

} // namespace triptych::games
