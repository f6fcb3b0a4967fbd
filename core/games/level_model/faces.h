#pragma once

#include "core/games/runtime/game_level.h"

namespace triptych::games {

/// Where a tile lies among its neighbours. All but the last index Node::faces.
enum class Face : std::uint8_t { LeftEnd, RightEnd, Buried, Middle };

/// One for each of the level's placements.
std::vector<Face> facesIn(const GameGraph& game, const GameLevel& level);

const Picture& pictureOf(const Node& node, Face face);

} // namespace triptych::games
