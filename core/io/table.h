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

/// Finds the header among rows of cells, below any titles, and drops empty rows and repeats of the header.
Table tableFromRows(std::vector<Table::Row> rows, const std::filesystem::path& file);

/// Reads CSV as spreadsheets save it: separated by commas, semicolons, tabs or bars, quoted as in RFC 4180.
Table parseTable(std::string_view text, const std::filesystem::path& file);
Table readTable(const std::filesystem::path& file);

/// One line of CSV with its line end, quoted where it must be.
std::string formatRow(const std::vector<std::string>& cells, char separator = ',');

} // namespace triptych
