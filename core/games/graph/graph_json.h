#pragma once

#include "core/games/graph/game_graph.h"
#include "core/io/json.h"

namespace triptych::games {

/// A graph as `graph.json` holds it: its nodes, without their pictures, and one flat list of edges.
Json toJson(const GameGraph& game);

/// Checks every value that anything later relies on. Throws Error, naming `file` and the node or edge at fault.
GameGraph graphFromJson(const Json& json, const std::filesystem::path& file);

/// Reads a rule or node reference outside a graph. These throw Error without a place.
Json toJson(const Rule& rule);
Rule ruleFromJson(const Json& json, NodeId nodeCount);
Role roleFromJson(const Json& json);
int integerIn(const Json& json, const char* key, int least, int most);
float numberIn(const Json& json, const char* key, float least, float most);
const Json& listIn(const Json& json, const char* key);

} // namespace triptych::games
