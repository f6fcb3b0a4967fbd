#pragma once

#include "core/common/random.h"
#include "core/games/level_model/plot.h"

#include <optional>

namespace triptych::games {

/// Sets a sampled chunk down so that its floor goes on from the site's, and clears it of what makes no sense there:
/// holes, stray tiles, ladders to nowhere, ledges and things out of reach, and scenery in mid-air. Nothing, if it has
/// no floor to come in by or none to leave by within `mostColumns`.
std::optional<Section> fitChunk(const Kit& kit, const GameLevel& chunk, const Site& site, int mostColumns,
                                Random& random);

} // namespace triptych::games
