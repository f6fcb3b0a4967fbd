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

/// The indices of the cards that hold every word of the query in some field, whatever its letter case.
std::vector<std::size_t> findCards(const CardSet& set, std::string_view query);

/// Costs sort by amount, rarities by rank, and the rest by their letters.
void sortCards(const CardSet& set, const Entry& entry, std::vector<std::size_t>& indices);

} // namespace triptych::cards
