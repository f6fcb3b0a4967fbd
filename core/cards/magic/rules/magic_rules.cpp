#include "core/cards/magic/rules/magic_rules.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

Face blank(std::string_view typeLine, decltype(Face::fields) fields) {
    Face face{.fields = std::move(fields)};
    setTypeLine(face, typeLine);
    return face;
}

GameRules::Traits magicTraits() {
    const decltype(Face::fields) neverCast{{key::kManaCost, ""}, {key::kRarity, "common"}};
    return {.columns = {{key::kTypeLine, "Type line", {"type", "typeline", "cardtype"}},
                        {key::kPowerToughness, "Power/toughness", {"pt", "powertoughness", "powtough", "stats"}}},
            .typeLineKeys = {key::kTypes, key::kSupertypes, key::kSubtypes},
            .leadingColumns = {key::kName, key::kManaCost, key::kTypeLine, key::kRarity, key::kText, key::kPower,
                               key::kToughness},
            .otherRarities = {"special", "bonus", "basic land", "basic", "land", "token", "masterpiece"},
            .plainLayout = "normal",
            .blankCards = {{"addToken", "Add &Token", blank("Token Creature", neverCast)},
                           {"addEmblem", "Add &Emblem", blank("Emblem", neverCast)}},
            .secondFaces = {{"transform", "&Transforming Back", blank("", {{key::kManaCost, ""}})},
                            {"modal_dfc", "&Modal Back"},
                            {"split", "&Split Half"},
                            {"adventure", "&Adventure", blank("Sorcery — Adventure", {})}},
            .numbersInRow = 6,
            .fieldMarkers = 8,
            .frame = "magic"};
}

} // namespace

MagicRules::MagicRules() : GameRules(magicTraits()) {}

std::string MagicRules::spell(const Field& field, std::string_view typed) const {
    if (field.kind == FieldKind::Words) {
        return GameRules::spell(field, capitalised(std::string(typed)));
    }
    const std::string lower = toLower(typed);
    if (field.key == key::kColors) {
        return parseColors(typed);
    }
    if (field.key == key::kLayout) {
        // A layout that follows from the card's text tells a model nothing.
        const bool isPlain = std::ranges::contains(std::array{"normal", "saga", "class", "case", "mutate", "leveler",
                                                              "prototype", "token", "emblem", "reversible_card"},
                                                   lower);
        return isPlain ? "" : lower;
    }
    const auto isMeant = [&](const std::string& choice) {
        return lower == choice.substr(0, 1) || lower.starts_with(choice);
    };
    const auto found = std::ranges::find_if(field.choices, isMeant);
    return found == field.choices.end() ? lower : *found;
}

std::string MagicRules::describe(const Field& field, const std::string& value) const {
    return field.key == key::kColors ? describeColors(value) : value;
}

void MagicRules::derive(Face& face) const {
    deriveFromCost(face);
}

void MagicRules::setTypeLine(Face& face, std::string_view typed) const {
    cards::setTypeLine(face, typed);
}

std::string MagicRules::typedTypeLine(const Face& face) const {
    return cards::typedTypeLine(face);
}

std::vector<std::string> MagicRules::subtypesOf(const Face& face) const {
    return cards::subtypesOf(face);
}

std::string MagicRules::canonicalText(const Face& face) const {
    return oracleText(face);
}

bool MagicRules::needsCost(const Face& face) const {
    return !face.hasWord(key::kTypes, "Land");
}

} // namespace triptych::cards
