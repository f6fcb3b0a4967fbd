#pragma once

#include "core/common/job.h"
#include "core/levels/physics/course.h"

namespace triptych::levels {

/// Whether no play whatever can reach the exit.
///
/// It floods the level from foothold to foothold and grants the player every favour: top speed at each take-off,
/// no enemy that hurts, a bounce wherever an enemy or bullet could ever be, and bricks that give way if anything
/// could break them. So `true` is a proof, and `false` proves nothing.
bool isExitOutOfReach(const Course& course, const Job& job = {});

} // namespace triptych::levels
