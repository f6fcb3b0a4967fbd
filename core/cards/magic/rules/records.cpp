#include "core/cards/field_input.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/record.h"
#include "core/common/mapped.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

void setPowerToughness(Face& face, const Schema& schema, const std::string& value) {
    const auto parts = split(value, '/');
    if (parts.size() != 2 && !value.empty()) {
        face.fields[key::kPower] = value;
        normalizeField(schema, *schema.find(key::kPower), value); // Names the cause if it is a date.
        throw Error(fmt::format(R"(power and toughness should be like 2/3, not "{}". If a spreadsheet made a date of )"
                                "it, format that column as text and type it again",
                                value));
    }
    face.fields[key::kPower] = parts.front(); // Kept as written, should they be refused.
    face.fields[key::kToughness] = parts.back();
    for (const std::string& key : {key::kPower, key::kToughness}) {
        face.fields[key] = normalizeField(schema, *schema.find(key), face[key]);
    }
}

/// Separate columns for supertypes and subtypes have the last word over a type line.
void mergeTypeLine(Face& face, const std::string& line) {
    Face typed;
    setTypeLine(typed, line);
    for (const auto& [key, value] : typed.fields) {
        if (key == key::kTypes || !face.has(key) || (face[key].empty() && !value.empty())) {
            face.fields[key] = value;
        }
    }
}

/// The pieces of a value that is for several faces. Texts are parted by a line "---" or "//".
std::vector<std::string> partsOf(const std::string& key, const std::string& value) {
    const bool isText = key == key::kText;
    const bool isParted =
        std::ranges::contains(std::array{key::kName, key::kManaCost, key::kTypeLine, key::kPowerToughness}, key);
    std::string marked = isParted ? replaceAll(value, "//", "\f") : "\n" + value + "\n";
    for (const char* separator : {"\n---\n", "\n//\n", " // "}) {
        marked = isText ? replaceAll(marked, separator, "\f") : marked;
    }
    return mapped(split(marked, '\f'), [](std::string_view part) { return std::string(trim(part)); });
}

} // namespace

std::vector<Record> MagicRules::splitRecord(const Schema& schema, const Record& record) const {
    if (std::ranges::none_of(record, [](const auto& entry) { return entry.second.contains("//"); })) {
        return {record};
    }
    std::map<std::string, std::vector<std::string>> pieces;
    for (const auto& [name, value] : record) {
        const std::string key = keyForColumn(schema, name);
        pieces.emplace(key, partsOf(key, value));
    }
    const bool isParted = pieces[key::kName].size() > 1 && pieces[key::kText].size() > 1;
    const std::size_t count = std::max(
        {pieces[key::kManaCost].size(), pieces[key::kTypeLine].size(), isParted ? pieces[key::kName].size() : 0});
    if (count < 2) {
        return {record};
    }
    std::vector<Record> parts(count);
    for (const auto& [name, value] : record) {
        const std::string key = keyForColumn(schema, name);
        std::vector<std::string> values = partsOf(key, value);
        // What the halves have alike is stated once.
        const bool isShared =
            key == key::kTypeLine || (key == key::kManaCost && std::ranges::contains(pieces[key::kLayout], "split"));
        if (values.size() == 1 && isShared) {
            values.assign(count, std::string(values.front()));
        }
        for (; values.size() > count; values.pop_back()) {
            values[values.size() - 2] += (key == key::kText ? "\n---\n" : " // ") + values.back();
        }
        for (std::size_t index = 0; index < values.size(); ++index) {
            parts[index].emplace_back(name, values[index]);
        }
    }
    return parts;
}

void MagicRules::readColumn(const Schema& schema, const std::string& key, const std::string& value, Face& face) const {
    if (key == key::kTypeLine) {
        face.fields[key] = value; // Until settle(), when the other columns are known.
    } else {
        setPowerToughness(face, schema, value);
    }
}

void MagicRules::settle(Card& card) const {
    Face& face = card.faces.back();
    std::string typeLine = face[key::kTypeLine];
    face.fields.erase(key::kTypeLine);
    // A "Types" column may hold a whole type line too.
    if (typeLine.empty() && hasOwnType(face)) {
        typeLine = face[key::kTypes];
        face.fields.erase(key::kTypes);
    }
    mergeTypeLine(face, typeLine);
    settleLayout(card);
}

/// A skeleton's "Gold" rows get the ten pairs of colours in turn, as a set's gold cards usually do.
std::string MagicRules::prepareRows(std::span<Record> rows) const {
    constexpr std::array kNames{"gold",         "golden",       "m", "multi", "multicolor", "multicolour",
                                "multicolored", "multicoloured"};
    constexpr std::array kPairs{"WU", "UB", "BR", "RG", "GW", "WB", "UR", "BG", "RW", "GU"};
    const auto settlesColors = [](const auto& cell) {
        return (cell.first == key::kManaCost && !isPlaceholder(cell.second)) ||
               ((cell.first == key::kTypeLine || cell.first == key::kTypes) && toLower(cell.second).contains("land"));
    };
    std::size_t paired = 0;
    for (Record& row : rows) {
        const auto colors = std::ranges::find(row, key::kColors, &Record::value_type::first);
        if (colors == row.end() || !std::ranges::contains(kNames, columnKey(colors->second))) {
            continue;
        }
        if (std::ranges::any_of(row, settlesColors)) {
            row.erase(colors);
        } else {
            colors->second = kPairs[paired++ % kPairs.size()];
        }
    }
    return paired == 0 ? ""
                       : "gold cards without a cost were given pairs of colours in turn. To choose their colours, "
                         "write letters such as WU";
}

/// Spreadsheets keep a creature's loyalty from when its row was something else, and often put a planeswalker's where
/// its toughness would be.
void MagicRules::settleRow(Face& face) const {
    const auto move = [&](const std::string& from, const std::string& to) {
        face.fields[to] = face[from];
        face.fields.erase(from);
    };
    if (!face.hasWord(key::kTypes, "Planeswalker")) {
        if (face.hasWord(key::kTypes, "Creature") && !face[key::kLoyalty].empty()) {
            move(key::kLoyalty, "unused loyalty");
        }
    } else if (!face.has(key::kLoyalty) && face[key::kPower].empty() && !face[key::kToughness].empty()) {
        move(key::kToughness, key::kLoyalty);
    }
}

} // namespace triptych::cards
