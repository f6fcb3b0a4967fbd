#include "core/play/player/itinerary.h"

namespace triptych::play {
namespace {

constexpr int kLegTiles = 5;
/// Tiles round a leg in which its guide knows the way.
constexpr int kMargin = 14;
constexpr int kBeatsToStop = 10;

constexpr SearchGrain kGlance{.beatsPerMove = 3, .pixels = 8, .speed = 3, .patience = 120};
constexpr std::array kHardLooks{
    SearchGrain{.beatsPerMove = 3, .pixels = 8, .speed = 3, .boredom = 2, .patience = 2'500},
    SearchGrain{.beatsPerMove = 2, .pixels = 4, .speed = 2, .watchThings = true, .boredom = 1, .patience = 4'000}};

std::vector<Cell> errandsIn(const Simulation& world) {
    auto [cells, musts] = world.errands();
    cells.append_range(musts);
    return cells;
}

} // namespace

Buttons brakesOf(const Simulation& world) {
    const float speed = world.hero().vx;
    // A hero without momentum has no Run button, and stops by itself.
    return std::abs(speed) > 1 && holds(world.arena().buttons(), Button::Run) ? toward(speed < 0 ? 1 : -1) | kRun : 0;
}

bool canStop(const Simulation& world) {
    if (const Hero hero = world.hero(); !hero.onGround) {
        return hero.climbing || world.surfaceAt(hero.cell()) == Surface::Water;
    }
    const auto imagined = world.clone();
    for (int tick = 0; tick < world.arena().ticksIn(kBeatsToStop); ++tick) {
        imagined->step(brakesOf(*imagined));
    }
    return imagined->outcome() == Outcome::Won || (imagined->running() && imagined->hero().onGround);
}

Itinerary::Itinerary(const Arena& arena, std::span<const Buttons> route, const Job& job) {
    const auto world = arena.begin();
    auto atStart = world->clone();
    std::vector<Cell> trail{world->hero().cell()};
    const auto addLeg = [&](End end, Area goal) {
        const auto [left, right] = std::ranges::minmax(trail, {}, &Cell::x);
        const auto [top, bottom] = std::ranges::minmax(trail, {}, &Cell::y);
        const Area window =
            Area::spanning({left.x - kMargin, top.y - kMargin}, {right.x + kMargin, bottom.y + kMargin});
        std::vector<Cell> goals;
        goal.forEach([&](Cell cell) { goals.push_back(cell); });
        legs_.push_back(
            {end, goal.corner(), RouteGuide(*atStart, goals, window.intersected(RouteGuide::wholeOf(arena)), job)});
        trail = {trail.back()};
        atStart = world->clone();
    };
    for (const Buttons buttons : route) {
        world->step(buttons);
        const Hero hero = world->hero();
        const Cell away = trail.emplace_back(hero.cell()) - trail.front();
        if (world->errandsDone() != atStart->errandsDone()) {
            const std::vector<Cell> left = errandsIn(*world);
            for (const Cell errand : errandsIn(*atStart)) {
                if (!std::ranges::contains(left, errand)) {
                    addLeg(End::Errand, {errand.x, errand.y, 1, 1 + (hero.height / kTilePixels)});
                }
            }
        } else if (world->running() && std::abs(away.x) + std::abs(away.y) >= kLegTiles && canStop(*world)) {
            addLeg(End::Footing, Area::spanning(hero.cell(), hero.cell()));
        }
    }
    if (world->outcome() == Outcome::Won) {
        const bool isOnLine = arena.extras().otherExits.empty() || arena.finishLine().contains(trail.back());
        addLeg(End::Exit, isOnLine ? arena.finishLine() : Area::spanning(trail.back(), trail.back()));
    }
}

bool Itinerary::isAtEndOf(int leg, const Simulation& world) const {
    const auto& [end, cell, guide] = legs_[leg];
    if (end == End::Errand) {
        return !std::ranges::contains(errandsIn(world), cell);
    }
    return end == End::Footing && guide.tilesToGo(world.hero().cell()) <= 1 && world.hero().cell().y <= cell.y &&
           canStop(world);
}

std::optional<std::vector<Buttons>> Itinerary::plan(int leg, const Simulation& world, bool thinksHard) const {
    SearchEffort effort;
    const Goal goal = [&](const Simulation& moment) { return isAtEndOf(leg, moment); };
    SearchResult result = search(world, guideOf(leg), kGlance, effort, {}, goal);
    for (const SearchGrain& grain : kHardLooks) {
        if (thinksHard && result.end != SearchEnd::Won) {
            result = search(world, guideOf(leg), grain, effort, {}, goal);
        }
    }
    return result.end == SearchEnd::Won ? std::optional(std::move(result.inputs)) : std::nullopt;
}

} // namespace triptych::play
