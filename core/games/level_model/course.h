#pragma once

#include "core/common/job.h"
#include "core/games/level_model/chunk_sampler.h"
#include "core/games/level_model/plot.h"
#include "core/games/level_model/route.h"

#include <optional>
#include <set>

namespace triptych::games {

/// Builds levels as tall as a game's own and in its direction. Chunks from the level model alternate with set pieces
/// for the game's mechanics, and a search crosses each before it is kept.
class CourseBuilder {
public:
    /// The kit must have ground. It and the sampler must outlive the builder.
    CourseBuilder(const Kit& kit, const ChunkSampler& sampler, std::uint64_t seed, const Job& job);

    GameLevel build(Direction direction);

private:
    /// Of a search through a chunk, which is soon drawn again, and through a set piece, where it must climb, wait or
    /// shoot.
    static constexpr int kChunkPatience = 150;
    static constexpr int kPiecePatience = 600;

    /// A level or a storey so far, as if it ran to the right.
    struct Strip {
        Plot plot;
        Site site; ///< of the next section
        NodeId wallpaper = kNoNode;
    };

    GameLevel buildAlong(bool leftwards);
    GameLevel buildStoreys(bool downwards);
    Strip buildStorey(Site site, int columns, bool isFirst, NodeId wallpaper);

    /// Each of these adds at most `room` columns, and says whether it added any.
    bool addHurdle(Strip& strip, int room);
    bool addAnything(Strip& strip, int room);
    bool addChunk(Strip& strip, int room);
    bool addWish(Strip& strip, int room);
    bool addFor(Strip& strip, const Mechanic& mechanic, int room);
    bool addEncounter(Strip& strip, std::vector<NodeId> things, int room);
    bool addIfCrossed(Strip& strip, const Section& section, int room, int patience = kChunkPatience);
    void add(Strip& strip, const Section& section);
    std::optional<Section> wayUp(const Site& site);
    [[nodiscard]] bool isCrossed(const GameLevel& level, int patience) const;

    const Kit* kit_;
    const ChunkSampler* sampler_;
    const Job* job_;
    RouteFinder finder_;
    Random random_;
    int category_ = -1;
    std::multiset<int> categories_;
    std::vector<const Mechanic*> wishes_; ///< those that the level does not call for yet, the next last
    std::set<NodeId> cast_;               ///< what it holds so far
    std::set<std::vector<Spot>> seen_;    ///< its chunks, so that none comes twice
};

} // namespace triptych::games
