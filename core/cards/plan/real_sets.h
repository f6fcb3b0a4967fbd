#pragma once

#include "core/cards/card_set.h"

#include <span>

namespace triptych::cards {

/// The figures of a game's published sets. They hold no card: only how many there are of each outline.
struct RealSets {
    struct Outline {
        Face face;
        int count = 0;
    };
    /// Over the sets.
    struct Range {
        double low = 0;
        double middle = 0;
        double high = 0;
    };

    std::vector<std::string> titles;
    std::vector<Outline> outlines;
    /// By the keys of measures.
    std::map<std::string, Range> perBooster;
    /// Those that most of the sets have.
    std::map<std::string, Range> evergreens;
    /// Of any other mechanic that a set has on ten cards or more.
    Range ownMechanic;
};

bool hasRealSets(const Schema& schema);
/// Those that ship with the game's rules. Throws Error if there are none.
RealSets loadRealSets(const Schema& schema);

/// The sets must be of one game. Throws Error if one is too small for a booster.
RealSets surveySets(std::span<const CardSet> sets);
std::string formatRealSets(const RealSets& sets);

} // namespace triptych::cards
