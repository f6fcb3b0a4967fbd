#include "core/games/learning/rules/feats.h"

#include "core/games/learning/vision/statistics.h"

namespace triptych::games {
namespace {

/// The top of a rise is where the player has dropped again by more than a detection can be off.
float riseFrom(std::span<const Moment> moments) {
    float top = moments.front().y;
    for (const Moment& moment : moments) {
        const auto throwsIt = [&](const Body& other) {
            return std::hypot(other.x - moment.x, other.y - other.height - moment.y) < 2 * other.halfWidth;
        };
        if (holds(moment.buttons, Button::Up) || std::ranges::any_of(moment.others, throwsIt)) {
            return 0;
        }
        if (moment.y > top + 2 || (moment.levelFor >= 3 && !holds(moment.buttons, Button::Jump))) {
            break;
        }
        top = std::min(top, moment.y);
    }
    return moments.front().y - top;
}

float outside(float value, float filmed, float least, float most) {
    return filmed > 0 ? std::abs(value / filmed - std::clamp(value / filmed, least, most)) : 0;
}

} // namespace

float Feats::departureFrom(const Feats& filmed) const {
    return outside(speed, filmed.speed, 0.85F, 1.05F) + outside(jump, filmed.jump, 0.97F, 1.05F);
}

Feats feats(std::span<const Episode> episodes) {
    std::vector<float> speeds;
    std::vector<float> rises;
    for (const Episode& episode : episodes) {
        const std::span<const Moment> moments = episode.moments;
        const auto second = static_cast<std::size_t>(episode.clip->film.framesPerSecond);
        const std::size_t ticks = std::max<std::size_t>(2, second / 4);
        for (std::size_t i = 0; i + ticks < moments.size(); ++i) {
            const float run = std::abs(moments[i + ticks].x - moments[i].x);
            if (moments[i].seen && moments[i + ticks].seen && run > 1) {
                speeds.push_back(run / static_cast<float>(ticks));
            }
            if (moments[i].seen && holds(moments[i + 1].buttons & ~moments[i].buttons, Button::Jump)) {
                rises.push_back(riseFrom(moments.subspan(i, std::min(2 * second, moments.size() - i))));
            }
        }
    }
    std::erase(rises, 0);
    std::ranges::sort(rises, std::greater{});
    // Among many, the very greatest may be a slip of the tracker.
    return {quantile(speeds, 0.98F), rises.empty() ? 0 : rises[rises.size() / 12]};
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
