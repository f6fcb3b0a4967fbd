#pragma once

#include "core/levels/level.h"
#include "core/levels/rating/statistics.h"

namespace triptych::levels {

/// A level with what happened when people played it, one life each.
struct PlayedLevel {
    std::string name;
    std::string group; ///< Who or what made it.
    Level level;
    HeadCount died; ///< Or reached the exit.
    HeadCount won;  ///< Or lost a vote against another level.
};

} // namespace triptych::levels
