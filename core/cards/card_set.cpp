#include "core/cards/card_set.h"

#include <fmt/format.h>

namespace triptych::cards {

std::string nameOfSide(const CardSet& set, std::size_t card, std::size_t side) {
    const Card& named = set.cards.at(card);
    const std::string name = sharesOneSide(named) ? named.name() : named.faces.at(side)[key::kName];
    return name.empty() ? fmt::format("Unnamed {}{}", card + 1, side > 0 ? " back" : "") : name;
}

} // namespace triptych::cards
