#include "core/cards/formats/json_export.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
#include "core/io/text.h"

namespace triptych::cards {
namespace {

Json valueToJson(const Schema& schema, const Field& field, const Face& face) {
    const std::string& value = face[field.key];
    if (!face.has(field.key)) {
        return nullptr;
    }
    if (schema.usesMagicRules && field.key == key::kColors &&
        value.find_first_not_of(kColorLetters) == std::string::npos) {
        Json letters = Json::array();
        for (const char color : value) {
            letters.push_back(std::string(1, color));
        }
        return letters;
    }
    if (field.kind == FieldKind::Words) {
        return schema.usesMagicRules && field.key == key::kSubtypes ? subtypesOf(face) : field.items(value);
    }
    // Magic's power, toughness and loyalty are always strings.
    const bool isNumeric = field.kind == FieldKind::Number && (!schema.usesMagicRules || field.key == key::kManaValue);
    const auto number = parseInteger(value);
    return isNumeric && number ? Json(*number) : Json(value);
}

Json sideToJson(const Schema& schema, const Card& card, std::size_t index) {
    Json json = faceToJson(schema, card.faces[index]);
    if (card.faces.size() > 1) {
        json["faceName"] = json[key::kName];
        json[key::kName] = card.name();
        json["side"] = std::string(1, static_cast<char>('a' + index));
    }
    return json;
}

Json withoutNulls(const Json& object) {
    Json kept = Json::object();
    for (const auto& [key, value] : object.items()) {
        if (!value.is_null()) {
            kept[key] = value;
        }
    }
    return kept;
}

} // namespace

Json faceToJson(const Schema& schema, const Face& face) {
    Face shown = face;
    Json json{{key::kName, nullptr}};
    if (schema.usesMagicRules) {
        deriveFromCost(shown);
        for (const std::string& key :
             {key::kManaCost, key::kManaValue, key::kColors, key::kSupertypes, key::kTypes, key::kSubtypes}) {
            json[key] = nullptr;
        }
        if (shown.has(key::kTypes) && shown.has(key::kSubtypes) && shown.has(key::kSupertypes)) {
            json["type"] = typeLineOf(shown);
        }
    }
    for (const Field& field : schema.fields) {
        if (!shown[field.key].empty() || (field.isModelled() && !field.isHidden)) {
            json[field.key] = valueToJson(schema, field, shown);
        }
    }
    return json;
}

std::vector<Json> sidesToJson(const Schema& schema, const Card& card) {
    if (card.faces.size() > 1 && sharesOneSide(card)) {
        Json json = faceToJson(schema, card.front());
        json[key::kName] = card.name();
        for (const Face& face : card.faces) {
            json["faces"].push_back(faceToJson(schema, face));
        }
        return std::vector(1, json);
    }
    std::vector<Json> sides;
    sides.reserve(card.faces.size());
    for (std::size_t index = 0; index < card.faces.size(); ++index) {
        sides.push_back(sideToJson(schema, card, index));
    }
    return sides;
}

std::string formatMtgJson(const CardSet& set) {
    Json cards = Json::array();
    for (const Card& card : set.cards) {
        for (std::size_t index = 0; index < card.faces.size(); ++index) {
            Json json = withoutNulls(sideToJson(*set.schema, card, index));
            if (set.schema->usesMagicRules) {
                json.emplace(key::kLayout, "normal");
            }
            cards.push_back(std::move(json));
        }
    }
    const Json data{{"name", set.title}, {"code", set.code}, {"totalSetSize", set.cards.size()}, {"cards", cards}};
    return dumpJson({{"meta", {{"version", "5"}}}, {"data", data}}, 1) + '\n';
}

std::string formatJsonLines(const CardSet& set) {
    std::string lines;
    for (const Card& card : set.cards) {
        for (const Json& side : sidesToJson(*set.schema, card)) {
            lines += dumpJson(withoutNulls(side)) + '\n';
        }
    }
    return lines;
}

} // namespace triptych::cards
