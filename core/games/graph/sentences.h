#pragma once

#include "core/games/graph/game_graph.h"

#include <functional>
#include <string>

namespace triptych::games {

/// Gives the phrase of a fact or change with its number filled in, in place of the word's own and numberText().
using Phraser = std::function<std::string(float, const Word&)>;

/// A rule in words: "When Seahorse stands on something and Jump is pressed, its vertical speed becomes −4."
std::string sentence(const GameGraph& graph, NodeId owner, const Rule& rule, const Phraser& phrase = {});

/// A word's phrase with its blanks shown as "…", for menus.
std::string menuPhrase(const Word& word);

/// A rule's number as sentences print it, to three significant digits.
std::string numberText(float value, Unit unit);

/// "Frog of Seahorse", or "Seahorse’s player" for a node that has its game's name.
std::string describe(const GameGraph& game, NodeId node);

} // namespace triptych::games
