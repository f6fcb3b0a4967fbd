#pragma once

#include "core/common/job.h"
#include "core/games/level_model/trial.h"

namespace triptych::games {

/// Names from graph/mechanics.h, in its order.
using MechanicNames = std::vector<std::string_view>;

MechanicNames mechanicNamesOf(const GameGraph& game);

/// The mechanics without which the search, as patient as ever, cannot win the trial's level. None if it had no route.
MechanicNames needsOf(const GameGraph& game, const Trial& trial, const Job& job = {});

/// The mechanics that come into play: the route fails without them, or the level holds something that they concern.
MechanicNames usesOf(const GameGraph& game, const Trial& trial);

/// The kinds of thing in a level, or sent out by those in it, that can hurt the player.
std::vector<NodeId> dangersIn(const GameGraph& game, const GameLevel& level);

} // namespace triptych::games
