#pragma once

#include "core/games/learning/rules/interactions.h"

namespace triptych::games {

/// The player's rules about being hurt, apart from how that moves it. They name other things by entity.
std::vector<Rule> harmRules(const Interactions& found);

/// Adds those and the rules for all else that was found, but for motion, to `rules`, which is indexed by entity.
void addInteractionRules(const Interactions& found, int player, std::vector<std::vector<Rule>>& rules);

} // namespace triptych::games
