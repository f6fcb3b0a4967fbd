#pragma once

#include "core/games/expansion/appraisal.h"
#include "core/games/expansion/invention.h"
#include "core/games/level_model/sampling.h"

#include <optional>

namespace triptych::games {

struct ExpansionRequest {
    std::vector<SharedGraph> sources;
    SharedGraph goal;          ///< null to invent
    Half given = Half::Levels; ///< the part of the goal that the search sees
    Taste taste;
    std::uint64_t seed = 0;
    /// To search on from a blend, leaving its pinned nodes alone. Its own sources are used.
    std::optional<Blend> start;
};

struct Expansion {
    std::vector<SearchStep> path; ///< the last step is the result
    GameGraph graph;
    Trial trial;
    float novelty = 0; ///< see noveltyOf()
    Appraisal appraisal;
};

/// Conceptual expansion: maps, then climbs. `listener` hears of each step: when matching as it is taken, and when
/// inventing once play has confirmed it.
Expansion expand(const ExpansionRequest& request, const Job& job, const StepListener& listener = {});

} // namespace triptych::games
