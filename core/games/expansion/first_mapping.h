#pragma once

#include "core/common/random.h"
#include "core/games/graph/blend.h"

namespace triptych::games {

/// A first blend with no goal. One source, drawn at random, lends its cast, and every node of the others joins the
/// most similar node that plays the same part, or else becomes a node itself.
///
/// Two ways of running, or of jumping, would add up. So for each the player follows one parent, drawn at random; the
/// others lend their numbers to the rules that they share with it, and keep those of their own mechanics. Of two rules
/// that contradict each other, one is dropped.
Blend inventMapping(std::vector<SharedGraph> sources, Random& random);

} // namespace triptych::games
