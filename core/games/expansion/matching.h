#pragma once

#include "core/games/expansion/distance.h"
#include "core/games/expansion/search.h"

namespace triptych::games {

/// For a user's goal, the search is more patient than the paper's.
inline constexpr SearchOptions kMatchingOptions{.mostSteps = 60, .patience = 3};

/// The paper's heuristic: the distance from a goal graph. The goal holds only the edges that the search may see.
class MatchHeuristic final : public Heuristic {
public:
    MatchHeuristic(const GameGraph& goal, Half half, Sides sides = Sides::FromGoal) : table_(goal, half, sides) {}

    float adopt(const Blend& blend, NodeId changed) override;
    float consider(const Blend& blend, NodeId changed) override;

private:
    [[nodiscard]] float distanceWith(NodeId node, const ChamferTable::Column& column) const;

    ChamferTable table_;
    std::vector<ChamferTable::Column> columns_;
};

/// The same distance, computed anew for every neighbour: the plain way that MatchHeuristic is tested and timed against.
class WholeDistance final : public Heuristic {
public:
    /// The goal must outlive it.
    WholeDistance(const GameGraph& goal, Half half) : goal_(&goal), half_(half) {}

    float adopt(const Blend& blend, NodeId changed) override { return consider(blend, changed); }
    float consider(const Blend& blend, NodeId changed) override;

private:
    const GameGraph* goal_;
    Half half_;
};

/// The paper's mapping: one expanded node for each of the goal's, made of the ten source nodes nearest to it. The
/// nearest has weight 1, and the rest their percentile. Ties are broken at random, except
/// that a node with no edges to match prefers sources that have none either.
Blend mapOnto(const GameGraph& goal, Half half, std::vector<SharedGraph> sources, const SearchOptions& options,
              Random& random);

} // namespace triptych::games
