#pragma once

#include "core/games/graph/blend.h"
#include "core/games/level_model/needs.h"

namespace triptych::games {

/// What a blend has of one parent's mechanics.
struct Heritage {
    MechanicNames own;    ///< the parent has them, and no other parent does
    MechanicNames kept;   ///< those of `own` that the blend has
    MechanicNames used;   ///< those of `kept` that come into play in its level
    MechanicNames shared; ///< the blend has them, and so do this parent and another
};

/// By source, with nothing under `used`. The game need only have its rules.
std::vector<Heritage> heritageOf(const Blend& blend, const GameGraph& game);

/// The three qualities that inventing weighs, each from 0 to 1, and what they rest on.
struct Appraisal {
    float novelty = 0;
    float surprise = 0;
    float value = 0;
    float clearRate = 0; ///< the share of its tries in which the simulated player finished the level
    std::vector<Heritage> parents;
    MechanicNames fresh; ///< the blend has them, and no parent does
};

/// Lets the simulated player try the level, so this belongs on a worker.
Appraisal appraise(const Blend& blend, const GameGraph& game, const Trial& trial, const Job& job = {});
/// The same without novelty, which takes the longest.
Appraisal appraiseByPlay(const Blend& blend, const GameGraph& game, const Trial& trial, const Job& job = {});

} // namespace triptych::games
