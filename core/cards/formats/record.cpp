#include "core/cards/formats/record.h"

#include "core/cards/field_input.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/type_line.h"
#include "core/io/limits.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

/// A line ends an ability if it ends a sentence, or is a few keywords before another capital.
std::string unwrapped(std::string_view text) {
    std::string joined;
    for (const std::string_view line : splitLines(text)) {
        const std::vector<std::string> open = splitWords(joined.substr(joined.rfind('\n') + 1));
        const auto isCapital = [](std::string_view word) { return !word.empty() && word[0] >= 'A' && word[0] <= 'Z'; };
        const bool isKeywords =
            std::ranges::all_of(open, [&](const auto& word) { return isCapital(word) && !word.ends_with(':'); });
        const bool endsAbility = joined.ends_with('.') || (isKeywords && isCapital(trim(line)));
        joined += (joined.empty() ? "" : (endsAbility ? "\n" : " ")) + join(splitWords(line), " ");
    }
    return joined;
}

void setValue(Face& face, const Schema& schema, const Field& field, std::string value) {
    if (field.kind == FieldKind::Text) {
        for (const auto& [from, to] : schema.textReplacements) {
            value = replaceAll(std::move(value), from, to);
        }
        value = schema.wrapsLines ? unwrapped(value) : value;
    }
    face.fields[field.key] = value; // Kept as written, should the next line refuse it.
    face.fields[field.key] = normalizeField(schema, field, value);
}

void setPowerToughness(Face& face, const Schema& schema, const std::string& value) {
    const auto parts = split(value, '/');
    if (parts.size() != 2 && !value.empty()) {
        face.fields[key::kPower] = value;
        normalizeField(schema, *schema.find(key::kPower), value); // Names the cause if it is a date.
        throw Error(fmt::format(R"(power and toughness should be like 2/3, not "{}". If a spreadsheet made a date of )"
                                "it, format that column as text and type it again",
                                value));
    }
    face.fields[key::kToughness] = parts.back();
    setValue(face, schema, *schema.find(key::kPower), std::string(parts.front()));
    setValue(face, schema, *schema.find(key::kToughness), std::string(parts.back()));
}

/// Separate columns for supertypes and subtypes have the last word over a type line.
void mergeTypeLine(Face& face, const std::string& line) {
    Face typed;
    setTypeLine(typed, line);
    for (const auto& [key, value] : typed.fields) {
        if (key == key::kTypes || !face.has(key) || (face[key].empty() && !value.empty())) {
            face.fields[key] = value;
        }
    }
}

/// Returns what could not be understood.
std::vector<std::string> fill(Face& face, const Schema& schema, const Record& record) {
    std::vector<std::string> causes;
    std::string typeLine;
    for (const auto& [name, value] : record) {
        const std::string key = keyForColumn(schema, name);
        const Field* field = schema.find(key);
        try {
            if (key.empty()) {
                face.fields.emplace(name, value);
            } else if (isPlaceholder(value) && key != key::kName && (field == nullptr || field->isModelled())) {
                continue;
            } else if (field != nullptr) {
                if (face[key].empty()) {
                    setValue(face, schema, *field, value);
                } else if (name != key && !schema.usesMagicRules) {
                    face.fields.emplace(name, value);
                }
            } else if (key == kTypeLineColumn) {
                typeLine = value;
            } else {
                setPowerToughness(face, schema, value);
            }
        } catch (const Error& error) {
            causes.push_back(error.cause());
        }
    }
    if (schema.usesMagicRules) {
        // A "Types" column may hold a whole type line too.
        const auto isMoreThanTypes = [](const std::string& word) { return !isCardType(word); };
        if (typeLine.empty() && std::ranges::any_of(splitWords(face[key::kTypes]), isMoreThanTypes)) {
            typeLine = face[key::kTypes];
            face.fields.erase(key::kTypes);
        }
        mergeTypeLine(face, typeLine);
    }
    return causes;
}

/// The pieces of a value that is for several faces. Texts are parted by a line "---" or "//".
std::vector<std::string> partsOf(const std::string& key, const std::string& value) {
    const bool isText = key == key::kText;
    const bool isParted =
        std::ranges::contains(std::array{key::kName, key::kManaCost, kTypeLineColumn, kPowerToughnessColumn}, key);
    std::string marked = isParted ? replaceAll(value, "//", "\f") : "\n" + value + "\n";
    for (const char* separator : {"\n---\n", "\n//\n", " // "}) {
        marked = isText ? replaceAll(marked, separator, "\f") : marked;
    }
    std::vector<std::string> parts;
    std::ranges::transform(split(marked, '\f'), std::back_inserter(parts),
                           [](auto part) { return std::string(trim(part)); });
    return parts;
}

std::vector<Record> splitParts(const Schema& schema, const Record& record) {
    if (!schema.usesMagicRules ||
        std::ranges::none_of(record, [](const auto& entry) { return entry.second.contains("//"); })) {
        return {record};
    }
    std::map<std::string, std::vector<std::string>> pieces;
    for (const auto& [name, value] : record) {
        const std::string key = keyForColumn(schema, name);
        pieces.emplace(key, partsOf(key, value));
    }
    const bool isParted = pieces[key::kName].size() > 1 && pieces[key::kText].size() > 1;
    const std::size_t count = std::max(
        {pieces[key::kManaCost].size(), pieces[kTypeLineColumn].size(), isParted ? pieces[key::kName].size() : 0});
    if (count < 2) {
        return {record};
    }
    std::vector<Record> parts(count);
    for (const auto& [name, value] : record) {
        const std::string key = keyForColumn(schema, name);
        std::vector<std::string> values = partsOf(key, value);
        // What the halves have alike is stated once.
        const bool isShared =
            key == kTypeLineColumn || (key == key::kManaCost && std::ranges::contains(pieces[key::kLayout], "split"));
        if (values.size() == 1 && isShared) {
            values.assign(count, std::string(values.front()));
        }
        for (; values.size() > count; values.pop_back()) {
            values[values.size() - 2] += (key == key::kText ? "\n---\n" : " // ") + values.back();
        }
        for (std::size_t index = 0; index < values.size(); ++index) {
            parts[index].emplace_back(name, values[index]);
        }
    }
    return parts;
}

/// A rarity that the game lacks is kept, since a set may have its own, but is more often a slip.
void warnOfUnknownRarity(const Face& face, const Place& place, Import& into) {
    constexpr std::size_t kMostWarnings = 20;
    constexpr std::array kOfFewRealCards{"special", "bonus", "basic land", "basic", "land", "token", "masterpiece"};
    const Field* field = into.set.schema->find(key::kRarity);
    const std::string& rarity = face[key::kRarity];
    if (field == nullptr || field->choices.empty() || rarity.empty() || into.warnings.size() >= kMostWarnings ||
        std::ranges::contains(field->choices, rarity) ||
        (into.set.schema->usesMagicRules && std::ranges::contains(kOfFewRealCards, rarity))) {
        return;
    }
    const std::string cause =
        fmt::format("the rarity \"{}\" is kept as written, but is none of {}", rarity, join(field->choices, ", "));
    if (std::ranges::none_of(into.warnings, [&](const std::string& warning) { return warning.ends_with(cause); })) {
        into.warnings.push_back(describe(place, cause));
    }
}

} // namespace

std::string keyForColumn(const Schema& schema, std::string_view name) {
    if (schema.find(name) != nullptr) {
        return std::string(name);
    }
    if (schema.usesMagicRules) {
        const std::string column = columnKey(name);
        if (std::ranges::contains(std::array{"type", "typeline", "cardtype"}, column)) {
            return kTypeLineColumn;
        }
        if (std::ranges::contains(std::array{"pt", "powertoughness", "powtough", "stats"}, column)) {
            return kPowerToughnessColumn;
        }
    }
    const Field* field = schema.findByAnyName(name);
    return field == nullptr ? "" : field->key;
}

Face& Import::addCard(const Record& record, const Place& place) {
    job.throwIfCancelled();
    if (std::ssize(set.cards) == limits::kCards) {
        throw Error({place.file}, "holds more than the limit of 200,000 cards");
    }
    set.cards.push_back({.faces = {}});
    for (const Record& part : splitParts(*set.schema, record)) {
        addFace(set.cards.size() - 1, part, place);
    }
    return set.cards.back().front();
}

Face& Import::addFace(std::size_t index, const Record& record, const Place& place) {
    Face& face = set.cards.at(index).faces.emplace_back();
    if (const auto causes = fill(face, *set.schema, record); !causes.empty()) {
        const std::string name = face[key::kName].empty() ? "" : fmt::format(" \"{}\"", face[key::kName]);
        badCards.push_back({index, Error(place, fmt::format("card {}{}: {}", index + 1, name, join(causes, "; ")))});
    }
    warnOfUnknownRarity(face, place, *this);
    if (const Face& front = set.cards[index].front(); front.has(key::kRarity)) {
        face.fields.emplace(key::kRarity, front[key::kRarity]);
    }
    if (set.schema->usesMagicRules) {
        settleLayout(set.cards[index]);
    }
    return face;
}

bool Import::isBad(std::size_t index) const {
    return std::ranges::contains(badCards, index, &BadCard::index);
}

} // namespace triptych::cards
