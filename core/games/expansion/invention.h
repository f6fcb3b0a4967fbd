#pragma once

#include "core/games/expansion/distance.h"
#include "core/games/expansion/search.h"
#include "core/games/runtime/world.h"

namespace triptych::games {

/// How much each quality counts when inventing, from 0 to 1.
struct Taste {
    float novelty = 0.5F;
    float surprise = 0.5F;
    float playability = 1;
};

/// A first blend with no goal. One source, drawn at random, lends its cast, and every node of the others joins the
/// most similar node of its own kin, or else becomes a node itself.
Blend inventMapping(std::vector<SharedGraph> sources, Random& random);

/// The distance to the nearest source, from 0 (a copy) to 1: the mean of both directions and both halves.
float noveltyOf(const GameGraph& game, std::span<const SharedGraph> sources);
/// How evenly the nodes mix their sources' games, from 0 (each is from one game, as in the sources) to 1.
float surpriseOf(const Blend& blend);
/// For each source, how many of its rules went into the blend, alone or merged with others.
std::vector<int> rulesTakenFrom(const Blend& blend);
/// True if the blend has rules from every source that has any, and a sampled level of it is playable.
bool isSoundGame(const Blend& blend, const Job& job);

/// Rewards novelty, surprise, and a player whose run and jump are as capable as its parents'. Where playability counts
/// at all, no step may lose it.
class InventionHeuristic final : public Heuristic {
public:
    InventionHeuristic(std::span<const SharedGraph> sources, const Taste& taste, const Job& job);

    float adopt(const Blend& blend, NodeId changed) override;
    float consider(const Blend& blend, NodeId changed) override;
    bool admits(const Blend& blend) override;

private:
    /// One node's distances to and from the nodes of each source.
    struct Standing {
        std::vector<ChamferTable::Column> fromSource; ///< by source and half
        std::vector<float> toSource;                  ///< likewise; negative if it has no edges of that half
    };
    [[nodiscard]] Standing standingOf(const Node& node) const;
    [[nodiscard]] float score(const Blend& blend, NodeId changed, const Standing& standing, float handling) const;
    [[nodiscard]] float handlingOf(const Node& player) const;

    Taste taste_;
    const Job* job_;
    std::vector<ChamferTable> tables_;
    std::vector<std::vector<Profile>> profiles_;
    Abilities least_;
    Abilities most_;
    std::vector<Standing> standings_;
    float handling_ = 0;
};

} // namespace triptych::games
