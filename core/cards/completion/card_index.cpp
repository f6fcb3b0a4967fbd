#include "core/cards/completion/card_index.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <set>

namespace triptych::cards {

CardIndex::CardIndex(CardSet database) : schema_(database.schema) {
    std::set<std::string> names;
    for (Card& card : database.cards) {
        for (Face& face : card.faces) {
            if (names.insert(face[key::kName]).second) { // Not the reprints.
                gists_.push_back(gistOf(*schema_->rules, face));
                faces_.push_back(std::move(face));
            }
        }
    }
}

std::vector<CardIndex::Neighbor> CardIndex::nearest(const Face& face, std::size_t count) const {
    const Gist gist = gistOf(*schema_->rules, face);
    std::vector<std::pair<std::string, std::string>> compared;
    for (const Field& field : schema_->fields) {
        if (field.isModelled() && field.key != key::kName && field.key != key::kText && !face[field.key].empty()) {
            compared.emplace_back(field.key, face[field.key]);
        }
    }
    std::vector<std::pair<double, std::size_t>> ranked;
    ranked.reserve(faces_.size());
    for (std::size_t index = 0; index < faces_.size(); ++index) {
        const auto equal = std::ranges::count_if(
            compared, [&](const auto& field) { return faces_[index][field.first] == field.second; });
        const double ofFields =
            compared.empty() ? 1 : static_cast<double>(equal) / static_cast<double>(compared.size());
        ranked.emplace_back(0.8 * similarity(gist, gists_[index]) + 0.2 * ofFields, index);
    }
    count = std::min(count, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count), std::greater());
    return mapped(std::span(ranked).first(count),
                  [this](auto near) { return Neighbor{faces_[near.second], near.first}; });
}

} // namespace triptych::cards
