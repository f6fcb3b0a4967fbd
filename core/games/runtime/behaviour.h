#pragma once

#include "core/games/runtime/body.h"

#include <algorithm>
#include <span>
#include <vector>

namespace triptych::games {

/// All that a body's rules can see in one tick.
struct Surroundings {
    const Terrain* terrain = nullptr;
    std::span<const Body> others;
    Buttons buttons = 0;
    Buttons buttonsBefore = 0;
    float offCentreX = 0; ///< from the middle of the screen
    float offCentreY = 0;
    std::uint64_t luck = 0; ///< decides Random facts
    const Body* player = nullptr;
    int score = 0;
};

/// What a body's rules did beyond moving it.
struct Consequences {
    struct Hit {
        int other = 0; ///< an index into Surroundings::others
        int rule = 0;
        int hits = 0; ///< 0 removes it outright
    };

    std::vector<int> fired; ///< indices into the node's rules
    std::vector<Hit> hits;
    std::vector<NodeId> spawned;
    int points = 0;
    int fatalRule = -1; ///< by which the body is gone
    int winningRule = -1;
    float cameraStepX = 0;
    float cameraStepY = 0;

    void clear();
};

/// One node's rules, compiled for speed. This is the only interpreter: fitting, prediction, search and play all use it,
/// and it adds no force of its own. A body with no rules stays where it is.
class Behaviour {
public:
    Behaviour() = default;
    explicit Behaviour(std::span<const Rule> rules);

    /// Fires the rules that hold, then moves the body. `consequences` may be null.
    void advance(Body& body, const Surroundings& around, Consequences* consequences = nullptr) const;
    /// What the rules about being defeated send out and score.
    void bequeath(Consequences& consequences) const;
    [[nodiscard]] bool isInert() const { return steps_.empty(); }
    [[nodiscard]] int hitPoints() const { return hitPoints_; }
    [[nodiscard]] bool rides(NodeId node) const { return std::ranges::contains(mounts_, node); }

private:
    /// Facts that are one bit of state are tested together, by masks; the rest one by one.
    struct Trigger {
        std::uint32_t required = 0;
        std::uint32_t forbidden = 0;
        int firstTest = 0;
        int lastTest = 0;
    };
    struct Step {
        int rule = 0;
        Effect effect;
    };

    void compile(const Rule& rule);
    [[nodiscard]] std::uint32_t stateOf(const Body& body, const Surroundings& around) const;
    void apply(const Step& step, Body& body, const Surroundings& around, Consequences* consequences) const;
    void suffer(const Step& step, Body& body, const Surroundings& around) const;
    void affect(const Step& step, const Body& body, const Surroundings& around, Consequences& consequences) const;
    void move(Body& body, const Surroundings& around) const;
    [[nodiscard]] const Condition* testOf(int rule, Fact fact) const;

    std::vector<Trigger> triggers_;
    std::vector<Condition> tests_;
    std::vector<Step> steps_;  ///< in the order of Change
    std::vector<Step> legacy_; ///< on defeat
    std::vector<NodeId> mounts_;
    std::uint32_t watched_ = 0;
    int hitPoints_ = 1;
    Fences fences_;
};

/// A node may have this many rules.
inline constexpr int kMostRules = 256;

} // namespace triptych::games
