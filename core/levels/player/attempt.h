#pragma once

#include "core/common/random.h"
#include "core/levels/player/player_policy.h"
#include "core/levels/solver/route_guide.h"

#include <vector>

namespace triptych::levels {

/// One run through a level by a player with imperfect hands.
///
/// The player decides every few ticks, but each press and release lands early or late by a normally distributed
/// number of ticks. To let one land early, the attempt keeps the world as it was a moment ago and plays that
/// moment again.
class Attempt {
public:
    static constexpr int kTicksPerDecision = 3;

    /// `timingError` is the standard deviation of that number. The guide and the world's course must outlive this.
    Attempt(const World& world, const RouteGuide& guide, float timingError);

    Observation observe() const;

    /// Plays on to the next decision and returns the reward, which includes the action's own cost.
    float act(int action, Random& random);

    const World& world() const { return world_; }
    /// How long it is since the player last got nearer the exit than ever before.
    int ticksStalled() const { return world_.tick() - lastProgress_; }
    /// The buttons as they landed, one entry a tick. They replay to `world()`.
    std::vector<Buttons> inputs() const;

private:
    void press(int action, Random& random);
    void advance();
    float rewardProgress();
    void lookAhead();

    const RouteGuide* guide_;
    World settled_; // Far enough in the past that no press can land before it.
    World world_;
    float timingError_;
    std::vector<Buttons> timeline_; // By tick; it runs ahead of the world, for presses that land late.
    Buttons intended_;
    int heading_ = 1;
    std::array<Cell, 2> waypoints_{};
    float toGo_;
    float leastToGo_;
    int lastProgress_ = 0;
};

} // namespace triptych::levels
