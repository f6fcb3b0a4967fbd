#pragma once

#include "core/common/random.h"
#include "core/play/player/player_policy.h"
#include "core/play/route_guide.h"

#include <vector>

namespace triptych::play {

/// One run through a level by a player with imperfect hands.
///
/// The player decides every few beats, but each press and release lands early or late by a normally distributed
/// number of beats. To let one land early, the attempt keeps the world as it was a moment ago and plays that
/// moment again.
class Attempt {
public:
    static constexpr int kBeatsPerDecision = 3;

    /// `timingError` is the standard deviation of that number. The guide and the world's arena must outlive this.
    /// `past` holds the buttons that led to `world`, if any were pressed.
    Attempt(const Simulation& world, const RouteGuide& guide, float timingError, std::vector<Buttons> past = {});

    Observation observe() const;

    /// Plays on to the next decision and returns the reward, which includes the action's own cost.
    float act(int action, Random& random);

    const Simulation& world() const { return *world_; }
    /// How long it is since the player last got nearer the exit than ever before.
    int beatsStalled() const {
        return static_cast<int>(static_cast<float>(world_->tick() - lastProgress_) / world_->arena().ticksPerBeat());
    }
    /// The buttons as they landed, one entry a tick. They replay to `world()`.
    std::vector<Buttons> inputs() const;

private:
    void press(int action, Random& random);
    void advance();
    float rewardProgress();
    void lookAhead();

    const RouteGuide* guide_;
    std::unique_ptr<Simulation> settled_; // Far enough in the past that no press can land before it.
    std::unique_ptr<Simulation> world_;
    float timingError_;
    std::vector<Buttons> timeline_; // By tick; it runs ahead of the world, for presses that land late.
    Buttons intended_ = 0;
    int heading_ = 1;
    std::array<Cell, 2> waypoints_{};
    float toGo_;
    float leastToGo_;
    int lastProgress_ = 0;
};

} // namespace triptych::play
