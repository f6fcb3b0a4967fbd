#pragma once

#include "core/common/job.h"
#include "core/levels/level.h"
#include "core/play/abilities.h"

#include <vector>

namespace triptych::levels {

/// What the player has under them at one place along the way.
enum class Under : std::uint8_t { Floor, Ladder, Air, Death };

struct TrailStep {
    Cell cell;
    Under under = Under::Floor;
};

/// A level as the ratings look at it. Empty canvas beyond its start and its exit is cut away.
struct Layout {
    int firstColumn = 0; ///< Of the level; all else here counts from it.
    /// In standard roles, with those that play alike made one, and without markers.
    TileGrid tiles;
    std::vector<std::optional<Cell>> footings; ///< The lowest of each column.
    /// The part between the flat ends, from the highest tile down to the lowest ground.
    Area content;
    /// From the start to the exit: column by column in a plain side-scroller, and otherwise as the route guide leads.
    std::vector<TrailStep> trail;
    bool isGuided = false;
    /// The hero's reach, with its air jumps and its dash.
    float jumpHeight = play::kClassicAbilities.jumpHeight;
    float jumpLength = play::kClassicAbilities.jumpLength;

    static Layout of(const Level& level, const Job& job = {});
};

} // namespace triptych::levels
