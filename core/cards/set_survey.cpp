#include "core/cards/set_survey.h"

#include "core/cards/mana_cost.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr int kLastStep = 7;

Tally tallyCosts(const Schema& schema, std::span<const Face* const> faces) {
    Tally tally{.key = "curve", .title = schema.costField()->kind == FieldKind::ManaCost ? "Mana curve" : "Cost curve"};
    for (int step = 0; step <= kLastStep; ++step) {
        tally.counts.emplace_back(fmt::format("{}{}", step, step == kLastStep ? "+" : ""), 0);
    }
    for (const Face* face : faces) {
        if (const auto cost = costOf(schema, *face)) {
            ++tally.counts[std::clamp(*cost, 0, kLastStep)].second;
        }
    }
    return tally;
}

Tally tallyField(const Field& field, std::span<const Face* const> faces) {
    Tally tally{field.key, field.label};
    for (const std::string& choice : field.choices) {
        tally.counts.emplace_back(choice, 0);
    }
    for (const Face* face : faces) {
        const std::string& value = (*face)[field.key];
        for (const std::string& item : field.kind == FieldKind::Words ? field.items(value) : std::vector{value}) {
            tally.count(item);
        }
    }
    std::erase_if(tally.counts, [](const auto& entry) { return entry.first.empty() || entry.second == 0; });
    return tally;
}

} // namespace

void Tally::count(const std::string& value) {
    const auto found = std::ranges::find(counts, value, [](const auto& entry) { return entry.first; });
    ++(found == counts.end() ? counts.emplace_back(value, 0) : *found).second;
}

std::vector<Tally> tallySet(const CardSet& set) {
    const Schema& schema = *set.schema;
    std::vector<const Face*> faces;
    for (const Card& card : set.cards) {
        if (schema.rules->countsInSet(card.front())) {
            faces.push_back(&card.front());
        }
    }
    std::vector<Tally> tallies;
    if (schema.costField() != nullptr) {
        tallies.push_back(tallyCosts(schema, faces));
    }
    schema.rules->addTallies(faces, tallies);
    for (const Field& field : schema.fields) {
        if (!field.choices.empty() && !field.isOptional) {
            tallies.push_back(tallyField(field, faces));
        }
    }
    return tallies;
}

std::optional<int> costOf(const Schema& schema, const Face& face) {
    const Field& cost = *schema.costField();
    if (cost.kind == FieldKind::ManaCost && face.has(cost.key)) {
        return face[cost.key].empty() ? std::nullopt : std::optional(manaValueOf(face[cost.key]));
    }
    return parseInteger(face[schema.amountField()->key]);
}

} // namespace triptych::cards
