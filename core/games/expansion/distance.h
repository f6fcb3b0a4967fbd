#pragma once

#include "core/games/graph/game_graph.h"

#include <array>
#include <bitset>

namespace triptych::games {

/// Which edges of a game are meant.
enum class Half : std::uint8_t { Levels, Rules, Both };

/// A copy with only one half's edges.
GameGraph halfOf(GameGraph game, Half half);

/// A node's edges, reduced to the values by which they are compared. Identifiers are left out.
struct Profile {
    /// Numbers are scaled so that a difference of 1 is as large as differences get.
    struct Edge {
        std::array<float, 3> values{};
        int kind = 0; ///< for a condition or effect, its fact or change
        int symbol = 0;
        std::bitset<128> cells; ///< for a G edge
        int copies = 1;
    };
    std::array<std::vector<Edge>, kEdgeTypeCount> edges; ///< by type, without repeats
    int size = 0;

    explicit Profile(const Node& node, Half half = Half::Both);
};

/// The mean, over the goal's edges, of the distance to the candidate's nearest edge, from 0 to 1. Edges of different
/// types are 1 apart; within a type, the distance is the mean difference of their values.
float nodeDistance(const Profile& goal, const Profile& candidate);

/// The paper's distance goes from the goal to the candidate. With both sides it is the mean of that and the way back,
/// so that extra edges cost.
enum class Sides : std::uint8_t { FromGoal, Both };

/// The paper's heuristic for one goal, kept as a table so that changing one candidate node costs one column.
class ChamferTable {
public:
    /// Goal nodes without edges ask for nothing and are left out.
    ChamferTable(const GameGraph& goal, Half half, Sides sides = Sides::FromGoal);

    /// A distance for each row. With both sides, then the candidate's to the nearest row, unless it has no edges.
    using Column = std::vector<float>;
    [[nodiscard]] Column columnFor(const Node& candidate) const;
    /// The mean, over the goal's nodes, of the distance to the nearest candidate.
    [[nodiscard]] float distance(std::span<const Column* const> columns) const;
    /// The row of a goal node, or -1.
    [[nodiscard]] int rowOf(NodeId node) const { return rows_[node]; }

private:
    Half half_;
    Sides sides_;
    std::vector<Profile> profiles_;
    std::vector<int> rows_;
};

/// The Chamfer distance from `goal` to `candidate`, both in standard units.
float graphDistance(const GameGraph& goal, const GameGraph& candidate, Half half = Half::Both,
                    Sides sides = Sides::FromGoal);

} // namespace triptych::games
