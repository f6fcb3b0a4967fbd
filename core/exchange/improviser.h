#pragma once

#include "core/common/job.h"
#include "core/common/random.h"
#include "core/levels/physics/world.h"

namespace triptych::games {

using play::Life;

/// The level made ready for the platformer, whatever its own game. Throws Error if it has no start or exit.
levels::Course courseOf(const levels::Level& level);

/// Play that is worth learning from: it walks, runs, idles, turns back and jumps at random, for about `seconds`. The
/// first life takes back its fatal moves, so that it shows much of the level; each later one is the try that shows most
/// that is new: a way to die, a climb, a ride, a spring or a change of form.
std::vector<Life> improvise(const levels::Course& course, int seconds, Random& random, const Job& job = {});

} // namespace triptych::games
