#include "core/cards/game_rules.h"

#include "core/cards/card_format.h"
#include "core/cards/mana_cost.h"
#include "core/cards/printed_text.h"
#include "core/cards/rules_text.h"
#include "core/cards/set_rules.h"
#include "core/io/json.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

const GameRules& plainRules() {
    static const GameRules rules;
    return rules;
}

std::string GameRules::spell(const Field& field, std::string_view typed) const {
    const auto found = std::ranges::find(field.choices, columnKey(typed), columnKey);
    return found == field.choices.end() ? std::string(typed) : *found;
}

std::vector<std::string> GameRules::subtypesOf(const Face& face) const {
    return splitWords(face[key::kSubtypes]);
}

std::string GameRules::canonicalText(const Face& face) const {
    return plainWording(withSelfMarked(face));
}

std::string GameRules::describeType(const Field& field, const Face& face) const {
    return face[field.appliesTo.begin()->first];
}

void GameRules::print(const Schema& schema, const Face& face, PrintedText& text) const {
    std::vector<std::string> kinds;
    for (const Field& field : schema.fields) {
        const std::string& value = face[field.key];
        if (value.empty()) {
            continue;
        }
        if (&field == schema.costField() || field.kind == FieldKind::ManaCost) {
            text.cost = value.contains('{') ? symbolsOf(value) : std::vector{value};
        } else if (field.kind == FieldKind::Number) {
            text.stats.push_back(field.label + " " + value);
        } else if ((field.kind == FieldKind::Choice && field.key != key::kRarity) || field.kind == FieldKind::Words) {
            kinds.push_back(value);
        }
    }
    text.typeLine = join(kinds, " · ");
}

std::string GameRules::shelfOf(const Schema& schema, const Face& face) const {
    const Field* side = schema.sideField();
    return side == nullptr ? "" : face[side->key];
}

const SetRules& GameRules::setRules() const {
    static const SetRules rules;
    return rules;
}

std::span<const CardFormat> GameRules::formats() const {
    return {};
}

std::vector<std::string> GameRules::postedLines(const Schema& schema, const Face& face) const {
    std::vector lines{face[key::kName], face[key::kText]};
    for (const Field& field : schema.fields) {
        if (field.isModelled() && field.key != key::kName && field.key != key::kText && !face[field.key].empty()) {
            lines.push_back(field.label + ": " + face[field.key]);
        }
    }
    return lines;
}

Json GameRules::toJson(const Schema& schema, const Face& face) const {
    Json json{{key::kName, nullptr}};
    for (const Field& field : schema.fields) {
        const std::string& value = face[field.key];
        if (value.empty() && (!field.isModelled() || field.isHidden)) {
            continue;
        }
        if (!face.has(field.key)) {
            json[field.key] = nullptr;
        } else if (field.kind == FieldKind::Words) {
            json[field.key] = field.items(value);
        } else {
            const auto number = field.kind == FieldKind::Number ? parseInteger(value) : std::nullopt;
            json[field.key] = number ? Json(*number) : Json(value);
        }
    }
    return json;
}

} // namespace triptych::cards
