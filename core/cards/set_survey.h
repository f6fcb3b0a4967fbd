#pragma once

#include "core/cards/card_set.h"
#include "core/cards/editing.h"

namespace triptych::cards {

/// How many cards have each value of one field.
struct Tally {
    std::string key;
    std::string title;
    std::vector<std::pair<std::string, int>> counts;
    /// Whether the values are the letters of mana symbols, "Multi" and "None".
    bool isOfMana = false;

    void count(const std::string& value);
};

/// The cost curve, the game's own charts, and then one for each field that has choices.
std::vector<Tally> tallySet(const CardSet& set);

/// The amount that the face costs, if it says. The game must have costs.
std::optional<int> costOf(const Schema& schema, const Face& face);

} // namespace triptych::cards
