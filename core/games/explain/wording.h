#pragma once

#include "core/games/graph/game_graph.h"

/// Rules and lists in a student's words: tiles and seconds, whatever a game's tile size and tick rate.
namespace triptych::games {

/// "A, B and C". Beyond `most` parts, the rest are counted: "A, B and 3 more".
std::string inWords(std::vector<std::string> parts, std::size_t most = 100);

/// A rule's number times this is in tiles and seconds; a chance is then in times a second. Factors and counts give 1.
double realScale(const GameGraph& game, Unit unit);
/// "tiles/s" and the like; empty for factors and counts.
std::string_view realUnit(Unit unit);
/// "10 tiles/s upward", "0.5 s", or for a factor that slows, the time in which it halves a speed.
std::string realText(const GameGraph& game, float value, const Word& word);
/// As sentence(), with its numbers so written.
std::string realSentence(const GameGraph& game, NodeId owner, const Rule& rule);
std::string realSentence(const GameGraph& game, RuleRef which);

} // namespace triptych::games
