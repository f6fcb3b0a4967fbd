#include "core/cards/own_game/game_draft.h"

#include "core/cards/formats/table_format.h"
#include "core/cards/games/games.h"
#include "core/cards/schema_inference.h"
#include "core/common/views.h"
#include "core/io/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

/// A model settles what kind of card it is, writes its text, fits the numbers to that, and then names it.
constexpr std::array kFillingOrder{FieldKind::Choice,   FieldKind::Words, FieldKind::Text, FieldKind::Number,
                                   FieldKind::ManaCost, FieldKind::Name,  FieldKind::Note};

/// How many to print is nothing for a model to learn.
constexpr std::array kNamesOfCounts{"qty", "quantity", "count"};
constexpr std::array kNamesOfCosts{"price", "mana", "manacost", "energy", "gold"};

std::string keyOf(const Field& field) {
    if (field.kind == FieldKind::Name || field.kind == FieldKind::Text) {
        return field.kind == FieldKind::Name ? key::kName : key::kText;
    }
    if (!field.key.empty() && field.key != key::kName && field.key != key::kText) {
        return field.key;
    }
    const std::string plain = columnKey(field.label);
    if (plain == key::kName || plain == key::kText) {
        return "other " + plain;
    }
    return plain == key::kRarity || plain == key::kSubtypes ? plain : field.label;
}

void requireSound(std::span<const Field> fields) {
    std::set<std::string> labels;
    for (const auto& [index, field] : enumerated(fields)) {
        if (field.label.empty()) {
            throw Error(fmt::format("field {} has no name", index + 1));
        }
        if (!labels.insert(columnKey(field.label).empty() ? field.label : columnKey(field.label)).second) {
            throw Error(fmt::format("two fields are called \"{}\"", field.label));
        }
    }
    if (std::ranges::count(fields, FieldKind::Name, &Field::kind) != 1 ||
        std::ranges::count(fields, FieldKind::Text, &Field::kind) != 1) {
        throw Error("exactly one field must hold the card's name, and one its rules text");
    }
}

/// `earlier` are the fields before it, on which alone it may depend.
Json jsonOf(const Field& field, const Json& before, const Json& earlier) {
    const auto hasKey = [](const std::string& key) {
        return [key](const Json& other) { return other.at("key") == key; };
    };
    const auto old = std::ranges::find_if(before, hasKey(field.key));
    Json json = old == before.end() ? Json::object() : *old;
    json.update(
        {{"key", keyOf(field)}, {"label", field.label}, {"kind", nameOf(field.kind)}, {"optional", field.isOptional}});
    auto appliesTo = field.appliesTo;
    std::erase_if(appliesTo, [&](const auto& on) { return std::ranges::none_of(earlier, hasKey(on.first)); });
    for (const auto& [key, value] :
         Json{{"choices", field.choices}, {"aliases", field.aliases}, {"appliesTo", appliesTo}}.items()) {
        value.empty() ? void(json.erase(key)) : void(json[key] = value);
    }
    return json;
}

} // namespace

GameDraft GameDraft::blank() {
    return {.fields = {{.label = "Name", .kind = FieldKind::Name},
                       {.label = "Type", .kind = FieldKind::Choice, .choices = {"Unit", "Action"}},
                       {.label = "Rules text", .kind = FieldKind::Text, .isOptional = true},
                       {.label = "Cost", .kind = FieldKind::Number}}};
}

GameDraft GameDraft::of(const Schema& schema) {
    const std::size_t ownFields = parseJson(schema.source, {schema.file}).at("fields").size();
    GameDraft draft{schema.title, {schema.fields.begin(), schema.fields.begin() + ownFields}, schema.source};
    std::ranges::stable_partition(draft.fields, [](const Field& field) { return field.kind == FieldKind::Name; });
    return draft;
}

GameDraft GameDraft::of(const Table& table) {
    const Schema inferred = parseSchema(inferSchema(table, table.file.stem().string()), table.file);
    const Schema bare = blank().finish({});
    GameDraft draft{.title = inferred.title};
    bool hasCost = inferred.costField() != nullptr;
    for (const auto& [column, name] : enumerated(table.header)) {
        // The notes of every game, such as the artist, need no field of their own.
        const Field* common = bare.findByAnyName(name);
        const Field* guess = inferred.findByAnyName(name);
        const bool isEssential = guess != nullptr && (guess->kind == FieldKind::Name || guess->kind == FieldKind::Text);
        if (name.empty() || table.findColumn({name}) != column ||
            (common != nullptr && !common->isModelled() && !isEssential)) {
            continue;
        }
        const bool isOwn = guess != nullptr && guess->label == name &&
                           (isEssential || !std::ranges::contains(kNamesOfCounts, columnKey(name)));
        Field& field = draft.fields.emplace_back(isOwn ? *guess : Field{.label = name, .isOptional = true});
        field.key.clear();
        field.aliases = {name};
        if (field.kind == FieldKind::Number && !hasCost && std::ranges::contains(kNamesOfCosts, columnKey(name))) {
            field.aliases.emplace_back("cost");
            hasCost = true;
        }
    }
    for (Field& field : draft.fields) {
        field.key = keyOf(field);
        for (const auto& [column, values] : std::exchange(field.appliesTo, {})) {
            field.appliesTo[keyOf({.label = column})] = values;
        }
    }
    return draft;
}

Schema GameDraft::finish(const std::filesystem::path& file) const {
    requireSound(fields);
    Json json = source.empty() ? Json{{"format", "triptych-card-game"}, {"version", 1}, {"id", file.stem().string()}}
                               : parseJson(source, {file});
    json["title"] = title.empty() ? file.stem().string() : title;
    std::vector<Field> ordered = fields;
    std::ranges::stable_sort(ordered, {},
                             [](const Field& field) { return std::ranges::find(kFillingOrder, field.kind); });
    const Json before = std::exchange(json["fields"], Json::array());
    for (const Field& field : ordered) {
        json["fields"].push_back(jsonOf(field, before, json["fields"]));
    }
    return parseSchema(dumpJson(json, 2) + '\n', file);
}

Import finishedCards(const Table& table, std::shared_ptr<const Schema> schema) {
    Import import{.set = {.schema = std::move(schema)}};
    importTable(table, guessMapping(*import.set.schema, table), import);
    for (Card& card : import.set.cards) {
        for (const Field& field : import.set.schema->fields) {
            if (field.isModelled() && field.isOptional && card.front().has(key::kName)) {
                card.front().fields.emplace(field.key, "");
            }
        }
    }
    return import;
}

} // namespace triptych::cards
