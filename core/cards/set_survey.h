#pragma once

#include "core/cards/card_set.h"
#include "core/cards/editing.h"

namespace triptych::cards {

/// How many cards have each value of one field.
struct Tally {
    std::string key;
    std::string title;
    std::vector<std::pair<std::string, int>> counts;
};

/// The cost curve, then colours, types and rarity, or their like in another game. Tokens and emblems are not counted.
std::vector<Tally> tallySet(const CardSet& set);

/// The few entries that tell cards apart in a table: name, cost, type and rarity.
std::vector<Entry> summaryEntries(const Schema& schema);

/// What a table shows for the entry: a cost without its braces, and every face's name.
std::string summaryOf(const Schema& schema, const Card& card, const Entry& entry);

/// Where the card goes when a table is sorted by the entry.
std::pair<std::ptrdiff_t, std::string> rankOf(const Schema& schema, const Card& card, const Entry& entry);

} // namespace triptych::cards
