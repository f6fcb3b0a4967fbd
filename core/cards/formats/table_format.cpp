#include "core/cards/formats/table_format.h"

#include "core/cards/emphasis.h"
#include "core/cards/field_input.h"
#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include "core/io/files.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/io/xlsx.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace triptych::cards {
namespace {

/// "b" and later mark a row as another face of the card above.
constexpr std::string_view kSideColumn = "face";

constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kEntities{{{"&quot;", "\""},
                                                                                   {"&#34;", "\""},
                                                                                   {"&#39;", "'"},
                                                                                   {"&#039;", "'"},
                                                                                   {"&#x27;", "'"},
                                                                                   {"&apos;", "'"},
                                                                                   {"&lt;", "<"},
                                                                                   {"&gt;", ">"},
                                                                                   {"&mdash;", "—"},
                                                                                   {"&nbsp;", " "},
                                                                                   {"&amp;", "&"}}};

std::string readCell(std::string cell, const TableMapping& mapping) {
    for (const auto& [entity, character] : std::span(kEntities).first(mapping.decodesEntities ? kEntities.size() : 0)) {
        cell = replaceAll(std::move(cell), entity, character);
    }
    return toLower(cell) == kNoneMark ? "" : cell;
}

/// An extra column keeps its name, unless that is missing or would be taken for a field.
std::string extraName(const Schema& schema, const Table& table, std::size_t column) {
    const std::string name = column < table.header.size() ? table.header[column] : "";
    const bool isUsable =
        !name.empty() && keyForColumn(schema, name).empty() &&
        std::ranges::find(table.header, name) - table.header.begin() == static_cast<std::ptrdiff_t>(column);
    return isUsable ? name : std::string(trim(fmt::format("{} [column {}]", name, column + 1)));
}

void warnAboutTable(const Table& table, const TableMapping& mapping, Import& into) {
    for (std::size_t column = 0; column < table.header.size(); ++column) {
        const std::string key = keyForColumn(*into.set.schema, table.header[column]);
        const auto rival = std::ranges::find(mapping.keys, key);
        if (!key.empty() && mapping.keys[column].empty() && rival != mapping.keys.end()) {
            into.warnings.push_back(describe(
                {table.file},
                fmt::format(
                    R"(the columns "{}" and "{}" both look like {}. The first is used, and the other is kept as an extra)",
                    table.header[rival - mapping.keys.begin()], table.header[column], key)));
        }
    }
    if (!mapping.decodesEntities && hasEntities(table)) {
        into.warnings.push_back(describe({table.file},
                                         "some cells hold HTML entities such as &quot;, which are kept "
                                         "as written. To convert them, tick Decode when importing in the window"));
    }
}

std::vector<std::string> columnsOf(const CardSet& set) {
    const Schema& schema = *set.schema;
    std::vector<std::string> columns = schema.rules->traits().leadingColumns;
    std::set<std::string> used;
    for (const Card& card : set.cards) {
        for (const Face& face : card.faces) {
            used.insert_range(std::views::keys(face.fields));
        }
    }
    std::erase_if(used, [&](const std::string& key) {
        const bool isInTypeLine = std::ranges::contains(schema.rules->traits().typeLineKeys, key);
        return isInTypeLine || std::ranges::contains(columns, key);
    });
    for (const Field& field : schema.fields) {
        if (used.erase(field.key) > 0) {
            columns.push_back(field.key);
        }
    }
    columns.append_range(used);
    return columns;
}

std::string writeCell(const Schema& schema, const Face& face, const std::string& column) {
    const Field* field = schema.find(column);
    if (field == nullptr && std::ranges::contains(schema.rules->traits().leadingColumns, column)) {
        return schema.rules->typedTypeLine(face);
    }
    const std::string& value = face[column];
    if (value.empty() && face.has(column) && field != nullptr && field->isModelled() && !field->isHidden &&
        field->belongsOn(face)) {
        return kNoneMark;
    }
    return column == key::kText ? markedTextOf(face) : value;
}

} // namespace

bool isSpreadsheet(const std::filesystem::path& file) {
    return std::ranges::contains(std::array{".csv", ".tsv", ".xlsx"}, suffixOf(file));
}

Table readSpreadsheet(const std::filesystem::path& file) {
    // Cards are counted as they are made. A second face has a row too, so only twice as many rows are surely too many.
    const TableShape shape{{"name", "cardname", "cost", "manacost", "castingcost", "type", "typeline", "text",
                            "rulestext", "effect", "rarity", "color", "colors", "colour", "colours", "power",
                            "toughness", "pt"},
                           2 * limits::kCards + 100,
                           "holds more than the limit of 200,000 cards"};
    return suffixOf(file) == ".xlsx" ? readXlsx(file, shape) : readTable(file, shape);
}

TableMapping guessMapping(const Schema& schema, const Table& table) {
    TableMapping mapping;
    for (const std::string& name : table.header) {
        const std::string key = keyForColumn(schema, name);
        mapping.keys.push_back(std::ranges::contains(mapping.keys, key) ? "" : key);
    }
    return mapping;
}

bool hasEntities(const Table& table) {
    return std::ranges::any_of(table.rows, [](const Table::Row& row) {
        return std::ranges::any_of(row.cells, [](const std::string& cell) {
            return cell.contains('&') &&
                   std::ranges::any_of(kEntities, [&](const auto& entity) { return cell.contains(entity.first); });
        });
    });
}

void importTable(const Table& table, const TableMapping& mapping, Import& into) {
    if (std::ranges::all_of(mapping.keys, &std::string::empty)) {
        throw Error({table.file},
                    fmt::format("no column is named like a field of {}, such as name or text. The header reads: {}",
                                into.set.schema->title, join(table.header, ", ")));
    }
    warnAboutTable(table, mapping, into);
    const auto sideColumn = table.findColumn({kSideColumn});
    const auto sideOf = [&](const Table::Row& row) {
        const std::string side = sideColumn ? row.cells[*sideColumn] : "";
        return side.size() == 1 && side >= "a" && side <= "z" ? side : "";
    };
    requireRoomForCards(std::ranges::count_if(table.rows, [&](const auto& row) { return sideOf(row) <= "a"; }),
                        table.file);
    std::vector<Record> records;
    for (const Table::Row& row : table.rows) {
        into.job.throwIfCancelled();
        Record& record = records.emplace_back();
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const bool isMapped = column < mapping.keys.size() && !mapping.keys[column].empty();
            if (!trim(row.cells[column]).empty() && (column != sideColumn || sideOf(row).empty())) {
                record.emplace_back(isMapped ? mapping.keys[column] : extraName(*into.set.schema, table, column),
                                    readCell(row.cells[column], mapping));
            }
        }
        std::erase_if(record, [](const auto& cell) { return cell.first == key::kName && isPlaceholder(cell.second); });
    }
    const GameRules& rules = *into.set.schema->rules;
    const std::string warning = rules.prepareRows(records);
    for (const auto& [row, record] : std::views::zip(table.rows, records)) {
        const Place place{table.file, row.line};
        const bool continuesCard = sideOf(row) > "a" && !into.set.cards.empty();
        rules.settleRow(continuesCard ? into.addFace(into.set.cards.size() - 1, record, place)
                                      : into.addCard(record, place));
    }
    if (!warning.empty()) {
        into.warnings.push_back(describe({table.file}, warning));
    }
}

std::string formatTable(const CardSet& set, char separator) {
    const std::vector<std::string> columns = columnsOf(set);
    // A card with nothing in it needs a mark too, or its row would be taken for a gap.
    const bool marksSides = std::ranges::any_of(
        set.cards, [](const Card& card) { return card.faces.size() > 1 || card.front().fields.empty(); });
    std::vector<std::string> header = columns;
    if (marksSides) {
        header.emplace_back(kSideColumn);
    }
    std::string text = "\ufeff" + formatRow(header, separator); // Without the mark, Excel guesses another encoding.
    for (const Card& card : set.cards) {
        char side = 'a';
        for (const Face& face : card.faces) {
            auto cells =
                mapped(columns, [&](const std::string& column) { return writeCell(*set.schema, face, column); });
            cells.resize(header.size(), std::string(1, side++));
            text += formatRow(cells, separator);
        }
    }
    return text;
}

} // namespace triptych::cards
