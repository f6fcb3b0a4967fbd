#include "core/cards/numbering.h"

#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

void numberCards(const Schema& schema, std::vector<Card>& cards) {
    auto order = mapped(cards, [&](Card& card) {
        return std::tuple(schema.rules->shelfOf(schema, card.front()), card.name().empty(), toLower(card.name()),
                          &card);
    });
    std::ranges::sort(order);
    int counted = 0;
    int others = 0;
    for (const auto& [shelf, isUnnamed, name, card] : order) {
        const std::string number =
            schema.rules->countsInSet(card->front()) ? std::to_string(++counted) : "T" + std::to_string(++others);
        for (Face& face : card->faces) {
            face.fields[key::kNumber] = number;
        }
    }
}

Card numbered(Card card, std::size_t index) {
    const std::string own = card.front()[key::kNumber];
    for (Face& face : card.faces) {
        if (face[key::kNumber].empty()) {
            face.fields[key::kNumber] = own.empty() ? std::to_string(index + 1) : own;
        }
    }
    return card;
}

} // namespace triptych::cards
