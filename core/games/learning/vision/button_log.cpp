#include "core/games/learning/vision/button_log.h"

#include "core/games/graph/rule.h"
#include "core/games/learning/vision/timing.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace triptych::games {
namespace {

constexpr std::size_t kMostButtons = 64;
constexpr int kMostFrames = 10'000'000;

bool isButton(const std::string& column) {
    const std::string key = columnKey(column);
    const auto hasPrefix = [&](std::string_view prefix) {
        const std::string name = toLower(trim(column));
        const bool separated = name.size() > prefix.size() && std::string_view("_ -.").contains(name[prefix.size()]);
        return key.starts_with(prefix) && (separated || key.size() == prefix.size() + 1);
    };
    return !key.empty() && key != "frame" && key != "onground" && key != "events" && !hasPrefix("camera") &&
           !hasPrefix("player");
}

std::optional<bool> stateIn(std::string_view cell) {
    const std::string text = toLower(trim(cell));
    if (text.empty() || text == "false" || text == "no" || text == "off" || parseNumber(text) == 0) {
        return false;
    }
    if (text == "true" || text == "yes" || text == "on" || text == "x" || parseNumber(text) == 1) {
        return true;
    }
    return std::nullopt;
}

bool isDown(const Table& table, const Table::Row& row, std::size_t column) {
    if (const auto state = stateIn(row.cells[column])) {
        return *state;
    }
    throw Error(Place{table.file, row.line},
                fmt::format("the button \"{}\" must be 0 or 1, not \"{}\"", table.header[column], row.cells[column]));
}

/// Notes and clock times are told from a button with a slip in it by most of what they hold, and by their name.
bool holdsSomethingElse(const Table& table, std::size_t column) {
    for (int button = 0; button < kButtonCount; ++button) {
        if (columnKey(table.header[column]) == buttonName(static_cast<Button>(button))) {
            return false;
        }
    }
    int balance = 0;
    for (const Table::Row& row : table.rows) {
        balance += trim(row.cells[column]).empty() ? 0 : (stateIn(row.cells[column]) ? 1 : -1);
    }
    return balance < 0;
}

int frameOf(const Table& table, const Table::Row& row, std::size_t column) {
    const double frame = table.number(row, column);
    if (frame < 0 || frame > kMostFrames || frame != std::floor(frame)) {
        throw Error(Place{table.file, row.line}, fmt::format("\"{}\" is not a frame number", row.cells[column]));
    }
    return static_cast<int>(frame);
}

} // namespace

std::filesystem::path buttonLogPath(const std::filesystem::path& video) {
    std::filesystem::path path = video.has_filename() ? video : video.parent_path();
    return std::filesystem::is_directory(path) ? path += ".inputs.csv" : path.replace_extension(".inputs.csv");
}

ButtonLog readButtonLog(const std::filesystem::path& file, std::vector<std::string>& warnings) {
    const Table table = readTable(file, {{"frame", "left", "right", "up", "down", "jump", "run"}});
    ButtonLog log;
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < table.header.size(); ++column) {
        if (!isButton(table.header[column])) {
            continue;
        }
        if (holdsSomethingElse(table, column)) {
            warnings.push_back(fmt::format("The column \"{}\" of {} does not hold 0 and 1, so it is not a button.",
                                           table.header[column], file.filename().string()));
        } else {
            columns.push_back(column);
            log.columns.push_back(columnKey(table.header[column]));
        }
    }
    if (columns.empty() || columns.size() > kMostButtons) {
        throw Error(Place{file}, fmt::format("a button log needs 1 to {} button columns; this has {}", kMostButtons,
                                             columns.size()));
    }
    if (table.rows.empty()) {
        throw Error(Place{file}, "the button log has no rows");
    }

    const auto frameColumn = table.findColumn({"frame"});
    std::map<int, std::uint64_t> byFrame;
    for (const Table::Row& row : table.rows) {
        std::uint64_t bits = 0;
        for (std::size_t button = 0; button < columns.size(); ++button) {
            bits |= static_cast<std::uint64_t>(isDown(table, row, columns[button])) << button;
        }
        const int frame = frameColumn ? frameOf(table, row, *frameColumn) : static_cast<int>(byFrame.size());
        if (byFrame.try_emplace(frame, bits).first->second != bits) {
            throw Error(Place{file, row.line}, fmt::format("frame {} is logged twice, with different buttons", frame));
        }
    }
    for (const auto& [frame, bits] : byFrame) { // buttons stay as they were through frames that have no row
        log.rows.resize(frame, log.rows.empty() ? 0 : log.rows.back());
        log.rows.push_back(bits);
    }
    return log;
}

Clip clipOf(Film film, const SpriteSet& sprites) {
    Clip clip{std::move(film)};
    const std::filesystem::path logFile = buttonLogPath(clip.film.path);
    if (std::filesystem::exists(logFile)) {
        clip.log = readButtonLog(logFile, clip.film.warnings);
    }
    keepGameTime(clip, sprites);
    if (const auto rows = std::ssize(clip.log.rows); rows > 0 && rows < clip.film.frameCount()) {
        clip.film.warnings.push_back(
            fmt::format("{} covers {} of the video's {} frames; movement is learned from those alone.",
                        logFile.filename().string(), rows, clip.film.frameCount()));
    }
    return clip;
}

void checkButtonLog(const std::filesystem::path& video) {
    if (std::vector<std::string> warnings; std::filesystem::exists(buttonLogPath(video))) {
        readButtonLog(buttonLogPath(video), warnings);
    }
}

Clip loadClip(const std::filesystem::path& video, const SpriteSet& sprites, const WatchOptions& options,
              const Job& job) {
    checkButtonLog(video);
    return clipOf(watch(video, sprites, options, job), sprites);
}

} // namespace triptych::games
