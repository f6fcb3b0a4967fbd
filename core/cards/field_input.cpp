#include "core/cards/field_input.h"

#include "core/cards/game_rules.h"
#include "core/cards/mana_cost.h"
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
        return schema.rules->spell(field, value);
    case FieldKind::Words: {
        std::vector<std::string> items = field.items(replaceAll(std::string(value), ",", field.separator));
        for (std::string& item : items) {
            item = schema.rules->spell(field, item);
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
