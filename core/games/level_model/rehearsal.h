#pragma once

#include "core/common/job.h"
#include "core/games/level_model/trial.h"

namespace triptych::games {

/// How a level goes for players who are not the search.
struct Rehearsal {
    float clearRate = 0;    ///< the share of the simulated player's runs in which it never died
    float deaths = 0;       ///< in a run, if it goes on from a little further along after each
    float mindlessRate = 0; ///< the share of wins for one who only holds the way on, and jumps at random
};

/// The simulated player is core/play's script, with an average player's timing. It plans each leg for itself. To bound
/// the work, it is set on the trial's route again wherever it gets stuck or thinks for long. The trial must have a
/// route.
Rehearsal rehearse(const GameGraph& game, const Trial& trial, const Job& job = {});

} // namespace triptych::games
