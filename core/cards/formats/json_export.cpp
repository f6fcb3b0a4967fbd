#include "core/cards/formats/json_export.h"

#include "core/cards/game_rules.h"
#include "core/common/mapped.h"

namespace triptych::cards {
namespace {

Json sideToJson(const Schema& schema, const Card& card, std::size_t index) {
    Json json = schema.rules->toJson(schema, card.faces[index]);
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

std::vector<Json> sidesToJson(const Schema& schema, const Card& card) {
    if (card.faces.size() > 1 && sharesOneSide(card)) {
        Json json = schema.rules->toJson(schema, card.front());
        json[key::kName] = card.name();
        for (const Face& face : card.faces) {
            json["faces"].push_back(schema.rules->toJson(schema, face));
        }
        return std::vector(1, json);
    }
    return mapped(std::views::iota(0UZ, card.faces.size()),
                  [&](std::size_t index) { return sideToJson(schema, card, index); });
}

std::string formatMtgJson(const CardSet& set) {
    Json cards = Json::array();
    for (const Card& card : set.cards) {
        for (std::size_t index = 0; index < card.faces.size(); ++index) {
            Json json = withoutNulls(sideToJson(*set.schema, card, index));
            if (const std::string& plain = set.schema->rules->traits().plainLayout; !plain.empty()) {
                json.emplace(key::kLayout, plain);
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
