#pragma once

#include "core/games/learning/rules/episode.h"
#include "core/games/runtime/behaviour.h"

namespace triptych::games {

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
