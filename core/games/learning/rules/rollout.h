#pragma once

#include "core/games/learning/rules/episode.h"
#include "core/games/runtime/behaviour.h"

#include <set>

namespace triptych::games {

/// A thing's hit box is this share of its picture.
inline constexpr float kHitBoxShare = 0.8F;

/// The part of a miss that rounding to whole pixels cannot account for.
inline float surprise(float miss) {
    return miss - std::clamp(miss, -0.5F, 0.5F);
}

/// Small misses are jitter and barely move the velocity; large ones mean that the rules missed an event.
inline float velocityCorrection(float miss) {
    return miss * std::clamp(0.3F * std::abs(miss), 0.25F, 0.8F);
}

/// Adds the still things of these entities to the `others` of the moments in which they are near, and already seen.
void addStillThings(Episode& episode, const Footage& footage, const std::set<int>& entities);

/// Estimates the player's hidden state (sub-pixel position, velocity, timer, grip) by running its rules along the film
/// and nudging the result towards each detection.
class Shadow {
public:
    Shadow(const Behaviour& behaviour, const Terrain& terrain, std::span<const Moment> moments, float width,
           float height);

    [[nodiscard]] int index() const { return index_; }
    [[nodiscard]] const Body& body() const { return body_; }
    /// Moves on to the next moment.
    void follow();

    /// Runs the rules on from here with the recorded buttons, and calls `visit(index, body)` after each tick.
    /// Other bodies keep the speed they have now.
    template <typename Visit>
    void lookAhead(int ticks, Visit visit) {
        Body body = body_;
        others_ = moments_[index_].others;
        for (int next = index_ + 1; next <= index_ + ticks; ++next) {
            behaviour_->advance(body, surroundingsAt(next, others_));
            for (Body& other : others_) {
                other.x += other.vx;
                other.y += behaviour_->rides(other.node) ? other.vy : 0;
            }
            visit(next, body);
        }
    }

private:
    [[nodiscard]] Surroundings surroundingsAt(int index, std::span<const Body> others) const {
        return {terrain_, others, moments_[index].buttons, moments_[index - 1].buttons};
    }
    void correct(const Moment& moment);

    const Behaviour* behaviour_;
    const Terrain* terrain_;
    std::span<const Moment> moments_;
    int index_ = 0;
    Body body_;
    std::vector<Body> others_;
};

} // namespace triptych::games
