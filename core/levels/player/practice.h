#pragma once

#include "core/common/random.h"
#include "core/levels/level.h"

namespace triptych::levels {

/// A random obstacle course for the simulated player to train on. It has what the rated levels lack: wide gaps,
/// narrow footholds, stairs, low ceilings and forks. Its jumps are scaled to the hero's. It is not always beatable.
Level makePracticeLevel(Random& random, const Movement& hero = {});

} // namespace triptych::levels
