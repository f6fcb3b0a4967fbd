#include "core/levels/formats/rated_levels.h"

#include "core/common/random.h"
#include "core/io/accents.h"
#include "core/io/files.h"
#include "core/io/table.h"
#include "core/io/text.h"
#include "core/levels/formats/infinite_mario.h"
#include "core/levels/formats/map_file.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

#include <set>

namespace triptych::levels {
namespace {

constexpr std::string_view kTableName = "ratings.csv";
constexpr std::size_t kFewestPlayedLevels = 10;

std::optional<float> ratingIn(const Table& table, const Table::Row& row, std::optional<std::size_t> column) {
    constexpr std::array kNotRated{"", "-", "na", "n/a", "nan"};
    if (!column || std::ranges::contains(kNotRated, toLower(trim(row.cells[*column])))) {
        return std::nullopt;
    }
    const double value = table.number(row, *column);
    if (value < kLowestScore || value > kHighestScore) {
        throw Error({table.file, row.line},
                    fmt::format("{} is {}, and ratings must be from 1 to 9", table.header[*column], value));
    }
    return static_cast<float>(value);
}

int countIn(const Table& table, const Table::Row& row, std::size_t column) {
    constexpr double kMostPlays = 1e7;
    const double value = trim(row.cells[column]).empty() ? 0 : table.number(row, column);
    if (value < 0 || value > kMostPlays || value != std::floor(value)) {
        throw Error({table.file, row.line}, fmt::format("{} is {}, and must be a whole number from 0 to {}",
                                                        table.header[column], value, kMostPlays));
    }
    return static_cast<int>(value);
}

Level levelNamed(const std::string& name, const Table& table, const Table::Row& row) {
    const std::filesystem::path file = asSpeltOnDisk(table.file.parent_path(), name);
    if (std::error_code absent; !is_regular_file(file, absent)) {
        throw Error({table.file, row.line}, fmt::format("there is no level \"{}\" beside this table", name));
    }
    return flatten(openMap(file).map);
}

std::vector<RatedLevel> readRatingsTable(const std::filesystem::path& file) {
    const Table table = readTable(file, {{"file", "level", "difficulty", "fun", "aesthetics"}});
    const std::size_t fileColumn = table.requireColumn({"file", "level", "filename", "path", "map"});
    const std::array columns{table.findColumn({"difficulty"}), table.findColumn({"fun", "enjoyment"}),
                             table.findColumn({"aesthetics", "visualaesthetics", "looks"})};
    if (std::ranges::none_of(columns, &std::optional<std::size_t>::has_value)) {
        throw Error({file}, "there is no column named difficulty, fun or aesthetics");
    }
    std::vector<RatedLevel> levels;
    for (const Table::Row& row : table.rows) {
        RatedLevel rated{.name = replaceAll(std::string(trim(row.cells[fileColumn])), "\\", "/")};
        std::ranges::transform(columns, rated.ratings.values.begin(),
                               [&](auto column) { return ratingIn(table, row, column); });
        rated.level = levelNamed(rated.name, table, row);
        levels.push_back(std::move(rated));
    }
    if (levels.empty()) {
        throw Error({file}, "the table lists no levels");
    }
    return levels;
}

} // namespace

std::vector<RatedLevel> readRatedLevels(const std::filesystem::path& source) {
    if (!is_directory(source)) {
        return readRatingsTable(source);
    }
    if (exists(source / kTableName)) {
        return readRatingsTable(source / kTableName);
    }
    for (const auto& folder : {source, source / "labeledlevels"}) {
        if (is_directory(folder / "labels7likert")) {
            return readInfiniteMarioRatings(folder);
        }
    }
    throw Error({source}, "this folder holds neither ratings.csv nor labels7likert");
}

std::vector<PlayedLevel> readPlayedLevels(const std::filesystem::path& source) {
    const Table table = readTable(is_directory(source) ? source / "plays.csv" : source,
                                  {{"file", "completed", "deaths", "won", "lost"}});
    const std::size_t file = table.requireColumn({"file", "level"});
    const std::optional<std::size_t> generator = table.findColumn({"generator"});
    const std::array counts{table.requireColumn({"deaths"}), table.requireColumn({"completed", "clears"}),
                            table.requireColumn({"won"}), table.requireColumn({"lost"})};
    std::vector<PlayedLevel> levels;
    for (const Table::Row& row : table.rows) {
        const std::string group(generator ? trim(row.cells[*generator]) : "");
        const std::string name =
            (group.empty() ? "" : group + "/") + replaceAll(std::string(trim(row.cells[file])), "\\", "/");
        const auto count = [&](std::size_t which) { return countIn(table, row, counts[which]); };
        levels.push_back({name, group, levelNamed(name, table, row), {count(0), count(1)}, {count(2), count(3)}});
    }
    if (levels.size() < kFewestPlayedLevels) {
        throw Error({table.file}, fmt::format("the table lists {} levels, and at least {} are needed", levels.size(),
                                              kFewestPlayedLevels));
    }
    return levels;
}

void addRatedLevel(const std::filesystem::path& folder, const RatedLevel& rated) {
    std::string symbols;
    rated.level.tiles.area().forEach([&](Cell cell) {
        symbols += standardGame()->kind(rated.level.game->kind(rated.level.tiles[cell]).role).symbol;
        symbols += cell.x + 1 == rated.level.tiles.width() ? "\n" : "";
    });
    std::vector<std::string> row{fmt::format("{}-{:08x}.txt", rated.name, stableHash(symbols) >> 32U)};
    writeFileAtomically(folder / row.front(), symbols);
    for (const std::optional<float> rating : rated.ratings.values) {
        row.push_back(rating ? fmt::format("{}", *rating) : "");
    }
    const std::filesystem::path file = folder / kTableName;
    std::string table = exists(file) ? readTextFile(file) : formatRow({"file", "difficulty", "fun", "aesthetics"});
    writeFileAtomically(file, table + (table.ends_with('\n') ? "" : "\n") + formatRow(row));
}

std::vector<Level> readLevels(const std::vector<std::filesystem::path>& sources) {
    std::set<std::filesystem::path> files;
    for (const auto& source : sources) {
        if (!is_directory(source)) {
            files.insert(source);
            continue;
        }
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
            if (entry.is_regular_file() && isMapFile(entry.path())) {
                files.insert(entry.path());
            }
        }
    }
    std::vector<Level> levels;
    levels.reserve(files.size());
    for (const auto& file : files) {
        levels.push_back(flatten(openMap(file).map));
    }
    return levels;
}

} // namespace triptych::levels
