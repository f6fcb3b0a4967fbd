#include "core/games/learning/rules/feats.h"

#include "core/common/mapped.h"
#include "core/common/views.h"
#include "core/games/learning/vision/statistics.h"

namespace triptych::games {
namespace {

/// A rise ends at a bounce, or where the player has dropped by more than a detection can be off. It is 0 if something
/// threw the player, or if it climbed or leapt as only a slip of the tracker does.
float riseFrom(std::span<const Moment> moments, int takeOffTicks) {
    float top = moments.front().y;
    float takeOff = 0;
    float lastStep = 0;
    for (const auto [tick, moment] : enumerated(moments)) {
        const auto throwsIt = [&](const Body& other) {
            return std::abs(other.x - moment.x) < 2 * other.halfWidth &&
                   std::abs(other.y - other.height - moment.y) < other.height / 2;
        };
        const float step = tick > 0 && moments[tick - 1].seen ? top - moment.y : 0;
        takeOff = tick <= takeOffTicks ? std::max(takeOff, step) : takeOff;
        if (holds(moment.buttons, Button::Up) || step > 1.5F * takeOff + 4 ||
            (tick < 2 && std::ranges::any_of(moment.others, throwsIt))) {
            return 0;
        }
        const bool bounces =
            tick > takeOffTicks && moment.seen && moments[tick - 2].seen && step > lastStep + 2 + takeOff / 3;
        lastStep = step;
        if (bounces || moment.y > top + 2 ||
            (tick > 0 && moment.levelFor >= 3 && !holds(moment.buttons, Button::Jump))) {
            break;
        }
        top = std::min(top, moment.y);
    }
    return moments.front().y - top;
}

struct Pace {
    float speed = 0;
    float gain = 0; ///< over the last eighth of a second
};

/// A player who was still gaining whenever it was fastest could have gone faster. It is taken to gain twice as much
/// again.
float topSpeedOf(std::span<const Pace> paces) {
    const std::vector<float> speeds = mapped(paces, &Pace::speed);
    // Where it often keeps up one high speed, the rare moments above that are a lift's doing, or a blow's.
    const float usual = quantile(speeds, 0.95F);
    const auto held =
        std::ranges::count_if(speeds, [usual](float speed) { return std::abs(speed - usual) < 0.07F * usual; });
    const float fastest = 4 * held > std::ssize(speeds) ? usual : quantile(speeds, 0.98F);
    std::vector<float> gains;
    for (const Pace& pace : paces) {
        if (pace.speed > 0.93F * fastest) {
            gains.push_back(pace.gain);
        }
    }
    return fastest + std::clamp(2 * quantile(gains, 0.5F), 0.0F, 0.3F * fastest);
}

float outside(float value, float filmed, float least, float most) {
    return filmed > 0 ? std::abs(value / filmed - std::clamp(value / filmed, least, most)) : 0;
}

} // namespace

float Feats::departureFrom(const Feats& filmed) const {
    return outside(speed, filmed.speed, 0.95F, 1.05F) + outside(jump, filmed.jump, 0.97F, 1.05F);
}

Feats feats(std::span<const Episode> episodes) {
    std::vector<Pace> paces;
    std::vector<float> rises;
    for (const Episode& episode : episodes) {
        const std::span<const Moment> moments = episode.moments;
        const auto second = static_cast<std::size_t>(episode.clip->film.framesPerSecond);
        const std::size_t ticks = std::max<std::size_t>(2, second / 4);
        for (std::size_t i = 0; i + ticks < moments.size(); ++i) {
            const auto speedFrom = [&](std::size_t first) {
                const bool isSeen = moments[first].seen && moments[first + ticks].seen;
                return isSeen ? std::abs(moments[first + ticks].x - moments[first].x) / static_cast<float>(ticks) : 0;
            };
            if (const float speed = speedFrom(i); speed * static_cast<float>(ticks) > 1) {
                const float earlier = i >= ticks / 2 ? speedFrom(i - ticks / 2) : 0;
                paces.push_back({speed, earlier > 0 ? speed - earlier : 0});
            }
            if (moments[i].seen && holds(moments[i + 1].buttons & ~moments[i].buttons, Button::Jump)) {
                rises.push_back(
                    riseFrom(moments.subspan(i, std::min(2 * second, moments.size() - i)), static_cast<int>(ticks)));
            }
        }
    }
    std::erase(rises, 0);
    std::ranges::sort(rises, std::greater{});
    // Among many, the very greatest may be a slip of the tracker.
    const bool standsAlone = rises.size() >= 5 && rises[0] > 1.3F * rises[1];
    return {topSpeedOf(paces), rises.empty() ? 0 : rises[std::max<std::size_t>(standsAlone, rises.size() / 16)]};
}

Feats feats(const Behaviour& behaviour, int tileSize, float ticksPerSecond) {
    Terrain floor(1, 1, tileSize, {kBlocks});
    floor.place(0, 0, 0);
    floor.setLimits({-1e5F, 1e5F, 1e5F});
    Body body{.halfWidth = 1, .height = 2};
    Buttons before = 0;
    const auto step = [&](Buttons buttons) {
        body.x = floor.tileSize() / 2 - body.vx; // as on a treadmill
        behaviour.advance(body, {&floor, {}, buttons, std::exchange(before, buttons)});
    };
    const auto patience = static_cast<int>(3 * ticksPerSecond);
    for (int tick = 0; tick < patience; ++tick) {
        step(play::kRight | play::kRun);
    }
    Feats done{body.vx};
    for (int tick = 0; tick < patience && body.vy <= 0; ++tick) {
        step(play::kRight | play::kRun | play::kJump);
        done.jump = std::max(done.jump, -body.y);
    }
    return done;
}

} // namespace triptych::games
