#include "core/cards/set_survey.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr int kLastStep = 7;

const Field* costField(const Schema& schema) {
    return schema.usesMagicRules ? schema.find(key::kManaCost) : schema.findByAnyName("cost");
}

std::optional<int> costOf(const Schema& schema, const Face& face) {
    const Field* field = costField(schema);
    if (field != nullptr && field->kind == FieldKind::ManaCost && !face[field->key].empty()) {
        return manaValueOf(face[field->key]);
    }
    if (schema.usesMagicRules) {
        return face.has(key::kManaCost) ? std::nullopt : parseInteger(face[key::kManaValue]);
    }
    return field == nullptr ? std::nullopt : parseInteger(face[field->key]);
}

void count(Tally& tally, const std::string& value) {
    const auto found = std::ranges::find(tally.counts, value, [](const auto& entry) { return entry.first; });
    ++(found == tally.counts.end() ? tally.counts.emplace_back(value, 0) : *found).second;
}

Tally tallyCosts(const Schema& schema, std::span<const Face* const> faces) {
    Tally tally{.key = "curve", .title = schema.usesMagicRules ? "Mana curve" : "Cost curve"};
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

Tally tallyColors(std::span<const Face* const> faces) {
    Tally tally{key::kColors, "Colours", {{"W", 0}, {"U", 0}, {"B", 0}, {"R", 0}, {"G", 0}, {"Multi", 0}, {"None", 0}}};
    for (const Face* face : faces) {
        const std::string colors = printedColors(*face);
        if (face->has(key::kManaCost) || face->has(key::kColors)) {
            count(tally, colors.empty() ? "None" : (colors.size() > 1 ? "Multi" : colors));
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
            count(tally, item);
        }
    }
    std::erase_if(tally.counts, [](const auto& entry) { return entry.first.empty() || entry.second == 0; });
    return tally;
}

} // namespace

std::vector<Tally> tallySet(const CardSet& set) {
    const Schema& schema = *set.schema;
    std::vector<const Face*> faces;
    for (const Card& card : set.cards) {
        if (!card.front().hasWord(key::kSupertypes, "Token") && !card.front().hasWord(key::kTypes, "Emblem")) {
            faces.push_back(&card.front());
        }
    }
    std::vector<Tally> tallies;
    if (costField(schema) != nullptr) {
        tallies.push_back(tallyCosts(schema, faces));
    }
    if (schema.usesMagicRules) {
        tallies.push_back(tallyColors(faces));
    }
    for (const Field& field : schema.fields) {
        if (!field.choices.empty() && !field.isOptional) {
            tallies.push_back(tallyField(field, faces));
        }
    }
    return tallies;
}

std::vector<Entry> summaryEntries(const Schema& schema) {
    std::vector<Entry> entries = entriesOf(schema);
    const Field* cost = costField(schema);
    const auto kind = std::ranges::find_if(
        entries, [](const Entry& entry) { return !entry.choices.empty() && entry.key != key::kRarity; });
    const std::string kindKey = kind == entries.end() ? "" : kind->key;
    std::erase_if(entries, [&](const Entry& entry) {
        return entry.key != key::kName && entry.key != key::kRarity && entry.key != kindKey &&
               (cost == nullptr || entry.key != cost->key);
    });
    std::ranges::stable_partition(entries, [](const Entry& entry) { return entry.key != key::kRarity; });
    return entries;
}

std::string summaryOf(const Schema& schema, const Card& card, const Entry& entry) {
    const std::string& value = card.front()[entry.key];
    if (entry.kind == FieldKind::Name) {
        return card.name();
    }
    if (entry.kind == FieldKind::ManaCost) {
        return value.contains('/') ? value : replaceAll(replaceAll(value, "{", ""), "}", "");
    }
    return schema.find(entry.key) == nullptr ? card.front()[key::kTypes] : value;
}

std::pair<std::ptrdiff_t, std::string> rankOf(const Schema& schema, const Card& card, const Entry& entry) {
    std::ptrdiff_t amount = 0;
    if (const Field* cost = costField(schema); cost != nullptr && cost->key == entry.key) {
        amount = costOf(schema, card.front()).value_or(-1);
    } else if (entry.key == key::kRarity) {
        amount = std::ranges::find(entry.choices, card.front()[entry.key]) - entry.choices.begin();
    }
    return {amount, toLower(summaryOf(schema, card, entry))};
}

} // namespace triptych::cards
