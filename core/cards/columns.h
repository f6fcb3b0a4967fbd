#pragma once

#include "core/cards/editing.h"

namespace triptych::cards {

/// The few entries that tell cards apart in a table: name, cost, type and rarity.
std::vector<Entry> summaryEntries(const Schema& schema);

/// Adds the names of the card's extra columns: the fields that its game lacks.
void addExtraColumns(const Schema& schema, const Card& card, std::set<std::string>& names);
/// Every entry of the game, and one for each extra column.
std::vector<Entry> allEntries(const Schema& schema, const std::set<std::string>& extraColumns);

/// What a table shows for the entry, in one line: a cost without its braces, and every face's name.
std::string summaryOf(const Schema& schema, const Card& card, const Entry& entry);

/// Where a card goes when a table is sorted by an entry. Numbers come before words, and blanks last.
using Rank = std::pair<double, std::string>;
Rank rankOf(const Schema& schema, const Card& card, const Entry& entry);

} // namespace triptych::cards
