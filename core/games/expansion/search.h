#pragma once

#include "core/common/job.h"
#include "core/common/random.h"
#include "core/games/graph/blend.h"

namespace triptych::games {

/// Scores blends for the search; lower is better. It may remember the current blend, to score neighbours quickly.
class Heuristic {
public:
    Heuristic() = default;
    Heuristic(const Heuristic&) = delete;
    Heuristic& operator=(const Heuristic&) = delete;
    virtual ~Heuristic() = default;

    /// Makes a blend the current one. It differs from the last in node `changed`, or in anything if that is kNoNode.
    virtual float adopt(const Blend& blend, NodeId changed) = 0;
    /// Scores a blend that differs from the current one in node `changed` alone.
    virtual float consider(const Blend& blend, NodeId changed) = 0;
    /// A costlier test, put only to a neighbour that is about to be taken.
    virtual bool admits(const Blend& /*blend*/) { return true; }
};

/// One point on a search's path.
struct SearchStep {
    Blend blend;
    float score = 0;
    NodeId changed = kNoNode;
    std::string move; ///< in words
};
using StepListener = std::function<void(const SearchStep&)>;

struct SearchOptions {
    int mostSteps = 200;
    int patience = 1;         ///< rounds of ten neighbours without a gain, before stopping; the paper's is 1
    bool wholeParts = false;  ///< weights of 0 and 1 only, which is the paper's Blend baseline
    bool respectRoles = true; ///< a node takes sources only from its own family of roles
    bool favourActors =
        false; ///< moves go to things with many rules, where they change how a game plays, and not to tiles
};

/// True if a source node of one role may go into an expanded node of the other.
bool areKin(Role first, Role second);

/// Greedy hill-climbing: draws ten neighbours by the paper's four moves, and takes the best if it is an improvement.
/// Returns every step, the start first.
std::vector<SearchStep> climb(Blend start, Heuristic& heuristic, const SearchOptions& options, Random& random,
                              const Job& job, const StepListener& listener = {});

} // namespace triptych::games
