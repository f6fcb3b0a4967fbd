#pragma once

#include "core/common/job.h"
#include "core/common/random.h"
#include "core/levels/physics/world.h"

namespace triptych::games {

using play::Life;

/// The level made ready for the platformer, whatever its own game. Throws Error if it has no start or exit.
levels::Course courseOf(const levels::Level& level);

/// Play that is worth learning from: it walks, runs, idles, turns back and jumps at random, for about `seconds`. The
/// first life takes back its fatal moves, so that it shows much of the level; later ones each look for a new way to
/// die.
std::vector<Life> improvise(const levels::Course& course, int seconds, Random& random, const Job& job = {});

} // namespace triptych::games
