#include "core/cards/record.h"

#include "core/cards/emphasis.h"
#include "core/cards/field_input.h"
#include "core/cards/game_rules.h"
#include "core/io/limits.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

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
        // A game's own replacements get only the tags that are left over.
        const auto replace = [&](bool takesTags) {
            for (const auto& [from, to] : schema.textReplacements) {
                value = isMarkTag(from) == takesTags ? replaceAll(std::move(value), from, to) : value;
            }
        };
        replace(false);
        face.fields[field.key] = value;
        takeMarks(face);
        value = face[field.key];
        replace(true);
        value = schema.wrapsLines ? unwrapped(value) : value;
    }
    face.fields[field.key] = value; // Kept as written, should the next line refuse it.
    face.fields[field.key] = normalizeField(schema, field, value);
}

/// Returns what could not be understood.
std::vector<std::string> fill(Face& face, const Schema& schema, const Record& record) {
    std::vector<std::string> causes;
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
                } else if (name != key) {
                    face.fields.emplace(name, value);
                }
            } else {
                schema.rules->readColumn(schema, key, value, face);
            }
        } catch (const Error& error) {
            causes.push_back(error.cause());
        }
    }
    return causes;
}

/// A rarity that the game lacks is kept, since a set may have its own, but is more often a slip.
void warnOfUnknownRarity(const Face& face, const Place& place, Import& into) {
    constexpr std::size_t kMostWarnings = 20;
    const Field* field = into.set.schema->find(key::kRarity);
    const std::string& rarity = face[key::kRarity];
    if (field == nullptr || field->choices.empty() || rarity.empty() || into.warnings.size() >= kMostWarnings ||
        std::ranges::contains(field->choices, rarity) ||
        std::ranges::contains(into.set.schema->rules->traits().otherRarities, rarity)) {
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
    for (const GameRules::Column& column : schema.rules->traits().columns) {
        if (std::ranges::contains(column.aliases, columnKey(name))) {
            return column.key;
        }
    }
    const Field* field = schema.findByAnyName(name);
    return field == nullptr ? "" : field->key;
}

void requireRoomForCards(std::size_t count, const std::filesystem::path& file) {
    if (count > limits::kCards) {
        throw Error({file}, "holds more than the limit of 200,000 cards");
    }
}

Face& Import::addCard(const Record& record, const Place& place) {
    job.throwIfCancelled();
    requireRoomForCards(set.cards.size() + 1, place.file);
    set.cards.push_back({.faces = {}});
    for (const Record& part : set.schema->rules->splitRecord(*set.schema, record)) {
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
    set.schema->rules->settle(set.cards[index]);
    return face;
}

bool Import::isBad(std::size_t index) const {
    return std::ranges::contains(badCards, index, &BadCard::index);
}

} // namespace triptych::cards
