#pragma once

#include "core/games/graph/game_graph.h"

#include <memory>

namespace triptych::games {

using SharedGraph = std::shared_ptr<const GameGraph>;

/// One weight for each value on a source node's edges. Each rule, G, D and N edge in turn has a weight that keeps or
/// drops it, and then one for each of its numbers.
using Filter = std::vector<float>;
std::size_t filterSize(const Node& node);

/// One of the a·f of the paper's sum: a source node, how much of it, and which parts.
struct Term {
    int game = 0;
    NodeId node = 0;
    float weight = 1;
    std::shared_ptr<const Filter> filter; ///< shared, since searches copy blends freely; null means all ones

    [[nodiscard]] float filterAt(std::size_t index) const { return filter ? (*filter)[index] : 1; }
    bool operator==(const Term&) const = default;
};

/// Makes a term's filter drop one rule of its source node.
void dropRule(Term& term, const Node& source, int rule);

/// A node of a blend. Its level edges are the union of those that its terms keep. Its rules are too, except that rules
/// which do the same job are merged into one, with the weighted mean of their numbers.
struct ExpandedNode {
    Role role = Role::Scenery;
    std::string name; ///< empty to be named after its parents
    std::vector<Term> terms;
    bool pinned = false;                 ///< searches leave it alone
    std::vector<std::string> mutedRules; ///< the signatures of inherited rules that the user deleted or changed
    std::vector<Rule> ownRules;          ///< those that the user wrote
};

/// A part is kept when the weight behind it reaches this.
inline constexpr float kKeepThreshold = 0.5F;
/// The paper maps each node to this many sources.
inline constexpr std::size_t kMostTerms = 10;

/// A conceptual expansion: the recipe from which a game graph is made.
struct Blend {
    std::string name;
    std::vector<SharedGraph> sources; ///< in standard units
    std::vector<ExpandedNode> nodes;

    [[nodiscard]] const Node& sourceOf(const Term& term) const { return sources[term.game]->nodes[term.node]; }
};

enum class Fate : std::uint8_t { Kept, Scaled, Dropped };

/// What became of one term's edges.
struct TermFate {
    std::array<int, 3> levelEdges{}; ///< counted by Fate
    std::vector<Fate> rules;         ///< for each of the source node's rules
};

/// Where a rule of a blend came from. Each of its numbers is the sum, over the parts, of the parent's number times
/// the share and the factor, brought within bounds.
struct RuleOrigin {
    struct Part {
        int game = 0;
        RuleRef rule;               ///< in that source
        float share = 1;            ///< the shares of a rule's parts add up to 1
        std::vector<float> factors; ///< what the search multiplied each number by
        int term = 0;
    };
    std::vector<Part> parts; ///< none if the user wrote the rule
};

/// Makes graphs from a recipe, which must outlive it.
class Realiser {
public:
    explicit Realiser(const Blend& blend);

    [[nodiscard]] GameGraph graph() const;
    /// One node's edges and hit box, without its picture and name.
    [[nodiscard]] Node edgesOf(NodeId id) const;
    /// The same without its level edges, which are most of the work.
    [[nodiscard]] Node rulesOf(NodeId id) const;
    /// Every node's rulesOf(): enough to read a blend's mechanics from, and to measure its player by.
    [[nodiscard]] GameGraph rulesAlone() const;
    [[nodiscard]] std::vector<TermFate> fatesOf(NodeId id) const;
    /// One for each of the node's rules.
    [[nodiscard]] std::vector<RuleOrigin> originsOf(NodeId id) const;

private:
    /// Keeps the sources' L, S and chunk numbers apart, and their bottom rows together.
    struct Shift {
        int category = 0;
        int style = 0;
        int chunk = 0;
        int rows = 0;
    };
    struct SharedRule;

    void addLevelEdges(Node& node, const Term& term, TermFate& fate) const;
    [[nodiscard]] std::vector<SharedRule> inheritedRules(const ExpandedNode& expanded) const;
    [[nodiscard]] bool retarget(Rule& rule, int game) const;
    void fitLevels(GameGraph& game) const;

    const Blend* blend_;
    std::vector<Shift> shifts_;
    std::vector<std::vector<NodeId>> heirs_; ///< by game and source node: the expanded node that has most of it
    int screenRows_ = 0;
};

} // namespace triptych::games
