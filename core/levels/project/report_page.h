#pragma once

#include "core/levels/project/summary.h"

namespace triptych::levels {

/// One HTML page about a game's levels, which needs no other file and runs no script.
std::string reportPage(const std::string& game, std::span<const LevelSummary> levels, Skill skill);

} // namespace triptych::levels
