#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

/// Makes a tile's faces from its picture, for stand-in art: ledges get round ends, and ground a lit top.
void drawFaces(Node& node);

} // namespace triptych::games
