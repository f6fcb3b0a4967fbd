#pragma once

#include "core/games/graph/blend.h"

namespace triptych::games {

/// A parent's node, and its part in a node of the blend.
struct Kin {
    int game = 0;
    NodeId node = kNoNode;
    float share = 0;
};

struct Pairing {
    std::vector<std::vector<Kin>> parentsOf; ///< by node of the blend, heaviest first; each node's shares add up to 1
    std::vector<Kin> leftOut;                ///< the parents' nodes that have no part in any
};
Pairing pairingOf(const Blend& blend);

/// Where a blend lies between its parents: the share of each in its player, or in all its nodes if that has none.
std::vector<float> pointOf(const Blend& blend);

/// The blend at any point, given as a weight for each parent. At pointOf(base) it is `base`, and at a corner it has
/// that parent's own rules and level model. On the way, what the search did fades out. Pinned nodes and the user's
/// rules stay.
Blend blendAt(const Blend& base, std::span<const float> weights);

} // namespace triptych::games
