#pragma once

#include "core/games/expansion/distance.h"
#include "core/games/expansion/search.h"
#include "core/games/expansion/yardstick.h"

namespace triptych::games {

/// How much each quality counts when inventing, from 0 to 1.
struct Taste {
    float novelty = 0.5F;
    float surprise = 0.5F;
    float playability = 1; ///< the weight of value; at 0, nothing is played
};

/// The distance to the nearest source, from 0 (a copy) to 1: the mean of both directions and both halves.
float noveltyOf(const GameGraph& game, std::span<const SharedGraph> sources);
/// Blends of real games lie within about a quarter of their sources, which is stretched to count like surprise and
/// value.
float stretchedNovelty(float novelty);
/// How evenly the nodes mix their sources' games, from 0 (each is from one game, as in the sources) to 1.
float surpriseOf(const Blend& blend);
/// For each source, how many of its rules went into the blend, alone or merged with others.
std::vector<int> rulesTakenFrom(const Blend& blend);
/// True if the blend, and its player, have rules from every source that has any.
bool takesAfterAll(const Blend& blend);

/// Rewards novelty, surprise, and as much of value as can be read from the rules. Where value counts at all, a step may
/// bend rules but not lose them.
class InventionHeuristic final : public Heuristic {
public:
    InventionHeuristic(std::span<const SharedGraph> sources, const Taste& taste, const Job& job);

    float adopt(const Blend& blend, NodeId changed) override;
    float consider(const Blend& blend, NodeId changed) override;
    bool admits(const Blend& blend) override;

private:
    /// One node's column in each of the tables.
    using Standing = std::vector<ChamferTable::Column>;
    [[nodiscard]] Standing standingOf(const Node& node) const;
    [[nodiscard]] float score(const Blend& blend, NodeId changed, const Standing& standing) const;

    Taste taste_;
    const Job* job_;
    Yardstick yardstick_;
    std::vector<ChamferTable> tables_; ///< by source and half
    std::vector<Standing> standings_;
    GameGraph rules_; ///< the current blend's
    float score_ = 0;
};

} // namespace triptych::games
