#include "core/web/moment.h"

#include "core/games/runtime/world.h"

#include <fmt/ranges.h>

#include <array>
#include <utility>

namespace triptych::web {
namespace {

constexpr auto kOutcomes = std::to_array<std::string_view>({"running", "won", "fell", "killed"});

/// Rules can run a number up beyond what JSON can say.
float finite(float value) {
    return std::isfinite(value) ? value : 0;
}

/// What only the rule interpreter knows of a body.
struct Bearing {
    bool blinks = false;
    float stature = 1;
};

Bearing bearingOf(const games::World* ruled, std::size_t index) {
    if (ruled == nullptr) {
        return {};
    }
    const games::Body& body = ruled->bodies()[index];
    return {body.shield > 0, body.stature()};
}

std::string fieldsOf(const play::Body& body, Bearing bearing) {
    return fmt::format(
        R"("x":{},"y":{},"vx":{},"vy":{},"halfWidth":{},"height":{},"facing":{},"onGround":{},"blinks":{},"stature":{})",
        finite(body.x), finite(body.y), finite(body.vx), finite(body.vy), body.halfWidth, body.height, body.facing,
        body.onGround, bearing.blinks, finite(bearing.stature));
}

std::string describe(const play::Hero& hero, Bearing bearing) {
    bearing.blinks |= hero.invulnerableTicks > 0;
    return fmt::format(R"({{{},"power":{},"climbing":{}}})", fieldsOf(hero, bearing), hero.power, hero.climbing);
}

std::string describe(const play::Thing& thing, Bearing bearing, bool isAsleep) {
    return fmt::format(R"({{{},"kind":{},"behind":{},"stretches":{},"asleep":{}}})", fieldsOf(thing, bearing),
                       thing.kind, thing.behind, thing.stretches, isAsleep);
}

std::string talliesOf(const play::Simulation& world, const games::World* ruled) {
    return fmt::format(R"("coins":{},"kills":{},"score":{},"hitPoints":{},"mostHitPoints":{})", world.coins(),
                       world.kills(), ruled ? ruled->score() : 0, ruled ? ruled->hitPoints() : 1,
                       ruled ? ruled->mostHitPoints() : 1);
}

} // namespace

std::string describeMoment(const play::Simulation& world, play::Area view) {
    const auto* ruled = dynamic_cast<const games::World*>(&world);
    std::vector<play::Thing> awake;
    world.listThings(awake);
    std::vector<std::string> things;
    for (std::size_t body = 0; const play::Thing& thing : awake) {
        ++body; // The player's is the first.
        if (thing.stretches || view.contains(thing.cell())) {
            things.push_back(describe(thing, bearingOf(ruled, body), false));
        }
    }
    for (const play::Thing& sleeper : world.sleepersIn(view)) {
        things.push_back(describe(sleeper, {}, true));
    }
    std::vector<std::string> changes;
    for (const auto [cell, kind] : world.changes()) {
        changes.push_back(fmt::format(R"({{"x":{},"y":{},"kind":{}}})", cell.x, cell.y, kind));
    }
    return fmt::format(R"({{"tick":{},"outcome":"{}",{},"hero":{},"things":[{}],"changes":[{}]}})", world.tick(),
                       kOutcomes.at(std::to_underlying(world.outcome())), talliesOf(world, ruled),
                       describe(world.hero(), bearingOf(ruled, 0)), fmt::join(things, ","), fmt::join(changes, ","));
}

} // namespace triptych::web
