#include "core/games/level_model/route.h"

namespace triptych::games {

namespace {

constexpr int kUsualBeats = 3;
constexpr int kMostBeats = 12;
constexpr int kMostFreshLooks = 4;
constexpr float kRestlessness = 1.5F;
constexpr float kPixels = play::kTileSize / 3;
constexpr float kSpeed = 1.6F;

/// A search drops a move after which nothing seems to have changed. So a slow player's moves must be long enough to
/// get it going, and to take it somewhere new at top speed.
int beatsPerMoveFor(const GameGraph& game) {
    const auto runway = Stage(game, {}).runway();
    const auto running = runway->begin();
    running->hold(play::kRight | play::kRun, runway->ticksIn(play::kBeatsPerSecond));
    for (int beats = kUsualBeats; beats < kMostBeats; ++beats) {
        const auto starting = runway->begin();
        const auto going = running->clone();
        starting->hold(play::kRight | play::kRun, runway->ticksIn(beats));
        going->hold(play::kRight | play::kRun, runway->ticksIn(beats));
        const float stride = going->hero().x - running->hero().x;
        if (stride <= 0 || (stride >= kPixels && starting->hero().vx >= kSpeed / 2)) {
            return beats;
        }
    }
    return kMostBeats;
}

} // namespace

// The search decides which levels a seed gives, so it stays as it was for games of format 1.
RouteFinder::RouteFinder(const GameGraph& game)
    : isOfFormat1_(game.levelRows == 0), beatsPerMove_(isOfFormat1_ ? kUsualBeats : beatsPerMoveFor(game)) {}

bool RouteFinder::wins(const World& start, int patience, const ImaginedWorld::Manner& manner) const {
    return from(start, patience, play::kAllButtons, manner).end == play::SearchEnd::Won;
}

play::SearchResult RouteFinder::from(const World& start, int patience, Buttons allowed,
                                     const ImaginedWorld::Manner& manner, float boredom) const {
    constexpr std::int64_t kWorkPerState = 2'000;
    const play::SearchGrain grain{.beatsPerMove = beatsPerMove_,
                                  .pixels = kPixels,
                                  .speed = kSpeed,
                                  .everyMove = true,
                                  .watchThings = manner.waits,
                                  .staysInside = true,
                                  .boredom = boredom,
                                  .allowed = allowed,
                                  .patience = patience,
                                  .mostWork = kWorkPerState * patience};
    const play::RouteGuide guide(start.arena());
    play::SearchEffort effort;
    if (isOfFormat1_ && !manner.waits) {
        return search(start, guide, grain, effort, {});
    }
    return search(ImaginedWorld(start, manner), guide, grain, effort, {});
}

play::SearchResult RouteFinder::through(const Stage& stage) const {
    World world(stage);
    if (isOfFormat1_) {
        return from(world, kLevelPatience);
    }
    play::SearchResult route = from(world, kLevelPatience / 2);
    world.replay(route.inputs);
    for (int look = 0; look < kMostFreshLooks && route.end == play::SearchEnd::GaveUp; ++look) {
        const play::SearchResult onward = from(world, kLevelPatience / 2, play::kAllButtons, {}, kRestlessness);
        if (onward.inputs.empty()) {
            break;
        }
        world.replay(onward.inputs);
        route.inputs.append_range(onward.inputs);
        route.end = onward.end == play::SearchEnd::Won ? onward.end : route.end;
    }
    return route;
}

World deserted(const Stage& stage) {
    World world(stage);
    world.desert();
    return world;
}

} // namespace triptych::games
