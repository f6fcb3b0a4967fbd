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

/// The few entries that tell cards apart in a table: name, cost, type and rarity.
std::vector<Entry> summaryEntries(const Schema& schema);

/// What a table shows for the entry: a cost without its braces, and every face's name.
std::string summaryOf(const Card& card, const Entry& entry);

/// Where the card goes when a table is sorted by the entry.
std::pair<std::ptrdiff_t, std::string> rankOf(const Schema& schema, const Card& card, const Entry& entry);

} // namespace triptych::cards
