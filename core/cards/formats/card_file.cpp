#include "core/cards/formats/card_file.h"

#include "core/cards/formats/cardset_format.h"
#include "core/cards/formats/json_export.h"
#include "core/cards/formats/json_import.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/formats/table_format.h"
#include "core/cards/frame/frame.h"
#include "core/cards/games/games.h"
#include "core/io/files.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

using Path = std::filesystem::path;

void readOwn(const Path& file, Import& into) {
    parseCardSet(readTextFile(file), file, into);
}

void readRows(const Path& file, Import& into) {
    const Table table = readSpreadsheet(file);
    importTable(table, guessMapping(*into.set.schema, table), into);
}

void readPosted(const Path& file, Import& into) {
    importPlainText(readTextFile(file), file, into);
}

template <auto Format, auto... Options>
void writeText(const CardSet& set, const Path& file) {
    writeFileAtomically(file, Format(set, Options...));
}

std::vector<CardFormat> listFormats() {
    const Capacity ofTable{.extraColumns = true, .notes = true, .emphasis = true};
    std::vector<CardFormat> formats{
        {"Triptych card set", {".cardset"}, readOwn, writeText<formatCardSet>, {}, true},
        {"Comma-separated table", {".csv"}, readRows, writeText<formatTable, ','>, ofTable},
        {"Tab-separated table", {".tsv"}, readRows, writeText<formatTable, '\t'>, ofTable},
        {"MTGJSON", {".json", ".gz"}, importJson, writeText<formatMtgJson>, Capacity{.title = true, .notes = true}},
        {"JSON Lines", {".jsonl", ".ndjson"}, importJson, writeText<formatJsonLines>, Capacity{.notes = true}},
        {"Excel workbook", {".xlsx"}, readRows},
        {"Plain text", {".txt"}, readPosted}};
    for (const auto& named : namedRules()) {
        const auto own = named.second->formats();
        formats.insert(formats.begin() + 1, own.begin(), own.end());
    }
    return formats;
}

std::string listSuffixes(bool onlyWritable) {
    std::vector<std::string> suffixes;
    for (const CardFormat& format : cardFormats()) {
        const std::size_t written = format.write == nullptr ? 0 : 1;
        for (const std::string_view suffix :
             std::span(format.suffixes).first(onlyWritable ? written : format.suffixes.size())) {
            suffixes.emplace_back(suffix);
        }
    }
    return join(suffixes, " ");
}

void requireGame(const CardFormat& format, const Schema& schema, const Path& file) {
    if (const std::string game = gameOf(format); !game.empty() && namedRules().at(game) != schema.rules) {
        throw Error({file},
                    fmt::format("this format holds {} cards, not those of {}", loadSchema(game).title, schema.title));
    }
}

void readInto(const Path& file, Import& into) {
    const CardFormat* format = cardFormatOf(file == "/dev/stdin" ? "stdin.json" : file);
    if (format == nullptr) {
        readFile(file); // A missing file is the likelier mistake.
        throw Error({file}, "the suffix names no card format. Triptych reads " + listSuffixes(false));
    }
    requireGame(*format, *into.set.schema, file);
    try {
        format->read(file, into);
    } catch (const Error& error) {
        const Place& place = error.place();
        throw Error({place.file.empty() ? file : place.file, place.line, place.column}, error.cause());
    }
}

std::string suffixOfFileOrFolder(const Path& path) {
    return suffixOf(path.has_filename() ? path : path.parent_path());
}

/// Netrunner's data comes as a folder of packs.
std::vector<std::filesystem::path> cardFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::ranges::copy_if(std::filesystem::directory_iterator(exists(folder / "pack") ? folder / "pack" : folder),
                         std::back_inserter(files), isCardFile);
    if (files.empty()) {
        throw Error({folder}, "this folder holds no card file. Triptych reads " + listSuffixes(false));
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

std::span<const CardFormat> cardFormats() {
    static const std::vector<CardFormat> formats = listFormats();
    return formats;
}

const CardFormat* cardFormatOf(const Path& file) {
    const std::string suffix = suffixOfFileOrFolder(file);
    const auto found = std::ranges::find_if(cardFormats(), [&](const CardFormat& format) {
        return suffix.empty() ? format.isFolder != nullptr && format.isFolder(file)
                              : std::ranges::contains(format.suffixes, suffix);
    });
    return found == cardFormats().end() ? nullptr : &*found;
}

bool isCardFile(const Path& file) {
    return cardFormatOf(file) != nullptr;
}

bool isWritableCardFile(const Path& file) {
    const CardFormat* format = cardFormatOf(file);
    const std::string suffix = suffixOfFileOrFolder(file);
    return format != nullptr && format->write != nullptr && (suffix.empty() || suffix == format->suffixes.front());
}

std::string gameOf(const CardFormat& format) {
    const auto owner = std::ranges::find_if(namedRules(), [&](const auto& named) {
        return std::ranges::contains(named.second->formats(), format.title, &CardFormat::title);
    });
    return owner == namedRules().end() ? "" : owner->first;
}

Import readCardFile(const Path& file, std::shared_ptr<const Schema> schema, const Job& job) {
    Import import{.set = {.schema = std::move(schema)}, .job = job};
    const CardFormat* format = cardFormatOf(file);
    std::error_code reportedOnReading;
    const bool holdsCardFiles =
        std::filesystem::is_directory(file, reportedOnReading) && (format == nullptr || format->isFolder == nullptr);
    for (const auto& inside : holdsCardFiles ? cardFilesIn(file) : std::vector{file}) {
        readInto(inside, import);
    }
    if (import.set.cards.empty()) {
        import.warnings.push_back(describe({file}, "this file holds no cards"));
    }
    if (const CardSet& set = import.set; set.look.frame || !set.schema->isBuiltIn()) {
        for (const std::string& problem : findFrameProblems(*frameOf(set), set)) {
            import.warnings.push_back(describe({file}, "in the frame, " + problem));
        }
    }
    return import;
}

std::string writeCardFile(const CardSet& set, const Path& file) {
    if (!isWritableCardFile(file)) {
        throw Error({file}, "the suffix names no card format that can be written. Use one of " + listSuffixes(true));
    }
    const CardFormat& format = *cardFormatOf(file);
    requireGame(format, *set.schema, file);
    format.write(set, file);
    return format.capacity ? describeOmissions(set, *format.capacity) : "";
}

} // namespace triptych::cards
