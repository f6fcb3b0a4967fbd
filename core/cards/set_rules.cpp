#include "core/cards/set_rules.h"

#include <algorithm>

namespace triptych::cards {

/// Any 15 cards. The rarities are taken to be listed from the commonest, and each to be half as common as the last.
std::vector<BoosterSlot> SetRules::boosterSlots(const Schema& schema) const {
    constexpr int kMostSteps = 4;
    BoosterSlot slot{.name = "Cards", .count = 15};
    if (const Field* rarity = schema.find(key::kRarity)) {
        int steps = std::min(static_cast<int>(rarity->choices.size()) - 1, kMostSteps);
        for (const std::string& choice : rarity->choices) {
            slot.weights[choice] = 1 << std::max(steps--, 0);
        }
    }
    return {slot};
}

} // namespace triptych::cards
