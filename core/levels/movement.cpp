#include "core/levels/movement.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::levels {
namespace {

constexpr double kUsualAirTime = 0.75;
constexpr double kLeastAirTime = 0.2;
constexpr double kMostAirTime = 3.5;
constexpr double kLeastSpeed = 0.25;

double airTimeOf(const Movement& movement) {
    const double rise = std::sqrt(2 * movement.jumpHeight / movement.gravity);
    const double limit = movement.fallSpeed;
    if (limit == 0 || limit >= rise * movement.gravity) {
        return 2 * rise;
    }
    return rise + (movement.jumpHeight / limit) + (limit / (2 * movement.gravity));
}

} // namespace

Movement Movement::completed() const {
    Movement whole = *this;
    if (isClassic()) {
        return whole;
    }
    if (gravity == 0) {
        whole.gravity = 8 * jumpHeight * std::pow(runSpeed / jumpDistance, 2);
    }
    if (runSpeed == 0) {
        whole.runSpeed = jumpDistance / airTimeOf(whole);
    }
    whole.jumpDistance = whole.runSpeed * airTimeOf(whole);
    return whole;
}

Movement Movement::withoutMomentum() const {
    Movement brisk = *this;
    brisk.runSpeed = jumpDistance / kUsualAirTime;
    brisk.moves |= DropThrough;
    return brisk.completed();
}

std::optional<std::string> Movement::problem() const {
    if (fallSpeed != 0 && fallSpeed < kLeastSpeed) {
        return fmt::format("a fall_speed of {} is too slow: the least is {} tiles a second", fallSpeed, kLeastSpeed);
    }
    if (isClassic()) {
        return std::nullopt;
    }
    const Movement whole = completed();
    if (whole.runSpeed < kLeastSpeed) {
        return fmt::format("a run_speed of {:.3g} is too slow: the least is {} tiles a second", whole.runSpeed,
                           kLeastSpeed);
    }
    if (const double seconds = airTimeOf(whole); seconds < kLeastAirTime || seconds > kMostAirTime) {
        return fmt::format("a jump of {} tiles under a gravity of {:.3g} would last {:.2f} s, and must last from {} "
                           "to {} s",
                           jumpHeight, whole.gravity, seconds, kLeastAirTime, kMostAirTime);
    }
    return std::nullopt;
}

} // namespace triptych::levels
