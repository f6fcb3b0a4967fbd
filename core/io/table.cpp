#include "core/io/table.h"

#include "core/io/gdal.h"
#include "core/io/text.h"

#include <QRegularExpression>
#include <cpl_csv.h>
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

/// People type a space before a quoted cell, where RFC 4180 allows none.
std::string withoutPadding(std::string_view text, char separator) {
    const QString mark = QRegularExpression::escape(QChar(separator));
    const QRegularExpression padding(QString(R"re((?<![^%1\n]) +(?="(?:"")*+(?!"| *(?:[%1\n]|$))))re").arg(mark));
    return text.contains(" \"") ? QString::fromUtf8(text).remove(padding).toStdString() : std::string(text);
}

void readRows(std::string_view text, char separator, Place place, TableBuilder& table) {
    const std::string tight = withoutPadding(text, separator) + '\n';
    const gdal::Input input(tight);
    const std::unique_ptr<VSILFILE, int (*)(VSILFILE*)> stream(TRIPTYCH_GDAL(VSIFOpenL)(input.name(), "rb"),
                                                               TRIPTYCH_GDAL(VSIFCloseL));
    const std::string separators(1, separator);
    const char* const unclosed = "a quotation mark opens a cell here and is never closed";
    // The outer quotation marks are kept, since they tell whether a cell's spaces are meant.
    while (const std::unique_ptr<char*, void (*)(char**)> cells{
        TRIPTYCH_GDAL(CSVReadParseLine3L)(stream.get(), 0, separators.c_str(), true, true, false, false),
        TRIPTYCH_GDAL(CSLDestroy)}) {
        Table::Row row{.line = place.line};
        for (char** each = cells.get(); *each != nullptr; ++each) {
            const std::string_view cell = trim(*each);
            const bool isQuoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
            if (!isQuoted && cell.starts_with('"') && (cell.contains('\n') || std::ranges::count(cell, '"') % 2 != 0)) {
                throw Error(place, unclosed);
            }
            row.cells.emplace_back(isQuoted ? cell.substr(1, cell.size() - 2) : cell);
            place.line += static_cast<int>(std::ranges::count(cell, '\n'));
        }
        table.add(std::move(row));
        ++place.line;
    }
    if (!input.failure().empty()) {
        throw Error(place, unclosed);
    }
}

std::size_t filledCells(const Table::Row& row) {
    return std::ranges::count_if(row.cells, [](const std::string& cell) { return !trim(cell).empty(); });
}

/// The right separator gives the most rows of one width. On a tie the earlier wins, so a decimal comma never does.
char guessSeparator(std::string_view text) {
    constexpr std::size_t kSampleBytes = 1U << 16U;
    const QRegularExpression quoted(R"re((?<![^\t;|, \n])"[^"]*+(?:""[^"]*+)*+(?:"|$))re");
    const QStringList rows = QString::fromUtf8(text.substr(0, kSampleBytes)).remove(quoted).split('\n');
    char best = ',';
    int bestAgreement = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        std::map<qsizetype, int> rowsOfWidth;
        for (const QString& row : rows) {
            if (const qsizetype gaps = row.count(separator); gaps > 0 && ++rowsOfWidth[gaps] > bestAgreement) {
                bestAgreement = rowsOfWidth[gaps];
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
    throw Error({file}, fmt::format("has no column \"{}\"; its columns are {}", *names.begin(), join(header, ", ")));
}

double Table::number(const Row& row, std::size_t column) const {
    if (const auto value = parseNumber(row.cells.at(column))) {
        return *value;
    }
    if (const auto decimal = parseNumber(replaceAll(row.cells[column], ",", "."))) {
        const auto hasDecimalComma = [&](const Row& other) {
            return other.cells[column].contains(',') && parseNumber(other.cells[column]);
        };
        if (std::ranges::any_of(rows, hasDecimalComma)) {
            return *decimal;
        }
        throw Error({file, row.line}, fmt::format(R"(the comma of "{}" in column "{}" may mark thousands or decimals. )"
                                                  "Leave it out, or write a decimal point",
                                                  row.cells[column], header.at(column)));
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
    // Excel's own hint: a first line "sep=;".
    if (text.size() > 5 && text.starts_with("sep=") && text[5] == '\n') {
        readRows(text.substr(6), text[4], {file, 2}, builder);
    } else {
        readRows(text, guessSeparator(text), {file, 1}, builder);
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
