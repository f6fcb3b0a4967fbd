#include "core/cards/field_input.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/mana.h"
#include "core/cards/rules_text.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

/// What a spreadsheet makes of 2/3: "3-Feb", "Feb 3", "2/3/2026" or "2026-02-03".
bool looksLikeDate(std::string_view value) {
    const std::string lower = toLower(value);
    const auto isNamed = [&](const char* month) { return lower.contains(month); };
    return std::ranges::count(lower, '/') >= 2 || (lower.size() >= 8 && std::ranges::count(lower, '-') == 2) ||
           std::ranges::count(lower, '.') == 2 ||
           std::ranges::any_of(
               std::array{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}, isNamed);
}

/// Such as "12,500", with `mark` between the thousands.
bool isGrouped(std::string_view value, char mark) {
    const auto groups = split(value.substr(value.starts_with('-') || value.starts_with('+') ? 1 : 0), mark);
    const auto isGroup = [&](const std::string_view& group) {
        const bool fits = &group == groups.data() ? group.size() <= 3 && group >= "1" : group.size() == 3;
        return fits && group.find_first_not_of("0123456789") == std::string_view::npos;
    };
    return groups.size() > 1 && std::ranges::all_of(groups, isGroup);
}

std::string normalizeNumber(const Field& field, std::string_view value) {
    if (isGrouped(value, ',')) {
        return replaceAll(std::string(value), ",", "");
    }
    if (isGrouped(value, '.')) {
        throw Error(fmt::format("{} is \"{}\", whose point may mark thousands or decimals. Write it without one",
                                field.label, value));
    }
    if (const auto whole = parseInteger(value); whole && !value.starts_with('+')) {
        return std::to_string(*whole);
    }
    if (looksLikeDate(value)) {
        throw Error(fmt::format("{} is \"{}\": a spreadsheet has turned it into a date. Format that column as text "
                                "and type it again",
                                field.label, value));
    }
    const std::string upper = toUpper(value);
    if (upper.find_first_not_of("0123456789*+-−.,XY?∞½² ") != std::string::npos) {
        throw Error(fmt::format("{} should be a number, X or *, not \"{}\"", field.label, value));
    }
    return replaceAll(upper, " ", "");
}

std::string normalizeChoice(const Field& field, std::string_view value) {
    const auto found = std::ranges::find(field.choices, columnKey(value), columnKey);
    return found == field.choices.end() ? std::string(value) : *found;
}

std::string normalizeMagicChoice(const Field& field, std::string_view value) {
    const std::string lower = toLower(value);
    if (field.key == key::kColors) {
        return parseColors(value);
    }
    if (field.key == key::kLayout) {
        // A layout that follows from the card's text tells a model nothing.
        const bool isPlain = std::ranges::contains(std::array{"normal", "saga", "class", "case", "mutate", "leveler",
                                                              "prototype", "token", "emblem", "reversible_card"},
                                                   lower);
        return isPlain ? "" : lower;
    }
    const auto isMeant = [&](const std::string& choice) {
        return lower == choice.substr(0, 1) || lower.starts_with(choice);
    };
    const auto found = std::ranges::find_if(field.choices, isMeant);
    return found == field.choices.end() ? lower : *found;
}

} // namespace

std::string normalizeField(const Schema& schema, const Field& field, std::string_view typed) {
    const std::string_view value = trim(typed);
    if (value.empty()) {
        return {};
    }
    switch (field.kind) {
    case FieldKind::ManaCost:
        return parseManaCost(value);
    case FieldKind::Number:
        return normalizeNumber(field, value);
    case FieldKind::Choice:
        return schema.usesMagicRules ? normalizeMagicChoice(field, value) : normalizeChoice(field, value);
    case FieldKind::Words: {
        std::vector<std::string> items = field.items(replaceAll(std::string(value), ",", field.separator));
        for (std::string& item : items) {
            item = normalizeChoice(field, schema.usesMagicRules ? capitalised(item) : item);
        }
        return join(items, field.separator);
    }
    default:
        return std::string(typed);
    }
}

bool isPlaceholder(std::string_view typed) {
    return std::ranges::contains(std::array{"na", "n/a", "none", "null", "-", "—", "–"}, toLower(trim(typed)));
}

} // namespace triptych::cards
