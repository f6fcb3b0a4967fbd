#include "core/io/table.h"

#include "core/io/text.h"

#include <algorithm>
#include <format>
#include <map>

namespace triptych {
namespace {

struct Parsed {
    std::vector<Table::Row> rows;
    int unclosedQuoteLine = 0;
};

Parsed parseRows(std::string_view text, char separator, int line) {
    Parsed parsed;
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
        if (parsed.unclosedQuoteLine != 0) {
            if (byte != '"') {
                cell += byte;
                line += byte == '\n' ? 1 : 0;
            } else if (text.substr(at).starts_with("\"\"")) {
                cell += text[at++];
            } else {
                parsed.unclosedQuoteLine = 0;
            }
        } else if (byte == separator) {
            endCell();
        } else if (byte == '\n') {
            endCell();
            parsed.rows.push_back(std::exchange(row, {.line = ++line}));
        } else if (byte == '"' && !wasQuoted && trim(cell).empty()) {
            cell.clear();
            wasQuoted = true;
            parsed.unclosedQuoteLine = line;
        } else if (byte != ' ' || !wasQuoted) {
            cell += byte;
        }
    }
    endCell();
    parsed.rows.push_back(std::move(row));
    return parsed;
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
        for (const Table::Row& row : parseRows(text.substr(0, kSampleBytes), separator, 1).rows) {
            if (row.cells.size() > 1 && ++rowsOfWidth[row.cells.size()] > bestAgreement) {
                bestAgreement = rowsOfWidth[row.cells.size()];
                best = separator;
            }
        }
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
    throw Error({file}, std::format("has no column \"{}\"; its columns are {}", *names.begin(), join(header, ", ")));
}

double Table::number(const Row& row, std::size_t column) const {
    if (const auto value = parseNumber(row.cells.at(column))) {
        return *value;
    }
    throw Error({file, row.line},
                std::format(R"(column "{}" should hold a number, not "{}")", header.at(column), row.cells[column]));
}

Table tableFromRows(std::vector<Table::Row> rows, const std::filesystem::path& file) {
    std::erase_if(rows, [](const Table::Row& row) { return filledCells(row) == 0; });
    if (rows.empty()) {
        throw Error({file}, "the table is empty");
    }
    // A title fills a cell or two; the header is about as full as the fullest row.
    const std::size_t fullest = filledCells(std::ranges::max(rows, {}, filledCells));
    const auto header = std::ranges::find_if(rows, [&](const auto& row) { return 3 * filledCells(row) > 2 * fullest; });

    Table table{.file = file};
    for (const std::string& name : header->cells) {
        table.header.emplace_back(trim(name));
    }
    for (auto row = std::next(header); row != rows.end(); ++row) {
        if (row->cells != header->cells) {
            row->cells.resize(std::max(row->cells.size(), table.header.size()));
            table.rows.push_back(std::move(*row));
        }
    }
    return table;
}

Table parseTable(std::string_view text, const std::filesystem::path& file) {
    // Excel's own hint: a first line "sep=;".
    const bool isHinted = text.size() > 5 && text.starts_with("sep=") && text[5] == '\n';
    Parsed parsed = isHinted ? parseRows(text.substr(6), text[4], 2) : parseRows(text, guessSeparator(text), 1);
    if (parsed.unclosedQuoteLine != 0) {
        throw Error({file, parsed.unclosedQuoteLine}, "a quotation mark opens a cell here and is never closed");
    }
    return tableFromRows(std::move(parsed.rows), file);
}

Table readTable(const std::filesystem::path& file) {
    return parseTable(readTextFile(file), file);
}

std::string formatRow(const std::vector<std::string>& cells, char separator) {
    std::vector<std::string> written;
    for (const std::string& cell : cells) {
        const bool needsQuotes = cell.find_first_of("\",;|\t\n") != std::string::npos || trim(cell) != cell;
        written.push_back(needsQuotes ? '"' + replaceAll(cell, "\"", "\"\"") + '"' : cell);
    }
    return join(written, std::string(1, separator)) + '\n';
}

} // namespace triptych
