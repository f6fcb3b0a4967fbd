#pragma once

#include "core/games/learning/rules/episode.h"

namespace triptych::games {

using ButtonColumns = std::array<std::string, kButtonCount>;

/// Decides which column of the logs is which Button: by its name where that is telling, and otherwise by what the
/// player does when it is held.
ButtonColumns identifyButtons(std::span<const Episode> episodes);

/// Fills in an episode's buttons from its clip's log, dropping any frames beyond the log's end.
void assignButtons(Episode& episode, const ButtonColumns& columns);

} // namespace triptych::games
