#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

/// Something that a game's rules let happen.
struct Mechanic {
    std::string_view name;      ///< short and stable, such as "jump" or "hit-points"
    std::string_view verb;      ///< follows the player's name: "climbs", "is shot at"
    bool isMove = false;        ///< the player does it to get through a level, so that a level may need it
    std::vector<NodeId> nodes;  ///< the things that it takes or concerns, apart from the player
    std::vector<RuleRef> rules; ///< those without which it would not happen
};

/// Reads them from the rules alone, whatever the nodes' roles and names, in a fixed order. docs/game-rules.md lists
/// them.
std::vector<Mechanic> mechanicsOf(const GameGraph& game);

/// The game without one of its mechanics. Its nodes keep their numbers, so its levels still fit; slopes become steps.
GameGraph without(GameGraph game, const Mechanic& mechanic);

/// The kinds of thing that can cost the player hit points or its life.
std::vector<NodeId> harmfulThings(const GameGraph& game);

} // namespace triptych::games
