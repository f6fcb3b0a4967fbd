#include "core/cards/schema_inference.h"

#include "core/cards/field_input.h"
#include "core/io/json.h"
#include "core/io/text.h"

#include <algorithm>
#include <set>

namespace triptych::cards {
namespace {

struct Column {
    std::size_t index = 0;
    std::string name;
    std::set<std::string> values;
    std::size_t filled = 0;
    std::size_t letters = 0;

    bool isNumeric() const {
        return std::ranges::all_of(
            values, [](const std::string& value) { return parseNumber(value) || value == "X" || value == "*"; });
    }
    /// Identifiers and free text hardly ever repeat.
    bool repeats() const { return filled > 0 && values.size() * 3 <= filled; }
};

bool isBlank(const std::string& cell) {
    return cell.empty() || isPlaceholder(cell);
}

Column summarize(const Table& table, std::size_t index) {
    Column column{index, table.header[index]};
    for (const Table::Row& row : table.rows) {
        if (!isBlank(row.cells[index])) {
            column.values.insert(row.cells[index]);
            column.letters += row.cells[index].size();
            ++column.filled;
        }
    }
    return column;
}

/// If a choice, such as the card's type, decides whether a column is filled, the values for which it is.
Json findCondition(const Table& table, const Column& column, const std::vector<Column>& choices) {
    for (const Column& choice : choices) {
        std::set<std::string> with;
        std::set<std::string> without;
        for (const Table::Row& row : table.rows) {
            (isBlank(row.cells[column.index]) ? without : with).insert(row.cells[choice.index]);
        }
        if (std::ranges::none_of(with, [&](const std::string& value) { return without.contains(value); })) {
            return {{choice.name, with}};
        }
    }
    return nullptr;
}

} // namespace

std::string inferSchema(const Table& table, const std::string& id) {
    std::vector<Column> columns;
    for (std::size_t index = 0; index < table.header.size(); ++index) {
        if (!table.header[index].empty() && table.findColumn({table.header[index]}) == index) {
            columns.push_back(summarize(table, index));
        }
    }
    if (columns.size() < 2) {
        throw Error({table.file}, "a game needs at least a column of names and a column of rules text");
    }
    const auto take = [&](std::size_t index) {
        const auto found = std::ranges::find(columns, index, &Column::index);
        const std::string name = found->name;
        columns.erase(found);
        return name;
    };
    const std::string name =
        take(table.findColumn({"name", "title", "card name", "card"}).value_or(columns.front().index));
    const auto namedText = table.findColumn({"text", "rules text", "rules", "effect", "ability"});
    const bool isTextLeft = namedText && std::ranges::contains(columns, *namedText, &Column::index);
    const std::string text = take(isTextLeft ? *namedText : std::ranges::max(columns, {}, &Column::letters).index);

    // A model settles what kind of card it is first, then writes its text, and then fits the numbers to it.
    std::vector<Column> choices;
    std::ranges::copy_if(columns, std::back_inserter(choices),
                         [](const Column& column) { return column.repeats() && !column.isNumeric(); });
    Json fields = Json::array();
    for (const Column& column : choices) {
        fields.push_back({{"key", column.name},
                          {"kind", "choice"},
                          {"choices", column.values},
                          {"optional", column.filled < table.rows.size()}});
    }
    fields.push_back({{"key", "text"}, {"label", text}, {"kind", "text"}, {"optional", true}});
    for (const Column& column : columns) {
        if (column.repeats() && column.isNumeric()) {
            Json field{{"key", column.name}, {"kind", "number"}};
            if (column.filled < table.rows.size()) {
                const Json condition = findCondition(table, column, choices);
                field.update(condition.is_null() ? Json{{"optional", true}} : Json{{"appliesTo", condition}});
            }
            fields.push_back(std::move(field));
        }
    }
    fields.push_back({{"key", "name"}, {"label", name}, {"kind", "name"}});
    return dumpJson({{"format", "triptych-card-game"}, {"version", 1}, {"id", id}, {"title", id}, {"fields", fields}},
                    2) +
           '\n';
}

} // namespace triptych::cards
