#include "core/levels/suggest/aim.h"

#include <cmath>

namespace triptych::levels {
namespace {

/// How much it counts against a draft that it moves the difficulty when that was not asked for.
constexpr float kDriftWeight = 0.2F;

} // namespace

float Aim::distance(const Rating& rating) const {
    const Scores scores = rating.scores();
    const float drift = kDriftWeight * std::abs(scores[Aspect::Difficulty] - original_[Aspect::Difficulty]);
    if (const auto* shift = std::get_if<ShiftScore>(&goal_)) {
        const float target = std::clamp(original_[shift->aspect] + shift->change, kLowestScore, kHighestScore);
        return std::abs(scores[shift->aspect] - target) + (shift->aspect == Aspect::Difficulty ? 0 : drift);
    }
    if (const auto* curve = std::get_if<FollowCurve>(&goal_)) {
        float total = 0;
        for (const float need : needs(rating)) {
            total += std::abs(need);
        }
        return total / static_cast<float>(std::ranges::count_if(curve->difficulty, &std::optional<float>::has_value));
    }
    return (2 * kHighestScore) - scores[Aspect::Fun] - scores[Aspect::Aesthetics] + drift;
}

std::vector<float> Aim::needs(const Rating& rating) const {
    std::vector<float> needs(columns_);
    if (const auto* shift = std::get_if<ShiftScore>(&goal_); shift != nullptr && shift->aspect == Aspect::Difficulty) {
        std::ranges::fill(needs,
                          original_[Aspect::Difficulty] + shift->change - rating.overall[Aspect::Difficulty].value);
    } else if (const auto* curve = std::get_if<FollowCurve>(&goal_)) {
        std::ranges::transform(curve->difficulty, rating.curve(Aspect::Difficulty, columns_), needs.begin(),
                               [](std::optional<float> target, float now) { return target.value_or(now) - now; });
    }
    return needs;
}

} // namespace triptych::levels
