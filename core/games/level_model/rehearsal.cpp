#include "core/games/level_model/rehearsal.h"

#include "core/games/level_model/imagined_world.h"
#include "core/play/player/route_follower.h"

namespace triptych::games {
namespace {

constexpr int kRuns = 3;
constexpr int kMindlessRuns = 4;
/// Seconds of play that the simulated player may imagine for one leg.
constexpr int kThoughtSeconds = 120;

/// The route's world at the start of each leg.
std::vector<World> waypointsOf(const Stage& stage, const play::Itinerary& itinerary, std::span<const Buttons> route) {
    World world(stage);
    std::vector<World> waypoints{world};
    for (const Buttons buttons : route) {
        world.step(buttons);
        if (const int leg = static_cast<int>(waypoints.size()) - 1;
            leg + 1 < itinerary.legCount() && world.running() && itinerary.isAtEndOf(leg, world)) {
            waypoints.push_back(world);
        }
    }
    return waypoints;
}

/// Legs that took it too long are noted in `baffling`, and not tried again.
int deathsInRun(const play::Itinerary& itinerary, std::span<const World> waypoints, std::vector<bool>& baffling,
                Random& random, const Job& job) {
    const play::Arena& arena = waypoints.front().arena();
    play::Tally tally(arena.surfaces().width());
    int allowance = 0;
    int deaths = 0;
    play::Journey journey;
    for (int leg = 0; leg < std::ssize(waypoints); ++leg) {
        if (baffling[leg]) {
            journey.world = nullptr;
            continue;
        }
        if (!journey.world) {
            const ImaginedWorld::Manner metered{.allowance = &allowance};
            journey = {std::make_unique<ImaginedWorld>(waypoints[leg], metered), {}, leg, random.fork()};
        }
        allowance = arena.ticksIn(kThoughtSeconds * play::kBeatsPerSecond);
        if (!followLegs(itinerary, leg + 1, play::timingErrorOf(play::Skill::Average), journey, tally, job)) {
            const play::Outcome outcome = journey.world->outcome();
            deaths += allowance >= 0 && (outcome == play::Outcome::Fell || outcome == play::Outcome::Killed) ? 1 : 0;
            baffling[leg] = allowance < 0;
            journey.world = nullptr;
        }
    }
    return deaths;
}

bool winsMindlessly(const Stage& stage, int mostTicks, Random& random) {
    const Buttons onward = play::toward(stage.ends().exit.x - stage.ends().start.x);
    World world(stage);
    while (world.running() && world.tick() < mostTicks) {
        world.hold(onward, stage.ticksIn(random.between(2, 12)));
        world.hold(onward | play::kJump, stage.ticksIn(random.between(6, 20)));
    }
    return world.outcome() == play::Outcome::Won;
}

} // namespace

Rehearsal rehearse(const GameGraph& game, const Trial& trial, const Job& job) {
    const Stage stage(game, trial.level);
    const play::Itinerary itinerary(stage, trial.route, job);
    const std::vector<World> waypoints = waypointsOf(stage, itinerary, trial.route);
    std::vector<bool> baffling(waypoints.size());
    Random random;
    Rehearsal rehearsal;
    for (int run = 0; run < kRuns && itinerary.legCount() > 0; ++run) {
        const int deaths = deathsInRun(itinerary, waypoints, baffling, random, job);
        rehearsal.deaths += static_cast<float>(deaths) / kRuns;
        rehearsal.clearRate += deaths == 0 ? 1.0F / kRuns : 0;
    }
    for (int run = 0; run < kMindlessRuns; ++run) {
        const bool wins = winsMindlessly(stage, 3 * static_cast<int>(trial.route.size()), random);
        rehearsal.mindlessRate += wins ? 1.0F / kMindlessRuns : 0;
    }
    return rehearsal;
}

} // namespace triptych::games
