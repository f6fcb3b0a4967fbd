#pragma once

#include <triptych/error.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace triptych {

/// A spreadsheet's cells under its header. Every row has at least as many cells as the header.
struct Table {
    struct Row {
        int line = 0;
        std::vector<std::string> cells;
    };

    std::filesystem::path file;
    std::vector<std::string> header;
    std::vector<Row> rows;

    /// The column with the first of these names that is present. Names compare by columnKey().
    std::optional<std::size_t> findColumn(std::initializer_list<std::string_view> names) const;
    /// Throws Error, listing the columns that there are.
    std::size_t requireColumn(std::initializer_list<std::string_view> names) const;
    /// Throws Error with the row's line, the column's name and the value.
    double number(const Row& row, std::size_t column) const;
};

/// A column's name without case, spaces or punctuation: "Mana Cost" and "mana_cost" are one column.
std::string columnKey(std::string_view name);

/// What a reader expects of its tables.
struct TableShape {
    /// Names, as columnKey() gives them, by which a header is told from a title.
    std::vector<std::string_view> usualColumns;
    std::size_t mostRows = 2'000'000;
    const char* tooManyRows = "has more than the limit of 2,000,000 rows";
};

/// Gathers a sheet's rows, and refuses one beyond the limits before it fills the memory.
class TableBuilder {
public:
    TableBuilder(std::filesystem::path file, TableShape shape) : file_(std::move(file)), shape_(std::move(shape)) {}

    /// Passes over an empty row.
    void add(Table::Row row);
    std::size_t rowCount() const { return rows_.size(); }
    /// Finds the header, below any titles, and drops its repeats.
    Table finish() &&;

private:
    std::vector<Table::Row>::iterator findHeader();

    std::filesystem::path file_;
    TableShape shape_;
    std::vector<Table::Row> rows_;
    std::size_t widest_ = 0;
};

/// Reads CSV as spreadsheets save it: separated by commas, semicolons, tabs or bars, quoted as in RFC 4180.
Table parseTable(std::string_view text, const std::filesystem::path& file, const TableShape& shape = {});
Table readTable(const std::filesystem::path& file, const TableShape& shape = {});

/// One line of CSV with its line end, quoted where it must be. A cell that a spreadsheet would run as a formula gets an
/// apostrophe before it, which reading takes off again.
std::string formatRow(const std::vector<std::string>& cells, char separator = ',');

} // namespace triptych
