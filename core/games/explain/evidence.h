#pragma once

#include "core/games/graph/game_file.h"

/// A blend's rules, set against those that they came from.
namespace triptych::games {

/// For each rule of a node, in real units, what it was in its parents and what became of it: "Seahorse had 10 tiles/s;
/// the search made it 13 tiles/s." Each is empty for a learned game.
std::vector<std::string> ruleHistories(const Game& game, NodeId node);

enum class Likeness : std::uint8_t { Same, Retuned, New };

/// How a blend's things and rules differ from one parent's.
struct Difference {
    struct OfNode {
        bool isNew = false;          ///< it has nothing of that parent
        std::vector<Likeness> rules; ///< for each of its own
        std::vector<RuleRef> lost;   ///< the parent's rules that it went without

        [[nodiscard]] int count(Likeness likeness) const;
        [[nodiscard]] bool differs() const;
    };
    SharedGraph parent;
    std::vector<OfNode> nodes;
    std::vector<NodeId> missing; ///< the parent's nodes that went into none
};
Difference differenceFrom(const Game& blend, int parent);
/// "5 things are new and 3 behave otherwise; Coin is gone"
std::string differenceSummary(const Difference& difference);
/// The graph with only the rules that differ, and no D edges. Nodes keep their numbers.
GameGraph differingPart(GameGraph graph, const Difference& difference);

/// Whether a node has no part in a blend, since none of its sources has any weight.
bool isUnused(const ExpandedNode& node);

} // namespace triptych::games
