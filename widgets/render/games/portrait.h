#pragma once

#include "core/games/graph/game_graph.h"

#include <QPixmap>

namespace triptych::games {

/// A node's picture on a rounded square of its game's backdrop. For kNoNode, the backdrop alone.
QPixmap portrait(const GameGraph& game, NodeId node, int side, double pixelRatio);

} // namespace triptych::games
