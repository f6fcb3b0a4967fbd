#pragma once

#include "core/games/learning/discovery/take.h"

namespace triptych::games {

/// The parts around the screen that stay put while the world scrolls behind them. Nothing, if it
/// scrolls too little to tell.
std::optional<std::vector<Box>> findStatusBar(const Take& take);

} // namespace triptych::games
