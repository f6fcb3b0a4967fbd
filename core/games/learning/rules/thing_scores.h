#pragma once

#include "core/games/learning/rules/prediction.h"
#include "core/games/learning/rules/trail.h"

#include <map>

namespace triptych::games {

/// Scores a game's rules for its moving things against film, in step with the player's, and so on the same growing map.
class ThingScores {
public:
    ThingScores(const GameGraph& game, int horizon);

    /// Starts an episode. `nodes` has each entity's node, or kNoNode. The map must outlast the calls to follow().
    void begin(std::vector<Trail> trails, std::span<const NodeId> nodes, const Terrain& map, const Framing& framing);
    /// Takes in this moment of the episode, and looks ahead from it.
    void follow(int moment);
    /// Of all episodes so far.
    void report(Prediction& prediction) const;

private:
    struct Followed {
        NodeId node = kNoNode;
        const Trail* trail = nullptr;
        TrailShadow shadow;
    };
    struct Sums {
        int windows = 0;
        double rules = 0;
        double lastStep = 0;
        double lastSteps = 0;
    };

    const GameGraph* game_;
    int horizon_;
    std::vector<Gait> gaits_; ///< by node
    std::vector<Trail> trails_;
    std::vector<Followed> followed_;
    Framing framing_;
    std::map<NodeId, Sums> sums_;
};

} // namespace triptych::games
