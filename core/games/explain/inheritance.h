#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/graph/mechanics.h"

namespace triptych::games {

/// A game's mechanics, set against those of its parents. A learned game has none, so all of its own are `fresh`.
struct Inheritance {
    std::vector<std::vector<Mechanic>> fromParent; ///< by source: those that no other source has
    std::vector<Mechanic> common;                  ///< those that several sources have
    std::vector<Mechanic> fresh;                   ///< those that none has
    std::vector<std::vector<Mechanic>> lost;       ///< by source: its own, which the blend lacks
};
Inheritance inheritanceOf(const Game& game);

/// How the things of a blend behave otherwise than the parents whose names and pictures they have, a clause each:
/// "Walker and Frog now hop". Gains come first.
std::vector<std::string> changedHabits(const Game& game);

/// Whether a player can meet it: it lies in levels, or something sends it out.
bool turnsUp(const GameGraph& game, NodeId node);

} // namespace triptych::games
