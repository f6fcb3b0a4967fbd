#pragma once

#include "core/games/runtime/world.h"
#include "core/play/search.h"

namespace triptych::games {

/// The patience with which a whole level is searched.
inline constexpr int kLevelPatience = 3000;

/// Searches by the game's own rules, with only the `allowed` buttons, until `patience` states bring it no nearer.
play::SearchResult findRoute(const World& start, int patience, Buttons allowed = play::kAllButtons);

/// The opening of a level, with nothing in it but the player.
World deserted(const Stage& stage);

} // namespace triptych::games
