#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

struct Spot {
    float x = 0;
    float y = 0;
};

/// Neighbouring nodes' centres are this far apart.
inline constexpr float kSlotWidth = 104;
inline constexpr float kSlotHeight = 104;

/// Node centres. Each role is an island, with those that act above those that make the map. Within an island, nodes
/// are ordered by where their neighbours lie, so that edges are short. The same graph always gets the same layout.
std::vector<Spot> layOut(const GameGraph& game);

/// The graph in Graphviz's language, with a cluster for each role and an edge for each bundle and type.
std::string toDot(const GameGraph& game);

} // namespace triptych::games
