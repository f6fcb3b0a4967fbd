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

    void addRun(Run run) {
        result_.deaths[inside(cellAt(run.end.x, 0).x)] += run.fate == Fate::Died ? 1 : 0;
        result_.runs.push_back(std::move(run));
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
