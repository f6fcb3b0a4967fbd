#pragma once

#include "core/games/graph/game_graph.h"

#include <span>

namespace triptych::games {

/// The same game with every picture replaced by Triptych's own drawing for the node's role, in the original's size and
/// colours. Such a game can be passed on without the rights to its art.
GameGraph withStandInArt(GameGraph game);

/// Gives each node the picture of the first of its poses that is among the sprites. Returns how many nodes had one.
int attachSprites(GameGraph& game, std::span<const Sprite> sprites);

} // namespace triptych::games
