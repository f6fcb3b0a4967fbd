#include "core/games/expansion/matching.h"

#include "core/common/mapped.h"

#include <algorithm>

namespace triptych::games {
namespace {

struct Source {
    Term term;
    Role role = Role::Scenery;
    ChamferTable::Column column;
    bool isBlank = false; ///< it has no edges of the half that the goal shows
};

/// The sources that may go into a node. Where its family is missing from every game, the nearest family stands in.
std::vector<const Source*> eligible(const std::vector<Source>& sources, Role role, bool respectRoles) {
    std::vector<const Source*> found;
    for (const Role wanted : {role, isTerrain(role) && role != Role::Ladder ? Role::Ground : role, Role::Platform}) {
        for (const Source& source : sources) {
            if (!respectRoles || areKin(source.role, wanted)) {
                found.push_back(&source);
            }
        }
        if (!found.empty() || !isTerrain(role) || role == Role::Ladder) {
            break;
        }
    }
    return found;
}

} // namespace

float MatchHeuristic::distanceWith(NodeId node, const ChamferTable::Column& column) const {
    return table_.distance(mapped(std::views::iota(0, static_cast<int>(columns_.size())),
                                  [&](NodeId id) { return id == node ? &column : &columns_[id]; }));
}

float MatchHeuristic::adopt(const Blend& blend, NodeId changed) {
    const Realiser realiser(blend);
    columns_.resize(blend.nodes.size());
    for (NodeId id = 0; id < std::ssize(columns_); ++id) {
        if (changed == kNoNode || changed == id) {
            columns_[id] = table_.columnFor(realiser.edgesOf(id));
        }
    }
    return distanceWith(kNoNode, {});
}

float MatchHeuristic::consider(const Blend& blend, NodeId changed) {
    return distanceWith(changed, table_.columnFor(Realiser(blend).edgesOf(changed)));
}

float WholeDistance::consider(const Blend& blend, NodeId /*changed*/) {
    const Realiser realiser(blend);
    GameGraph game;
    for (NodeId id = 0; id < std::ssize(blend.nodes); ++id) {
        game.nodes.push_back(realiser.edgesOf(id));
    }
    return graphDistance(*goal_, game, half_);
}

Blend mapOnto(const GameGraph& goal, Half half, std::vector<SharedGraph> sources, const SearchOptions& options,
              Random& random) {
    Blend blend{.sources = std::move(sources)};
    const ChamferTable table(goal, half);
    std::vector<Source> all;
    for (int game = 0; game < std::ssize(blend.sources); ++game) {
        for (NodeId node = 0; node < blend.sources[game]->nodeCount(); ++node) {
            const Node& source = blend.sources[game]->nodes[node];
            all.push_back({{game, node}, source.role, table.columnFor(source), Profile(source, half).size == 0});
        }
    }
    for (NodeId id = 0; id < goal.nodeCount(); ++id) {
        std::vector<const Source*> ranked = eligible(all, goal.nodes[id].role, options.respectRoles);
        if (ranked.empty()) {
            continue;
        }
        random.shuffle(ranked);
        if (const int row = table.rowOf(id); row >= 0) {
            std::ranges::stable_sort(ranked, {}, [row](const Source* source) { return source->column[row]; });
        } else {
            // A goal node without edges is equally near to all. In reverse, the nearest have no edges of that half
            // either.
            std::ranges::stable_partition(ranked, [](const Source* source) { return source->isBlank; });
        }
        ranked.resize(std::min(ranked.size(), kMostTerms));
        ExpandedNode& node =
            blend.nodes.emplace_back(options.respectRoles ? goal.nodes[id].role : ranked.front()->role);
        for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
            Term& term = node.terms.emplace_back(ranked[rank]->term);
            term.weight = 1 - static_cast<float>(rank) / static_cast<float>(ranked.size());
            if (options.wholeParts) {
                term.weight = term.weight >= kKeepThreshold ? 1 : 0;
            }
        }
    }
    return blend;
}

} // namespace triptych::games
