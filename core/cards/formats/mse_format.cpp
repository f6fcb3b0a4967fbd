#include "core/cards/formats/mse_format.h"

#include "core/cards/formats/mse_text.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
#include "core/io/archive.h"
#include "core/io/files.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

/// Names in CardSet::preserved: the set file without its cards, and each other file that is not a card's art.
const std::string kPreservedSet = "mse/set";
const std::string kPreservedFile = "mse/file/";
constexpr std::size_t kMostFaces = 3;

using Values = std::map<std::string, std::string>;

/// MSE's keys for the fields that need no more than their tags removed.
const std::array<std::pair<std::string, std::string>, 9>& plainKeys() {
    static const std::array<std::pair<std::string, std::string>, 9> keys{{{"name", key::kName},
                                                                          {"rarity", key::kRarity},
                                                                          {"rule_text", key::kText},
                                                                          {"flavor_text", key::kFlavor},
                                                                          {"power", key::kPower},
                                                                          {"toughness", key::kToughness},
                                                                          {"loyalty", key::kLoyalty},
                                                                          {"illustrator", key::kArtist},
                                                                          {"custom_card_number", key::kNumber}}};
    return keys;
}

std::string suffixOfFace(std::size_t face) {
    return face == 0 ? "" : fmt::format("_{}", face + 1);
}

std::string takeRaw(Values& values, const std::string& key) {
    const auto node = values.extract(key);
    return node.empty() ? "" : node.mapped();
}

std::string take(Values& values, const std::string& key) {
    return fromMseMarkup(takeRaw(values, key));
}

/// Planeswalker and Saga frames keep each ability under a key of its own.
std::string takeLevels(Values& values) {
    std::vector<std::string> lines;
    for (int level = 1; level <= 8; ++level) {
        const std::string cost = take(values, fmt::format("loyalty_cost_{}", level));
        if (const std::string text = take(values, fmt::format("level_{}_text", level)); !text.empty()) {
            lines.push_back(cost.empty() ? text : fmt::format("{}: {}", cost, text));
        }
    }
    return join(lines, "\n");
}

/// The colours among the words of a "card_color", such as "white, blue, multicolor".
std::string colorsIn(std::string_view frame) {
    std::string colors(kColorLetters);
    std::erase_if(colors, [&](char color) { return !frame.contains(describeColors({&color, 1})); });
    return colors;
}

Record takeFace(Values& values, std::size_t face) {
    const std::string suffix = suffixOfFace(face);
    Face typed;
    const std::string types = take(values, "super_type" + suffix);
    const std::string subtypes = take(values, "sub_type" + suffix);
    const std::string typeLine = subtypes.empty() ? types : types + " — " + subtypes;
    setTypeLine(typed, typeLine);
    Record record{{kTypeLineColumn, typeLine}};
    for (const auto& [mseKey, key] : plainKeys()) {
        // MSE keeps the numbers of a card's earlier type. They stay in the file, and out of the design.
        const bool isStat = key == key::kPower || key == key::kToughness;
        const bool hasStats = typed.hasWord(key::kTypes, "Creature") || typed.hasWord(key::kSubtypes, "Vehicle") ||
                              typed.hasWord(key::kSubtypes, "Spacecraft");
        const bool isBattle = typed.hasWord(key::kTypes, "Battle");
        if (!types.empty() &&
            (isStat ? !hasStats : key == key::kLoyalty && !typed.hasWord(key::kTypes, "Planeswalker") && !isBattle)) {
            continue;
        }
        std::string value = take(values, mseKey + suffix);
        if (key == key::kText && face == 0 && (value.empty() || typed.hasWord(key::kTypes, "Planeswalker"))) {
            const std::string levels = takeLevels(values);
            value = levels.empty() ? value : levels;
        }
        if (!value.empty()) {
            record.emplace_back(key == key::kLoyalty && isBattle ? key::kDefense : key, std::move(value));
        }
    }
    if (const std::string cost = take(values, "casting_cost" + suffix); !cost.empty()) {
        record.emplace_back(key::kManaCost, cost);
    } else if (const std::string colors = colorsIn(values["card_color" + suffix]);
               !colors.empty() && !typed.hasWord(key::kTypes, "Land")) {
        record.emplace_back(key::kColors, colors);
    }
    return record;
}

void readCard(const MseEntry& entry, const std::filesystem::path& file, Archive& files, Import& into) {
    Values values;
    for (const MseEntry& field : parseMseEntries(entry.value, {file, entry.line + 1})) {
        values[field.key] = field.value + (field.isBlock ? "\n" : "");
    }
    const std::size_t index = into.set.cards.size();
    for (std::size_t face = 0; face < kMostFaces; ++face) {
        const std::string suffix = suffixOfFace(face);
        const auto says = [&](const std::string& key) {
            return values.contains(key + suffix) && !fromMseMarkup(values[key + suffix]).empty();
        };
        if (face > 0 && !says("name") && !says("super_type")) {
            break;
        }
        const Record record = takeFace(values, face);
        Face& added =
            face == 0 ? into.addCard(record, {file, entry.line}) : into.addFace(index, record, {file, entry.line});
        if (const auto image = files.find(takeRaw(values, "image" + suffix)); image != files.end()) {
            added.art = image->second;
        }
    }
    Face& front = into.set.cards[index].front();
    if (const std::string notes = takeRaw(values, "notes"); !notes.empty()) {
        front.fields[key::kNotes] = trim(notes);
    }
    for (const auto& [key, value] : values) {
        if (!value.empty()) {
            front.fields[std::string(kMsePrefix) + key] = value;
        }
    }
}

std::string valueIn(const MseEntry& block, std::string_view key) {
    const auto entries = parseMseEntries(block.value, {.line = block.line + 1});
    const auto found = std::ranges::find(entries, key, &MseEntry::key);
    return found == entries.end() ? "" : found->value;
}

void setIn(MseEntry& block, const std::string& key, const std::string& value) {
    if (valueIn(block, key) != value) {
        auto entries = parseMseEntries(block.value, {});
        std::erase_if(entries, [&](const MseEntry& entry) { return entry.key == key; });
        entries.push_back({key, value});
        block.value = formatMseEntries(entries);
    }
}

std::string mseCost(const std::string& cost) {
    return replaceAll(replaceAll(toMseMarkup(cost), "<sym>", ""), "</sym>", "");
}

void writeFace(const Face& face, const std::string& suffix, Values& values) {
    for (const auto& [mseKey, key] : plainKeys()) {
        const std::string& value = key == key::kLoyalty && face[key].empty() ? face[key::kDefense] : face[key];
        if (!value.empty()) {
            values[mseKey + suffix] = value == "mythic" && key == key::kRarity ? "mythic rare" : toMseMarkup(value);
        }
    }
    values["casting_cost" + suffix] = mseCost(face[key::kManaCost]);
    if (const std::string& colors = face[key::kColors];
        face[key::kManaCost].empty() && !colors.empty() && colorsIn(values["card_color" + suffix]) != colors) {
        values["card_color" + suffix] =
            replaceAll(describeColors(colors), " and ", ", ") + (colors.size() > 1 ? ", multicolor" : "");
    }
    values["super_type" + suffix] = toMseMarkup(trim(face[key::kSupertypes] + " " + face[key::kTypes]));
    values["sub_type" + suffix] = toMseMarkup(face[key::kSubtypes]);
}

MseEntry writeCard(const Card& card, Archive& files) {
    Values values;
    for (const auto& [key, value] : card.front().fields) {
        if (key.starts_with(kMsePrefix)) {
            values[key.substr(kMsePrefix.size())] = value;
        }
    }
    values["notes"] = card.front()[key::kNotes];
    for (std::size_t index = 0; index < std::min(card.faces.size(), kMostFaces); ++index) {
        const Face& face = card.faces[index];
        writeFace(face, suffixOfFace(index), values);
        if (!face.art.empty()) {
            const std::string name = fmt::format("art{}", files.size());
            files[name] = face.art;
            values["image" + suffixOfFace(index)] = name;
        }
    }
    if (card.front().hasWord(key::kTypes, "Planeswalker") && values["stylesheet"].contains("mainframe")) {
        values["level_1_text"] = takeRaw(values, "rule_text");
    }
    // MSE reads a card's keys in order, and its frame must be known first.
    std::vector<MseEntry> entries;
    for (const auto& [key, value] : values) {
        if (!value.empty()) {
            entries.push_back({key, value});
        }
    }
    std::ranges::stable_partition(entries, [](const MseEntry& entry) { return entry.key == "has_styling"; });
    std::ranges::stable_partition(entries, [](const MseEntry& entry) { return entry.key.starts_with("stylesheet"); });
    return {"card", formatMseEntries(entries), true};
}

/// Keeps what MSE knows of a keyword besides its name and reminder.
std::vector<MseEntry> writeKeywords(const CardSet& set, const std::vector<MseEntry>& preserved) {
    std::vector<MseEntry> entries;
    for (const Keyword& keyword : set.keywords) {
        const auto known = std::ranges::find_if(preserved, [&](const MseEntry& entry) {
            return entry.key == "keyword" && fromMseMarkup(valueIn(entry, "keyword")) == keyword.name;
        });
        const std::string fresh =
            formatMseEntries({{"keyword", keyword.name}, {"match", keyword.name}, {"mode", "custom"}});
        entries.push_back(known != preserved.end() ? *known : MseEntry{"keyword", fresh, true});
        if (fromMseMarkup(valueIn(entries.back(), "reminder")) != keyword.reminder) {
            setIn(entries.back(), "reminder", keyword.reminder);
        }
    }
    return entries;
}

} // namespace

void importMse(const std::filesystem::path& file, Import& into) {
    const std::string bytes = readFile(file);
    Archive files = bytes.starts_with("PK") ? readZip(file) : Archive{{"set", bytes}};
    if (!files.contains("set")) {
        throw Error({file}, "this is not a Magic Set Editor set: the archive has no file named \"set\"");
    }
    std::vector<MseEntry> rest;
    auto entries = parseMseEntries(decodeText(takeRaw(files, "set"), file), {file, 1});
    if (entries.empty() || entries.front().key != "mse_version") {
        throw Error({file, 1}, "this is not a Magic Set Editor set: it does not start with \"mse version\"");
    }
    for (const MseEntry& entry : entries) {
        if (entry.key == "game" && !entry.value.starts_with("magic")) {
            throw Error({file, entry.line},
                        fmt::format("this set is for the game \"{}\", and only Magic's are read", entry.value));
        }
        if (entry.key == "card") {
            readCard(entry, file, files, into);
        } else if (entry.key == "include_file" &&
                   files.contains(entry.value)) { // Newer versions can give each card a file.
            for (const MseEntry& included :
                 parseMseEntries(decodeText(takeRaw(files, entry.value), file), {file / entry.value, 1})) {
                if (included.key == "card") {
                    readCard(included, file / entry.value, files, into);
                }
            }
        } else {
            rest.push_back(entry);
        }
        if (entry.key == "keyword") {
            into.set.keywords.push_back(
                {fromMseMarkup(valueIn(entry, "keyword")), fromMseMarkup(valueIn(entry, "reminder"))});
        } else if (entry.key == "set_info") {
            into.set.title = valueIn(entry, "title");
            into.set.code = valueIn(entry, "set_code");
        }
    }
    into.set.preserved[kPreservedSet] = formatMseEntries(rest);
    for (const auto& [name, content] : files) {
        const auto isArt = [&](const Card& card) { return std::ranges::contains(card.faces, content, &Face::art); };
        if (content.empty() || std::ranges::none_of(into.set.cards, isArt)) {
            into.set.preserved[kPreservedFile + name] = content;
        }
    }
}

void exportMse(const CardSet& set, const std::filesystem::path& file) {
    Archive files;
    for (const auto& [name, content] : set.preserved) {
        if (name.starts_with(kPreservedFile)) {
            files[name.substr(kPreservedFile.size())] = content;
        }
    }
    const std::string fresh = "mse_version: 2.0.2\ngame: magic\nstylesheet: m15\n";
    const auto kept = set.preserved.find(kPreservedSet);
    const bool isUsable = kept != set.preserved.end() && kept->second.starts_with("mse_version:");
    const auto preserved = parseMseEntries(isUsable ? kept->second : fresh, {file, 1});

    std::vector<MseEntry> entries = preserved;
    std::erase_if(entries, [](const MseEntry& entry) { return entry.key == "keyword"; });
    if (!std::ranges::contains(entries, "set_info", &MseEntry::key)) {
        entries.push_back({"set_info"});
    }
    MseEntry& about = *std::ranges::find(entries, "set_info", &MseEntry::key);
    about.isBlock = true;
    setIn(about, "title", set.title);
    setIn(about, "set_code", set.code);

    std::vector<MseEntry> body;
    body.reserve(set.cards.size());
    for (const Card& card : set.cards) {
        body.push_back(writeCard(card, files));
    }
    body.append_range(writeKeywords(set, preserved));
    entries.insert_range(std::ranges::find(entries, "version_control", &MseEntry::key), body);
    files["set"] = "\ufeff" + formatMseEntries(entries);
    writeZip(file, files);
}

} // namespace triptych::cards
