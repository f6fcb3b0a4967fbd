#pragma once

#include "core/common/job.h"
#include "core/games/graph/mechanics.h"
#include "core/games/level_model/trial.h"

namespace triptych::games {

/// Names from graph/mechanics.h, in its order.
using MechanicNames = std::vector<std::string_view>;

MechanicNames mechanicNamesOf(const GameGraph& game);

/// True of a move without which neither the usual search nor one that waits for things can win the
/// trial's level. False if that had no route.
bool isNeeded(const GameGraph& game, const Trial& trial, const Mechanic& mechanic);
MechanicNames needsOf(const GameGraph& game, const Trial& trial, const Job& job = {});

/// The mechanics that come into play: the route fails without them, or the level holds something that they concern.
MechanicNames usesOf(const GameGraph& game, const Trial& trial);

/// The kinds of thing in a level, or sent out by those in it, that can hurt the player.
std::vector<NodeId> dangersIn(const GameGraph& game, const GameLevel& level);

} // namespace triptych::games
