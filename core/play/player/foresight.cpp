#include "core/play/player/foresight.h"

#include <cmath>

namespace triptych::play {
namespace {

constexpr int kHorizon = 24;
constexpr int kHorizonOnFoot = 12;
/// A plan is followed this long past its landing, which is about what it takes to react.
constexpr int kBeatsAfterLanding = 3;
constexpr float kComfortablePixels = 24;

/// Its times are in beats.
struct Plan {
    int direction; ///< Along the heading.
    bool run;
    int jumpFrom = 0;
    int jumpUntil = 0;
    int brakeFrom = kHorizon;

    Buttons at(int beat, int heading) const {
        return toward(heading * (beat < brakeFrom ? direction : -1)) | bit(Button::Run, run) |
               bit(Button::Jump, beat >= jumpFrom && beat < jumpUntil);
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
float closeness(const Hero& hero, std::span<const Thing> things) {
    float gap = kComfortablePixels;
    for (const Thing& thing : things) {
        const float above = thing.y - static_cast<float>(thing.height) - hero.y;
        const bool underfoot = thing.stompable && hero.y < thing.y - 4;
        if (thing.dangerous && !underfoot) {
            gap = std::min(gap, std::max({std::abs(thing.x - hero.x) - 12, above,
                                          hero.y - static_cast<float>(hero.height) - thing.y}));
        }
    }
    return 1 - (std::max(0.0F, gap) / kComfortablePixels);
}

std::array<float, kSensesPerPlan> follow(const Plan& plan, Simulation& world, const RouteGuide& guide, int heading,
                                         std::vector<Thing>& things) {
    const Arena& arena = world.arena();
    const int start = world.tick();
    Hero hero = world.hero();
    const float before = guide.tilesToGo(hero.cell());
    float nearest = 0;
    // The plans of a hero who stays long in the air are slowed to match.
    const float tempo = std::clamp(0.9F * guide.abilities().airTime / kClassicAbilities.airTime, 1.0F, 4.0F);
    int end = std::max(kHorizonOnFoot, plan.jumpUntil);
    for (int beat = 0; beat < end && world.outcome() != Outcome::Won; ++beat) {
        const bool airborne = !hero.onGround;
        world.hold(plan.at(beat, heading),
                   start + arena.ticksIn(static_cast<int>(tempo * static_cast<float>(beat + 1))) - world.tick());
        hero = world.hero();
        if (world.outcome() == Outcome::Killed || hero.cell().y >= arena.surfaces().height()) {
            return {1, 1 - (static_cast<float>(beat) / kHorizon), 1, 0};
        }
        world.listThings(things);
        nearest = std::max(nearest, closeness(hero, things));
        if (!hero.onGround) {
            end = std::min(kHorizon, std::max(end, beat + 2));
        } else if (airborne && beat >= plan.jumpFrom) {
            end = std::min(kHorizon, beat + 1 + kBeatsAfterLanding);
        }
    }
    const float gained = before - guide.tilesToGo(hero.cell());
    const bool doomed = gained < -RouteGuide::kLost / 2 && world.outcome() != Outcome::Won;
    return {doomed ? 1.0F : 0.0F, 0, nearest, doomed ? 0 : std::clamp(gained / 8, -1.5F, 2.0F)};
}

} // namespace

std::array<float, kPlanCount * kSensesPerPlan> foresee(const Simulation& world, const RouteGuide& guide, int heading) {
    std::array<float, kPlanCount * kSensesPerPlan> senses{};
    auto* next = senses.data();
    const auto imagined = world.clone();
    std::vector<Thing> things;
    for (const Plan& plan : kPlans) {
        imagined->assign(world);
        next = std::ranges::copy(follow(plan, *imagined, guide, heading, things), next).out;
    }
    return senses;
}

} // namespace triptych::play
