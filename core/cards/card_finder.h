#pragma once

#include "core/cards/editing.h"

#include <memory>
#include <span>

namespace triptych::cards {

/// A card that never changes, so that its address tells whether it has been seen before.
using FrozenCard = std::shared_ptr<const Card>;

/// Searches and sorts a set as fast as one types: it reads a card again only when that card has changed.
class CardFinder {
public:
    /// Takes the set as it is now. Without `sorting`, cards stay in its order. Costs sort by amount, rarities by rank,
    /// and the rest by their letters.
    void follow(const Schema& schema, std::span<const FrozenCard> cards, const Entry* sorting);

    /// The indices of the cards that hold every word of the query in some field, whatever its letter case.
    std::vector<std::size_t> find(std::string_view query) const;

private:
    struct Row {
        FrozenCard card;
        std::string text;
        std::pair<std::ptrdiff_t, std::string> rank;
    };

    void resize(std::span<const FrozenCard> cards);

    std::vector<Row> rows_;
    std::vector<std::size_t> order_;
    std::string sortingKey_;
};

} // namespace triptych::cards
