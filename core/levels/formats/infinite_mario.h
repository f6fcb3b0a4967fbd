#pragma once

#include "core/levels/formats/rated_levels.h"

namespace triptych::levels {

/// Reads Infinite Mario's binary levels from `levels/`, and their ratings from `labels7likert/`. Throws Error.
std::vector<RatedLevel> readInfiniteMarioRatings(const std::filesystem::path& folder);

} // namespace triptych::levels
