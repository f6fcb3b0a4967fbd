#pragma once

#include "core/levels/rating/rating.h"

namespace triptych::levels {

/// Adds a sentence on each score, which names what moves it most and where.
Rating withReasons(Rating rating, const Level& level, const LevelRater& rater);

} // namespace triptych::levels
