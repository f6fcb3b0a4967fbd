#pragma once

#include "core/games/learning/rules/episode.h"

#include <map>
#include <set>

namespace triptych::games {

/// What happened on film when things met, appeared or vanished. All numbers are entities.
struct Interactions {
    std::set<int> pickups;
    std::set<int> killers;
    std::set<int> hazards;    ///< still things that the player entered only as it died
    std::vector<int> springs; ///< the player bounced off them
    std::set<int> stomped;    ///< and they were gone afterwards
    std::set<int> fleeting;   ///< puffs and scores that come and go to no effect
    bool fallsKill = false;

    struct Source {
        int parent = 0;
        Condition trigger;
        float lifetime = 0; ///< ticks
        std::set<int> victims;
    };
    std::map<int, Source> shots;
};

Interactions findInteractions(const Footage& footage, std::span<const Episode> episodes);

/// Adds the rules that say so to `rules`, which is indexed by entity.
void addInteractionRules(const Interactions& interactions, int player, std::vector<std::vector<Rule>>& rules);

} // namespace triptych::games
