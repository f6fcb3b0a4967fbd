#include "core/games/level_model/route.h"

namespace triptych::games {

play::SearchResult findRoute(const World& start, int patience, Buttons allowed) {
    constexpr std::int64_t kWorkPerState = 2'000;
    const play::SearchGrain grain{.pixels = play::kTileSize / 3,
                                  .speed = 1.6F,
                                  .everyMove = true,
                                  .staysInside = true,
                                  .allowed = allowed,
                                  .patience = patience,
                                  .mostWork = kWorkPerState * patience};
    play::SearchEffort effort;
    return search(start, play::RouteGuide(start.arena()), grain, effort, {});
}

World deserted(const Stage& stage) {
    World world(stage);
    world.desert();
    return world;
}

} // namespace triptych::games
