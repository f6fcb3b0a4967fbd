#include "core/play/abilities.h"

namespace triptych::play {
namespace {

constexpr int kRunUpBeats = 3 * kBeatsPerSecond;
constexpr int kLongestJumpBeats = 4 * kBeatsPerSecond;

} // namespace

Flight traceFlight(const Body& start, int mostTicks, const std::function<Body(int tick)>& step) {
    Flight flight{.heights = {0}};
    float x = start.x;
    for (int tick = 0; tick < mostTicks && !flight.lands; ++tick) {
        const Body body = step(tick);
        flight.speed = std::max(flight.speed, std::abs(body.x - std::exchange(x, body.x)));
        flight.lands = body.onGround;
        if (!flight.lands) {
            flight.heights.push_back(start.y - body.y);
        }
    }
    return flight;
}

Abilities measureAbilities(const Arena& arena) {
    const auto runway = arena.runway();
    const auto world = runway->begin();
    world->hold(kRight | kRun, arena.ticksIn(kRunUpBeats) - 1);
    const float before = world->hero().x;
    world->step(kRight | kRun);
    const Hero takeOff = world->hero();
    const Flight jump = traceFlight(takeOff, arena.ticksIn(kLongestJumpBeats), [&](int) {
        world->step(kRight | kRun | kJump);
        return world->hero();
    });
    const bool flew = jump.lands && jump.heights.size() > 1;
    return {.topSpeed = (takeOff.x - before) * arena.ticksPerSecond() / kTileSize,
            .jumpHeight = std::ranges::max(jump.heights) / kTileSize,
            .jumpLength = flew ? (world->hero().x - takeOff.x) / kTileSize : 0,
            .airTime = flew ? static_cast<float>(jump.heights.size()) / arena.ticksPerSecond() : 0};
}

std::vector<Flight> traceJumps(const Arena& arena) {
    const auto runway = arena.runway();
    const int pressTicks = std::max(1, arena.ticksIn(4));
    std::vector<Flight> jumps;
    for (const Buttons runUp : std::initializer_list<Buttons>{0, kRight, kRight | kRun}) {
        const auto ready = runway->begin();
        ready->hold(runUp, arena.ticksIn(kRunUpBeats));
        for (const bool again : {false, true}) {
            const auto world = ready->clone();
            jumps.push_back(traceFlight(world->hero(), arena.ticksIn(kLongestJumpBeats), [&](int tick) {
                world->step(runUp | kRight | bit(Button::Jump, !again || tick / pressTicks % 2 == 0));
                return world->hero();
            }));
        }
    }
    return jumps;
}

} // namespace triptych::play
