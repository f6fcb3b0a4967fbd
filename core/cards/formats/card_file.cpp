#include "core/cards/formats/card_file.h"

#include "core/cards/formats/cardset_format.h"
#include "core/cards/formats/json_export.h"
#include "core/cards/formats/json_import.h"
#include "core/cards/formats/omissions.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/formats/table_format.h"
#include "core/cards/magic/cockatrice/cockatrice_format.h"
#include "core/cards/magic/mse/mse_format.h"
#include "core/cards/magic/mse/package.h"
#include "core/io/files.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace triptych::cards {
namespace {

std::string listSuffixes(bool onlyWritable) {
    std::vector<std::string> suffixes;
    for (const CardFormat& format : cardFormats()) {
        if (format.isWritable || !onlyWritable) {
            suffixes.append_range(format.suffixes |
                                  std::views::transform([](auto suffix) { return std::string(suffix); }));
        }
    }
    return join(suffixes, " ");
}

void requireMagic(const Schema& schema, const std::filesystem::path& file) {
    if (!schema.usesMagicRules) {
        throw Error({file}, fmt::format("this format holds Magic cards, not those of {}", schema.title));
    }
}

void readByFormat(const std::filesystem::path& file, Import& into) {
    const std::string suffix = cardSuffixOf(file);
    if (suffix == ".cardset") {
        parseCardSet(readTextFile(file), file, into);
    } else if (isSpreadsheet(file)) {
        const Table table = readSpreadsheet(file);
        importTable(table, guessMapping(*into.set.schema, table), into);
    } else if (suffix == ".mse-set" || suffix == ".set") {
        requireMagic(*into.set.schema, file);
        importMse(file, into);
    } else if (suffix == ".xml") {
        requireMagic(*into.set.schema, file);
        importCockatrice(file, into);
    } else if (suffix == ".txt") {
        importPlainText(readTextFile(file), file, into);
    } else if (isCardFile(file) || file == "/dev/stdin") {
        importJson(file, into);
    } else {
        readFile(file); // A missing file is the likelier mistake.
        throw Error({file}, "the suffix names no card format. Triptych reads " + listSuffixes(false));
    }
}

void readInto(const std::filesystem::path& file, Import& into) {
    try {
        readByFormat(file, into);
    } catch (const Error& error) {
        const Place& place = error.place();
        throw Error({place.file.empty() ? file : place.file, place.line, place.column}, error.cause());
    }
}

/// Magic's and Hearthstone's data come as one file, and Netrunner's as a folder of packs.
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
    static const std::vector<CardFormat> formats{
        {"Triptych card set", {".cardset"}, true}, {"Magic Set Editor set", {".mse-set"}, true},
        {"Cockatrice database", {".xml"}, true},   {"Comma-separated table", {".csv"}, true},
        {"Tab-separated table", {".tsv"}, true},   {"MTGJSON or Scryfall JSON", {".json"}, true},
        {"JSON Lines", {".jsonl"}, true},          {"Other card files", {".xlsx", ".txt", ".set", ".gz", ".ndjson"}}};
    return formats;
}

std::string cardSuffixOf(const std::filesystem::path& file) {
    const std::string suffix = suffixOf(file.has_filename() ? file : file.parent_path());
    return suffix.empty() && mse::isFolderPackage(file) ? ".mse-set" : suffix;
}

bool isCardFile(const std::filesystem::path& file) {
    return std::ranges::any_of(
        cardFormats(), [&](const auto& format) { return std::ranges::contains(format.suffixes, cardSuffixOf(file)); });
}

Import readCardFile(const std::filesystem::path& file, std::shared_ptr<const Schema> schema, const Job& job) {
    Import import{.set = {.schema = std::move(schema)}, .job = job};
    std::error_code reportedOnReading;
    const bool isFolder = std::filesystem::is_directory(file, reportedOnReading) && cardSuffixOf(file) != ".mse-set";
    for (const auto& inside : isFolder ? cardFilesIn(file) : std::vector{file}) {
        readInto(inside, import);
    }
    if (import.set.cards.empty()) {
        import.warnings.push_back(describe({file}, "this file holds no cards"));
    }
    return import;
}

std::string writeCardFile(const CardSet& set, const std::filesystem::path& file) {
    const std::string suffix = cardSuffixOf(file);
    if (suffix == ".cardset") {
        writeFileAtomically(file, formatCardSet(set));
        return {};
    }
    if (suffix == ".mse-set") {
        requireMagic(*set.schema, file);
        exportMse(set, file);
        return describeOmissions(set, {.art = true,
                                       .keywords = true,
                                       .title = true,
                                       .ownData = "mse",
                                       .notes = true,
                                       .loneManaValues = false,
                                       .faces = 3});
    }
    if (suffix == ".xml") {
        requireMagic(*set.schema, file);
        writeFileAtomically(file, formatCockatrice(set));
        return describeOmissions(set, {.title = true, .ownData = "cockatrice", .faces = 2});
    }
    if (suffix == ".csv" || suffix == ".tsv") {
        writeFileAtomically(file, formatTable(set, suffix == ".csv" ? ',' : '\t'));
        return describeOmissions(set, {.extraColumns = true, .notes = true});
    }
    if (suffix == ".json" || suffix == ".jsonl") {
        writeFileAtomically(file, suffix == ".json" ? formatMtgJson(set) : formatJsonLines(set));
        return describeOmissions(set, {.title = suffix == ".json", .notes = true});
    }
    throw Error({file}, "the suffix names no card format that can be written. Use one of " + listSuffixes(true));
}

} // namespace triptych::cards
