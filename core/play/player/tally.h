#pragma once

#include "core/play/player/playtest.h"

namespace triptych::play {

/// What is left of a player's timing error under focus.
inline constexpr float kFocusPrecision = 0.6F;
inline constexpr int kMostBeatsOff = 5;

/// Adds runs up to a playtest.
class Tally {
public:
    explicit Tally(int columns) : focused_(static_cast<std::size_t>(columns)), visits_(focused_) {
        result_.deaths.resize(focused_.size());
    }

    void addDecision(int fromColumn, int toColumn, bool focused) {
        for (int column = std::min(fromColumn, toColumn); column <= std::max(fromColumn, toColumn); ++column) {
            visits_[inside(column)] += 1;
            focused_[inside(column)] += focused ? 1 : 0;
        }
    }

    /// A player who is still alive, or who died while `lost`, is stuck.
    void addRun(const Simulation& world, std::vector<Buttons> inputs, int scriptedTicks, bool lost = false) {
        const Fate failure = world.running() || lost ? Fate::Stuck : Fate::Died;
        const Fate fate = world.outcome() == Outcome::Won ? Fate::Cleared : failure;
        result_.deaths[inside(world.hero().cell().x)] += fate == Fate::Died ? 1 : 0;
        result_.runs.push_back({fate, world.hero().position(), std::move(inputs), scriptedTicks});
    }

    Playtest finish() {
        std::ranges::transform(focused_, visits_, std::back_inserter(result_.tension),
                               [](float focused, float visits) { return focused / std::max(1.0F, visits); });
        return std::move(result_);
    }

private:
    std::size_t inside(int column) const { return std::clamp<std::ptrdiff_t>(column, 0, std::ssize(visits_) - 1); }

    std::vector<float> focused_;
    std::vector<float> visits_;
    Playtest result_;
};

} // namespace triptych::play
