#pragma once

#include "core/games/graph/rule.h"

#include <utility>

class QKeyEvent;

namespace triptych::games {

/// The keyboard as a game's buttons.
class KeyboardPad {
public:
    /// False if the key is no button.
    bool press(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    /// The buttons for one tick: those held, and those tapped since the last.
    Buttons take() { return held_ | std::exchange(tapped_, 0); }

private:
    Buttons held_ = 0;
    Buttons tapped_ = 0;
};

} // namespace triptych::games
