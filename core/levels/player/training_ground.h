#pragma once

#include "core/levels/physics/course.h"
#include "core/play/player/attempt.h"

#include <memory>
#include <optional>
#include <vector>

namespace triptych::levels {

/// What one action in one lane led to.
struct Feedback {
    float reward = 0;
    bool ended = false;  ///< By a win or a death: nothing follows.
    bool cutOff = false; ///< For lack of progress: more would have followed.
    bool won = false;
};

/// Many attempts side by side, for reinforcement learning. Whenever one is over, its lane starts another, on a
/// random level, from a random place, at a random skill.
class TrainingGround {
public:
    /// Each of the `collections` is drawn from equally often, as are practice levels made on the spot: once for the
    /// classic hero, and once for heroes of any size, speed and jump.
    TrainingGround(std::vector<std::vector<Level>> collections, int lanes, std::uint64_t seed);

    play::Observation observe(int lane) const { return lanes_[lane]->attempt.observe(); }
    Feedback act(int lane, int action);

private:
    struct Lane {
        Lane(const Level& level, const Ends& ends, Random random, float timingError);

        Course course;
        play::RouteGuide guide;
        play::Attempt attempt;
    };

    std::unique_ptr<Lane> newLane();

    std::vector<std::vector<Level>> collections_;
    Random random_;
    std::vector<std::unique_ptr<Lane>> lanes_;
};

} // namespace triptych::levels
