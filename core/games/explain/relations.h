#pragma once

#include "core/games/graph/game_graph.h"

/// What rules are about, and what they make one thing do to another.
namespace triptych::games {

/// In the order in which they are listed.
enum class Topic : std::uint8_t {
    Moving,
    Jumping,
    Falling,
    Climbing,
    Riding,
    Attacking,
    Health,
    Collecting,
    Ending,
    Terrain,
    Camera,
};
std::string_view topicName(Topic topic);
Topic topicOf(const GameGraph& game, RuleRef which);

struct RuleGroup {
    Topic topic = Topic::Moving;
    std::vector<RuleRef> rules;
};
/// A node's own rules, by topic.
std::vector<RuleGroup> groupedRules(const GameGraph& game, NodeId node);
/// The rules of other nodes that name this one or, if it can be climbed, that are about climbing.
std::vector<RuleRef> rulesConcerning(const GameGraph& game, NodeId node);

/// One thing that a rule makes its owner do to another node, or suffer from it.
struct Relation {
    RuleRef rule;
    NodeId other = kNoNode;
    std::string_view verb; ///< between the two names: "stomps", "is hurt by"
};
std::vector<Relation> relationsOf(const GameGraph& game);
/// How a node's shapes mostly lie from another's, by its D edges: "lies over", "lies under" or "lies beside".
std::string_view placeVerb(const Node& node, NodeId other);

/// Whether a rule throws its owner upward.
bool lifts(const Rule& rule);

} // namespace triptych::games
