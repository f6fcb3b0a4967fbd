#pragma once

#include "core/games/graph/game_graph.h"

namespace triptych::games {

struct Control {
    Buttons buttons = 0;
    std::string keys;   ///< on a keyboard: "← →", "Space"
    std::string action; ///< "jump, hold to go higher"
};

/// What each button that the player's rules ask about does.
std::vector<Control> controlsOf(const GameGraph& game);
/// "← → run · Space jump"
std::string inOneLine(std::span<const Control> controls);

} // namespace triptych::games
