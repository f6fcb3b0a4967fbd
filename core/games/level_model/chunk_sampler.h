#pragma once

#include "core/common/random.h"
#include "core/games/runtime/game_level.h"

#include <map>

namespace triptych::games {

/// Draws chunks from a game's G, D and N edges, and their categories from its ordering. The game must outlive it.
class ChunkSampler {
public:
    explicit ChunkSampler(const GameGraph& game);

    [[nodiscard]] bool empty() const { return categories_.empty(); }
    /// A category to follow `previous`; any category after -1. Each chunk of a category adds `smoothing` to the
    /// times that it was seen to follow, which lets a level leave a dead end, and a blend pass between its parents.
    int nextCategory(int previous, Random& random, double smoothing = 0.06) const;
    /// Picks one chunk's counts, then adds whichever shape is likeliest beside those placed until the counts are met.
    GameLevel sample(int category, Random& random) const;

private:
    struct Candidate {
        NodeId node = kNoNode;
        const Shape* shape = nullptr;
    };
    struct Pull {
        int style = 0;
        Cell step;
        float probability = 0;
    };
    struct Category {
        std::vector<Candidate> shapes;
        std::map<int, std::map<NodeId, int>> counts; ///< by chunk
        int columns = 1;
    };
    class Assembly;

    const GameGraph* game_;
    std::map<int, Category> categories_;
    std::multimap<int, Pull> pulls_; ///< by style; D edges in both directions
};

} // namespace triptych::games
