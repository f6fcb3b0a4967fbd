#pragma once

#include "core/cards/columns.h"
#include "core/common/job.h"

#include <memory>
#include <span>

namespace triptych::cards {

/// A card that never changes, so that its address tells whether it has been seen before.
using FrozenCard = std::shared_ptr<const Card>;

/// One way to narrow a set, such as by rarity.
struct Facet {
    std::string title;
    std::vector<std::string> values;
    /// Those that a card has. It may be slow, and is called on any thread.
    std::function<std::vector<std::string>(const Card&)> valuesOf;
};

/// By a facet's title, the values of which a card must have one.
using Filter = std::map<std::string, std::set<std::string>>;

/// Searches, filters and sorts a set as fast as one types: it reads a card again only when that card has changed.
class CardFinder {
public:
    /// Takes the set as it is now. Without `sorting`, cards stay in its order. Costs sort by amount, rarities by rank,
    /// and the rest by their letters.
    void follow(const Schema& schema, std::span<const FrozenCard> cards, const Entry* sorting);

    /// Works out the facet for the cards that lack it. What is done before a cancellation is kept.
    void examine(const Facet& facet, const Job& job);
    void forgetFacets();

    /// The indices of the cards that hold every word of the query in some field, whatever its letter case, and that
    /// pass the filter. A card passes a facet for which it has not been examined.
    std::vector<std::size_t> find(std::string_view query, const Filter& filter = {}) const;

private:
    struct Row {
        FrozenCard card;
        std::string text;
        Rank rank;
        std::map<std::string, std::vector<std::string>> facets;
    };

    void resize(std::span<const FrozenCard> cards);

    std::vector<Row> rows_;
    std::vector<std::size_t> order_;
    std::string sortingKey_;
};

} // namespace triptych::cards
