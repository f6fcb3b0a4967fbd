#include "core/io/table.h"

#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace triptych {
namespace {

constexpr std::size_t kMostCells = 25'000'000;

/// A spreadsheet would run such a cell as a formula, unless it starts with an apostrophe.
bool needsGuard(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of("' \t\n");
    return first != std::string_view::npos && std::string_view("=+-@").contains(cell[first]) && !parseNumber(cell);
}

/// Hands each row to `take`. Returns the line of a quotation mark that is never closed, or zero.
template <typename Take>
int parseRows(std::string_view text, char separator, int line, Take take) {
    int unclosedQuoteLine = 0;
    Table::Row row{.line = line};
    std::string cell;
    bool wasQuoted = false;
    const auto endCell = [&] {
        row.cells.emplace_back(wasQuoted ? std::string_view(cell) : trim(cell));
        cell.clear();
        wasQuoted = false;
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (unclosedQuoteLine != 0) {
            if (byte != '"') {
                cell += byte;
                line += byte == '\n' ? 1 : 0;
            } else if (text.substr(at).starts_with("\"\"")) {
                cell += text[at++];
            } else {
                unclosedQuoteLine = 0;
            }
        } else if (byte == separator) {
            endCell();
        } else if (byte == '\n') {
            endCell();
            take(std::exchange(row, {.line = ++line}));
        } else if (byte == '"' && !wasQuoted && trim(cell).empty()) {
            cell.clear();
            wasQuoted = true;
            unclosedQuoteLine = line;
        } else if (byte != ' ' || !wasQuoted) {
            cell += byte;
        }
    }
    endCell();
    take(std::move(row));
    return unclosedQuoteLine;
}

std::size_t filledCells(const Table::Row& row) {
    return std::ranges::count_if(row.cells, [](const std::string& cell) { return !trim(cell).empty(); });
}

/// The right separator gives the most rows of one width. On a tie the earlier wins, so a decimal comma never does.
char guessSeparator(std::string_view text) {
    constexpr std::size_t kSampleBytes = 1U << 16U;
    char best = ',';
    int bestAgreement = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        std::map<std::size_t, int> rowsOfWidth;
        parseRows(text.substr(0, kSampleBytes), separator, 1, [&](const Table::Row& row) {
            if (row.cells.size() > 1 && ++rowsOfWidth[row.cells.size()] > bestAgreement) {
                bestAgreement = rowsOfWidth[row.cells.size()];
                best = separator;
            }
        });
    }
    return best;
}

} // namespace

std::string columnKey(std::string_view name) {
    std::string key = toLower(name);
    std::erase_if(key, [](char byte) { return std::string_view(" \t\n_-./()#:").contains(byte); });
    return key;
}

std::optional<std::size_t> Table::findColumn(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        if (const auto found = std::ranges::find(header, columnKey(name), columnKey); found != header.end()) {
            return found - header.begin();
        }
    }
    return std::nullopt;
}

std::size_t Table::requireColumn(std::initializer_list<std::string_view> names) const {
    if (const auto column = findColumn(names)) {
        return *column;
    }
    throw Error({file}, fmt::format("has no column \"{}\"; its columns are {}", *names.begin(), join(header, ", ")));
}

double Table::number(const Row& row, std::size_t column) const {
    if (const auto value = parseNumber(row.cells.at(column))) {
        return *value;
    }
    throw Error({file, row.line},
                fmt::format(R"(column "{}" should hold a number, not "{}")", header.at(column), row.cells[column]));
}

void TableBuilder::add(Table::Row row) {
    while (!row.cells.empty() && trim(row.cells.back()).empty()) {
        row.cells.pop_back();
    }
    if (row.cells.empty()) {
        return;
    }
    if (rows_.size() == shape_.mostRows) {
        throw Error({file_}, shape_.tooManyRows);
    }
    widest_ = std::max(widest_, row.cells.size());
    if (widest_ * (rows_.size() + 1) > kMostCells) {
        throw Error({file_, row.line}, "the table has more than the limit of 25,000,000 cells");
    }
    for (std::string& cell : row.cells) {
        cell.erase(0, cell.starts_with('\'') && needsGuard(cell) ? 1 : 0);
    }
    row.cells.shrink_to_fit();
    rows_.push_back(std::move(row));
}

std::vector<Table::Row>::iterator TableBuilder::findHeader() {
    constexpr std::size_t kMostTitleRows = 50;
    const auto usualNames = [this](const Table::Row& row) -> std::size_t {
        return std::ranges::count_if(row.cells, [this](const std::string& cell) {
            return std::ranges::contains(shape_.usualColumns, columnKey(cell));
        });
    };
    const auto named = std::ranges::max_element(rows_ | std::views::take(kMostTitleRows), {}, usualNames);
    if (usualNames(*named) >= std::min<std::size_t>(2, filledCells(*named))) {
        return named;
    }
    // A title fills a cell or two; the header is about as full as the fullest row.
    const std::size_t fullest = filledCells(*std::ranges::max_element(rows_, {}, filledCells));
    return std::ranges::find_if(rows_, [&](const auto& row) { return 3 * filledCells(row) > 2 * fullest; });
}

Table TableBuilder::finish() && {
    if (rows_.empty()) {
        throw Error({file_}, "the table is empty");
    }
    const auto header = findHeader();
    Table table{.file = file_};
    for (const std::string& name : header->cells) {
        table.header.emplace_back(trim(name));
    }
    for (auto row = std::next(header); row != rows_.end(); ++row) {
        if (row->cells != header->cells) {
            row->cells.resize(std::max(row->cells.size(), table.header.size()));
            table.rows.push_back(std::move(*row));
        }
    }
    return table;
}

Table parseTable(std::string_view text, const std::filesystem::path& file, const TableShape& shape) {
    TableBuilder builder(file, shape);
    const auto take = [&](Table::Row row) { builder.add(std::move(row)); };
    // Excel's own hint: a first line "sep=;".
    const bool isHinted = text.size() > 5 && text.starts_with("sep=") && text[5] == '\n';
    const int unclosedQuoteLine =
        isHinted ? parseRows(text.substr(6), text[4], 2, take) : parseRows(text, guessSeparator(text), 1, take);
    if (unclosedQuoteLine != 0) {
        throw Error({file, unclosedQuoteLine}, "a quotation mark opens a cell here and is never closed");
    }
    return std::move(builder).finish();
}

Table readTable(const std::filesystem::path& file, const TableShape& shape) {
    return parseTable(readTextFile(file), file, shape);
}

std::string formatRow(const std::vector<std::string>& cells, char separator) {
    std::vector<std::string> written;
    for (const std::string& plain : cells) {
        const std::string cell = needsGuard(plain) ? "'" + plain : plain;
        const bool needsQuotes = cell.find_first_of("\",;|\t\n") != std::string::npos || trim(cell) != cell;
        written.push_back(needsQuotes ? '"' + replaceAll(cell, "\"", "\"\"") + '"' : cell);
    }
    return join(written, std::string(1, separator)) + '\n';
}

} // namespace triptych
