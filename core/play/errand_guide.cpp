#include "core/play/errand_guide.h"

namespace triptych::play {
namespace {

/// More than the way to any one errand, so that doing one always counts as getting nearer.
constexpr float kTilesPerErrand = 400;

} // namespace

Area feetThatTouch(Cell cell, const Body& hero) {
    const int across = 1 + static_cast<int>(hero.halfWidth / kTileSize);
    return {cell.x - across, cell.y, 1 + (2 * across), 2 + (hero.height / kTilePixels)};
}

ErrandGuide::Bearing ErrandGuide::from(const Simulation& world, std::int64_t& work) {
    const auto [entry, isNew] = bearings_.try_emplace(world.errandsDone(), toExit_, 0);
    if (!isNew) {
        return entry->second;
    }
    const Arena& arena = world.arena();
    const auto guideTo = [&](const std::vector<Cell>& goals) {
        work += 2 * std::ssize(arena.surfaces().values());
        return guides_.emplace_back(std::make_unique<RouteGuide>(world, goals, RouteGuide::wholeOf(arena))).get();
    };
    Bearing& bearing = entry->second;
    const Hero hero = world.hero();
    const auto [keys, musts] = world.errands();
    std::vector<Cell> goals;
    if (musts.empty() && world.errandsDone() != 0) {
        bearing.guide = guideTo(arena.winningCells());
    }
    const bool needsKeys = keysFirst_ || bearing.guide->tilesToGo(hero.cell()) >= RouteGuide::kLost;
    for (const Cell errand : musts.empty() && needsKeys ? keys : musts) {
        bearing.beyond += kTilesPerErrand;
        for (int below = 0; below <= hero.height / kTilePixels; ++below) {
            goals.push_back(errand + Cell{0, below});
        }
    }
    bearing.guide = goals.empty() ? bearing.guide : guideTo(goals);
    return bearing;
}

} // namespace triptych::play
