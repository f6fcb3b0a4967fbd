#pragma once

#include "core/games/graph/game_file.h"

namespace triptych::games {

/// Names that are true of a blend, best first: how its player handles beside its parents', and a mechanic of each
/// parent, as in "Floaty Bubble Stomper". Never empty.
std::vector<std::string> fittingNames(const Game& blend);
/// The best of those that is not taken.
std::string coinName(const Game& blend, std::span<const std::string> taken = {});

/// `edited`, named afresh if its name was coined for `before` and is no longer true. A user's name is never changed.
Game withNameKeptTrue(const Game& before, const Game& edited);

} // namespace triptych::games
