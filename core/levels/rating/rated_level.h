#pragma once

#include "core/levels/level.h"
#include "core/levels/rating/level_rater.h"

namespace triptych::levels {

/// A level with what people said of it, from 1 to 9. An aspect that nobody rated is empty.
struct RatedLevel {
    std::string name;
    Level level;
    PerAspect<std::optional<float>> ratings;
};

} // namespace triptych::levels
