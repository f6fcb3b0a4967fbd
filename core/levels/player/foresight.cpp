#include "core/levels/player/foresight.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr int kHorizon = 24;
constexpr int kHorizonOnFoot = 12;
/// A plan is followed this long past its landing, which is about what it takes to react.
constexpr int kTicksAfterLanding = 3;
constexpr float kComfortablePixels = 24;

struct Plan {
    int direction; ///< Along the heading.
    bool run;
    int jumpFrom = 0;
    int jumpUntil = 0;
    int brakeFrom = kHorizon;

    Buttons at(int tick, int heading) const {
        const int way = heading * (tick < brakeFrom ? direction : -1);
        return {.left = way < 0, .right = way > 0, .run = run, .jump = tick >= jumpFrom && tick < jumpUntil};
    }
};

constexpr std::array<Plan, kPlanCount> kPlans{{
    {1, true},
    {1, false},
    {0, false},
    {-1, true},
    {1, true, 0, 9},
    {1, false, 0, 9},
    {0, false, 0, 9},
    {-1, true, 0, 9},
    {1, true, 0, 3},
    {1, true, 0, 9, 9},
    {1, true, 3, 12},
    {1, true, 6, 15},
}};

/// From 0 at a comfortable distance from every enemy to 1 when about to be hurt.
float closeness(const World& world) {
    const Player& player = world.player();
    float gap = kComfortablePixels;
    for (const Actor& actor : world.actors()) {
        const float above = actor.y - static_cast<float>(actor.height) - player.y;
        const bool underfoot = actor.stompable() && player.y < actor.y - 4;
        if (actor.dangerous() && !underfoot) {
            gap = std::min(gap, std::max({std::abs(actor.x - player.x) - 12, above,
                                          player.y - static_cast<float>(player.height) - actor.y}));
        }
    }
    return 1 - (std::max(0.0F, gap) / kComfortablePixels);
}

std::array<float, kSensesPerPlan> follow(const Plan& plan, World& world, const RouteGuide& guide, int heading) {
    const float before = guide.tilesToGo(world.player().cell());
    const int bottom = world.course().tiles().height();
    float nearest = 0;
    int end = std::max(kHorizonOnFoot, plan.jumpUntil);
    for (int tick = 0; tick < end && world.outcome() != Outcome::Won; ++tick) {
        const bool airborne = !world.player().onGround;
        world.step(plan.at(tick, heading));
        if (world.outcome() == Outcome::Killed || world.player().cell().y >= bottom) {
            return {1, 1 - (static_cast<float>(tick) / kHorizon), 1, 0};
        }
        nearest = std::max(nearest, closeness(world));
        if (!world.player().onGround) {
            end = std::min(kHorizon, std::max(end, tick + 2));
        } else if (airborne && tick >= plan.jumpFrom) {
            end = std::min(kHorizon, tick + 1 + kTicksAfterLanding);
        }
    }
    const float gained = before - guide.tilesToGo(world.player().cell());
    const bool doomed = gained < -RouteGuide::kLost / 2 && world.outcome() != Outcome::Won;
    return {doomed ? 1.0F : 0.0F, 0, nearest, doomed ? 0 : std::clamp(gained / 8, -1.5F, 2.0F)};
}

} // namespace

std::array<float, kPlanCount * kSensesPerPlan> foresee(const World& world, const RouteGuide& guide, int heading) {
    std::array<float, kPlanCount * kSensesPerPlan> senses{};
    auto* next = senses.data();
    World imagined = world;
    for (const Plan& plan : kPlans) {
        imagined = world;
        next = std::ranges::copy(follow(plan, imagined, guide, heading), next).out;
    }
    return senses;
}

} // namespace triptych::levels
