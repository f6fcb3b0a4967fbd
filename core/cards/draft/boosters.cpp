#include "core/cards/draft/boosters.h"

#include "core/cards/game_rules.h"
#include "core/cards/rules_text.h"
#include "core/cards/set_rules.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

bool isBlank(const Face& face) {
    return (face[key::kName].empty() || isMereMark(face[key::kName])) && face[key::kText].empty();
}

Error tooSmall(int size, int packed, int blank, int others) {
    std::vector<std::string> leftOut;
    if (blank > 0) {
        leftOut.push_back(fmt::format("{} with neither name nor text", blank));
    }
    if (others > 0) {
        leftOut.push_back(fmt::format("{} of a kind that no booster holds, such as tokens", others));
    }
    return Error(fmt::format("the set is too small to fill a booster, which holds {} different cards: it has {}{}",
                             size, packed, leftOut.empty() ? "" : ", besides " + join(leftOut, " and ")));
}

} // namespace

Boosters::Boosters(const CardSet& set, const Settings& settings) {
    const SetRules& rules = set.schema->rules->setRules();
    const std::vector<BoosterSlot> usual = rules.boosterSlots(*set.schema);
    slots_ = mapped(usual, [](const BoosterSlot& slot) { return Slot{slot.name, slot.count}; });
    if (settings.size > 0) {
        resize(settings.size);
    }
    const int commonest = std::ranges::fold_left(
        usual.front().weights, 1, [](int most, const auto& weighted) { return std::max(most, weighted.second); });
    int blank = 0;
    int others = 0;
    for (std::size_t index = 0; index < set.cards.size(); ++index) {
        const Face& face = set.cards[index].front();
        if (!rules.goesInBoosters(face)) {
            ++others;
        } else if (isBlank(face) && !settings.takesBlanks) {
            ++blank;
        } else {
            const std::string& rarity = face[key::kRarity];
            const auto named =
                std::ranges::find_if(usual, [&](const auto& one) { return one.weights.contains(rarity); });
            Slot& slot = slots_[named == usual.end() ? 0 : named - usual.begin()];
            slot.cards.push_back(index);
            slot.weights.push_back(named == usual.end() ? commonest : named->weights.at(rarity));
        }
    }
    if (const int packed = static_cast<int>(set.cards.size()) - blank - others; packed < size()) {
        throw tooSmall(size(), packed, blank, others);
    }
    borrowWhereShort();
    std::erase_if(slots_, [](const Slot& slot) { return slot.count == 0; });
}

/// The commonest slot gives or takes the difference, and the next when that is used up.
void Boosters::resize(int size) {
    for (Slot& slot : slots_) {
        slot.count = std::max(slot.count + size - this->size(), 0);
    }
}

void Boosters::borrowWhereShort() {
    int owed = 0;
    std::vector<std::string> lacking;
    for (Slot& slot : slots_) {
        if (const int cards = static_cast<int>(slot.cards.size()); cards < slot.count) {
            owed += std::exchange(slot.count, cards) - cards;
            lacking.push_back(toLower(slot.name));
        }
    }
    // A slot that needs all of its cards would show them in every booster, so the one with most to spare lends.
    for (; owed > 0; --owed) {
        ++std::ranges::max_element(slots_, {}, [](const Slot& slot) {
              return std::ssize(slot.cards) - slot.count;
          })->count;
    }
    if (!lacking.empty()) {
        const auto counts =
            mapped(slots_, [](const Slot& slot) { return fmt::format("{} {}", slot.count, toLower(slot.name)); });
        note_ = fmt::format("The set has too few {} cards for the usual booster, so each holds {}.",
                            join(lacking, " and "), join(counts, ", "));
    }
}

int Boosters::size() const {
    return std::ranges::fold_left(slots_, 0, [](int sum, const Slot& slot) { return sum + slot.count; });
}

Pile Boosters::open(Random& random) const {
    Pile booster;
    for (const Slot& slot : std::views::reverse(slots_)) {
        std::vector<double> weights = slot.weights;
        for (int drawn = 0; drawn < slot.count; ++drawn) {
            const std::size_t at = random.weighted(weights);
            weights[at] = 0;
            booster.push_back(slot.cards[at]);
        }
    }
    return booster;
}

std::map<std::size_t, double> Boosters::chances() const {
    std::map<std::size_t, double> chances;
    for (const Slot& slot : slots_) {
        const double total = std::ranges::fold_left(slot.weights, 0.0, std::plus());
        for (std::size_t at = 0; at < slot.cards.size(); ++at) {
            chances[slot.cards[at]] = slot.count * slot.weights[at] / total;
        }
    }
    return chances;
}

} // namespace triptych::cards
