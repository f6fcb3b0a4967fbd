#pragma once

#include "core/cards/card_set.h"

namespace triptych::cards {

/// How often a drafter meets something.
struct Frequency {
    std::string key;
    std::string label;
    int cards = 0;
    double perBooster = 0;
};

struct BoosterContents {
    /// Creatures, costs and roles.
    std::vector<Frequency> measures;
    /// The set's own keywords, and those that two or more cards have on a line of keywords or before a dash. The
    /// commonest first.
    std::vector<Frequency> mechanics;
};

/// A skeleton's slots count too. Throws Error if the set is too small for a booster.
BoosterContents boosterContentsOf(const CardSet& set);

} // namespace triptych::cards
