#pragma once

#include "core/common/job.h"
#include "core/play/simulation.h"

namespace triptych::play {

/// Whether no play whatever can reach the exit.
///
/// It floods the level from foothold to foothold and grants the hero every favour: top speed at each take-off,
/// no enemy that hurts, a bounce wherever on the screen it could meet something to bounce off, and walls that give way
/// if anything could break them. Doors open once any key is in reach. Its arcs are those that the simulation traces. So
/// `true` is a proof, and `false` proves nothing.
bool isExitOutOfReach(const Arena& arena, const Job& job = {});

} // namespace triptych::play
