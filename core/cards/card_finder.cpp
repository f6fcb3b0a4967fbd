#include "core/cards/card_finder.h"

#include "core/io/text.h"

#include <algorithm>
#include <ranges>

namespace triptych::cards {
namespace {

std::string searchableText(const Card& card) {
    std::string text;
    for (const Face& face : card.faces) {
        for (const auto& field : face.fields) {
            text.append(field.second).push_back('\n');
        }
    }
    return toLower(text);
}

} // namespace

void CardFinder::follow(const Schema& schema, std::span<const FrozenCard> cards, const Entry* sorting) {
    const std::string sortingKey = sorting != nullptr ? sorting->key : "";
    const bool sortsAll = std::exchange(sortingKey_, sortingKey) != sortingKey || rows_.size() != cards.size();
    resize(cards);
    std::vector<std::size_t> unplaced;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        Row& row = rows_[index];
        const bool isNew = row.card != cards[index];
        if (isNew) {
            row = {cards[index], searchableText(*cards[index])};
        }
        if (isNew || sortsAll) {
            row.rank = sorting != nullptr ? rankOf(schema, *row.card, *sorting) : Rank();
            unplaced.push_back(index);
        }
    }
    std::erase_if(order_, [&](std::size_t index) { return sortsAll || std::ranges::binary_search(unplaced, index); });
    const auto place = [this](const std::size_t& index) { return std::tie(rows_[index].rank, index); };
    std::ranges::sort(unplaced, {}, place);
    const auto added = order_.insert(order_.end(), unplaced.begin(), unplaced.end());
    std::ranges::inplace_merge(order_, added, {}, place);
}

/// Cards usually come and go in one place, so the rows after it are kept as well as those before.
void CardFinder::resize(std::span<const FrozenCard> cards) {
    if (rows_.size() == cards.size()) {
        return;
    }
    const auto first = std::ranges::mismatch(rows_, cards, {}, &Row::card).in1;
    if (rows_.size() < cards.size()) {
        rows_.insert(first, cards.size() - rows_.size(), {});
    } else {
        rows_.erase(first, first + (std::ssize(rows_) - std::ssize(cards)));
    }
}

void CardFinder::examine(const Facet& facet, const Job& job) {
    for (Row& row : rows_) {
        if (!row.facets.contains(facet.title)) {
            job.progress(static_cast<double>(&row - rows_.data()) / static_cast<double>(rows_.size()));
            row.facets.emplace(facet.title, facet.valuesOf(*row.card));
        }
    }
}

void CardFinder::forgetFacets() {
    for (Row& row : rows_) {
        row.facets.clear();
    }
}

std::vector<std::size_t> CardFinder::find(std::string_view query, const Filter& filter) const {
    const std::vector<std::string> words = splitWords(toLower(query));
    // In the set's order, which is also that of memory.
    std::vector<std::uint8_t> matches(rows_.size());
    std::ranges::transform(rows_, matches.begin(), [&](const Row& row) {
        const auto passes = [&](const Filter::value_type& wanted) {
            const auto own = row.facets.find(wanted.first);
            return own == row.facets.end() ||
                   std::ranges::find_first_of(own->second, wanted.second) != own->second.end();
        };
        return std::ranges::all_of(filter, passes) &&
               std::ranges::all_of(words, [&](const std::string& word) { return row.text.contains(word); });
    });
    return {std::from_range, order_ | std::views::filter([&](std::size_t index) { return matches[index] != 0; })};
}

} // namespace triptych::cards
