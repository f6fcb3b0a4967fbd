#include "core/cards/columns.h"

#include "core/cards/field_input.h"
#include "core/cards/set_survey.h"
#include "core/io/text.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace triptych::cards {

std::vector<Entry> summaryEntries(const Schema& schema) {
    std::vector<Entry> entries = entriesOf(schema);
    const Field* cost = schema.costField();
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

void addExtraColumns(const Schema& schema, const Card& card, std::set<std::string>& names) {
    for (const std::string& key : card.front().fields | std::views::keys) {
        if (schema.find(key) == nullptr) {
            names.insert(key);
        }
    }
}

std::vector<Entry> allEntries(const Schema& schema, const std::set<std::string>& extraColumns) {
    std::vector<Entry> entries = entriesOf(schema);
    for (const std::string& name : extraColumns) {
        entries.push_back({name, name});
    }
    // Extra columns come early, because the form does not show them.
    const std::vector<Entry> summary = summaryEntries(schema);
    std::ranges::stable_sort(entries, {}, [&](const Entry& entry) {
        const Field* field = schema.find(entry.key);
        if (std::ranges::contains(summary, entry.key, &Entry::key)) {
            return 0;
        }
        return field == nullptr ? 1 : (field->isModelled() && field->followsFrom.empty() ? 2 : 3);
    });
    return entries;
}

std::string summaryOf(const Schema& schema, const Card& card, const Entry& entry) {
    if (entry.kind == FieldKind::Name) {
        return card.name();
    }
    if (!entry.parts.empty()) {
        return schema.rules->typedTypeLine(card.front());
    }
    const std::string value = typedValue(schema, card.front(), entry);
    if (value == kNoneMark) {
        return "";
    }
    if (entry.kind == FieldKind::ManaCost && !value.contains('/')) {
        return replaceAll(replaceAll(value, "{", ""), "}", "");
    }
    return replaceAll(value, "\n", " ¶ ");
}

Rank rankOf(const Schema& schema, const Card& card, const Entry& entry) {
    constexpr double kWords = std::numeric_limits<double>::max();
    constexpr double kBlank = std::numeric_limits<double>::infinity();
    const std::string text = toLower(summaryOf(schema, card, entry));
    if (const Field* cost = schema.costField(); cost != nullptr && cost->key == entry.key) {
        return {costOf(schema, card.front()).value_or(-1), text};
    }
    if (entry.key == key::kRarity) {
        return {std::ranges::find(entry.choices, card.front()[entry.key]) - entry.choices.begin(), text};
    }
    return {text.empty() ? kBlank : parseNumber(text).value_or(kWords), text};
}

} // namespace triptych::cards
