#pragma once

#include "core/games/expansion/search.h"
#include "core/games/vision/sprites.h"

#include <functional>

namespace triptych::games {

/// Processor time, so that other programs on the machine do not count.
struct Timing {
    double medianMs = 0;
    double slowMs = 0; ///< the 95th percentile
};
Timing timeEach(int runs, const std::function<void(int run)>& work);

struct Race {
    Timing ours;
    Timing baseline;
};

/// One frame's detection, against `cv::matchTemplate` for each sprite as the paper's authors ran it.
Race raceDetection(const std::filesystem::path& video, const SpriteSet& sprites, const Job& job);

/// One search toward a goal's levels, against the same search with WholeDistance. All are in standard units.
Race raceExpansion(const std::vector<SharedGraph>& sources, const GameGraph& goal, const Job& job);

/// The paper's heuristic, computed anew for every neighbour.
class WholeDistance final : public Heuristic {
public:
    /// The goal must outlive it.
    explicit WholeDistance(const GameGraph& goal) : goal_(&goal) {}
    float adopt(const Blend& blend, NodeId changed) override { return consider(blend, changed); }
    float consider(const Blend& blend, NodeId changed) override;

private:
    const GameGraph* goal_;
};

/// Copies of a game's nodes, joined at random by D edges until the graph has this size.
GameGraph crowdedGraph(const GameGraph& game, int nodes, int edges);

} // namespace triptych::games
