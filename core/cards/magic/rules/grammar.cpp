#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/checks.h"
#include "core/cards/magic/type_line.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

constexpr std::array<std::string_view, 13> kTypeLists{"Creature",
                                                      "Artifact Creature",
                                                      "Enchantment Creature",
                                                      "Instant",
                                                      "Sorcery",
                                                      "Artifact",
                                                      "Enchantment",
                                                      "Land",
                                                      "Artifact Land",
                                                      "Planeswalker",
                                                      "Battle",
                                                      "Kindred Instant",
                                                      "Kindred Sorcery"};

/// The subtype that a line of the given rules text cannot do without, or "".
std::string_view impliedSubtype(const Face& face) {
    const std::string text = "\n" + face[key::kText];
    for (const auto& [start, subtype] : {std::pair("\nCrew ", "Vehicle"), std::pair("\nEquip {", "Equipment"),
                                         std::pair("\nEnchant ", "Aura"), std::pair("\nI — ", "Saga")}) {
        if (text.contains(start)) {
            return subtype;
        }
    }
    return {};
}

bool isWholeTypeList(const Face& face) {
    const std::string& types = face[key::kTypes];
    const auto subtypes = subtypesOf(face);
    const bool hasStats = !face[key::kPower].empty() || !face[key::kToughness].empty();
    const bool lacksStats = face.has(key::kPower) && face[key::kPower].empty();
    const bool isCreature = face.hasWord(key::kTypes, "Creature");
    const bool isVehicle = face.hasWord(key::kSubtypes, "Vehicle") || face.hasWord(key::kSubtypes, "Spacecraft") ||
                           face[key::kText].contains("Crew ");
    const bool isPaidFor =
        !face[key::kManaCost].empty() || !face[key::kColors].empty() || parseInteger(face[key::kManaValue]) > 0;
    const bool hasNoCost = face.has(key::kManaCost) && face[key::kManaCost].empty() && face[key::kLayout].empty();
    const bool isLand = face.hasWord(key::kTypes, "Land");
    const std::string_view implied = impliedSubtype(face);
    const bool suitsText = implied.empty() || face.has(key::kSubtypes) || suitsTypes(implied, face);
    return std::ranges::contains(kTypeLists, types) && suitsText &&
           (!isCreature || (implied != "Vehicle" && !face.hasWord(key::kSubtypes, "Vehicle"))) &&
           std::ranges::all_of(subtypes, [&](const std::string& subtype) { return suitsTypes(subtype, face); }) &&
           (isCreature ? !lacksStats : !hasStats || isVehicle) &&
           (isLand ? !isPaidFor : !hasNoCost || hasStats || !subtypes.empty() || isPaidFor) &&
           (face[key::kLoyalty].empty() || types == "Planeswalker") &&
           (types != "Battle" || !face[key::kDefense].empty() || !subtypes.empty());
}

/// A card may be colourless by an ability and cost coloured mana all the same.
bool mayCostAnyColor(const Face& face) {
    return face[key::kColors].empty() && toLower(face[key::kText]).starts_with("devoid");
}

bool fitsColors(int manaValue, std::size_t colors) {
    return std::cmp_less_equal(colors, 2LL * manaValue); // A hybrid symbol holds two.
}

bool isStartOfCost(const std::string& start, const Face& face) {
    const auto symbols = symbolsOf(start);
    const std::string& colors = face[key::kColors];
    const std::string paid = colorsOf(start);
    const int left = parseInteger(face[key::kManaValue]).value_or(0) - manaValueOf(start);
    const auto isGeneric = [](const std::string& symbol) { return parseInteger(symbol).has_value(); };
    if (left < 0 || face.hasWord(key::kTypes, "Land") || std::ranges::count_if(symbols, isGeneric) > 1 ||
        (start.contains("{0}") && start != "{0}") ||
        !std::ranges::all_of(symbols, [](const auto& symbol) { return manaSymbol(symbol).has_value(); }) ||
        parseManaCost(start) != start) {
        return false;
    }
    if (mayCostAnyColor(face)) {
        return true;
    }
    const bool isInColors = std::ranges::all_of(paid, [&](char color) { return colors.contains(color); });
    if (!isInColors || !fitsColors(left, colors.size() - paid.size())) {
        return false;
    }
    // X comes first, so the first symbol settles it.
    if (symbols.size() == 1) {
        return symbols[0] == "X" ? usesX(face) : !needsXInCost(face);
    }
    return true;
}

bool isWholeCost(const Face& face) {
    const std::string& cost = face[key::kManaCost];
    if (cost.empty()) {
        return face.hasWord(key::kTypes, "Land") || face.hasWord(key::kSupertypes, "Token") ||
               face.hasWord(key::kTypes, "Emblem") || (!face[key::kLayout].empty() && face[key::kManaValue] == "0");
    }
    return manaValueOf(cost) == parseInteger(face[key::kManaValue]) &&
           (mayCostAnyColor(face) || colorsOf(cost) == face[key::kColors]);
}

bool isWholeColorsOrValue(const Face& face) {
    const auto value = parseInteger(face[key::kManaValue]);
    if (face.hasWord(key::kTypes, "Land")) {
        return value.value_or(0) == 0 && (value || face[key::kColors].empty());
    }
    if (face.hasWord(key::kSupertypes, "Token") || face.hasWord(key::kTypes, "Emblem")) {
        return value.value_or(0) == 0;
    }
    return !value || !face[key::kLayout].empty() || fitsColors(*value, face[key::kColors].size());
}

} // namespace

bool MagicRules::isWholeValue(const std::string& key, const Face& face) const {
    if (key == key::kTypes) {
        return isWholeTypeList(face);
    }
    if (key == key::kSubtypes) {
        const std::string_view implied = impliedSubtype(face);
        const bool suitsText = implied.empty() || !suitsTypes(implied, face) || face.hasWord(key, implied);
        return suitsText && (face[key].empty() ? !needsSubtype(face) : !face[key].ends_with("Time"));
    }
    if (key == key::kManaCost) {
        return isWholeCost(face);
    }
    if (key == key::kColors || key == key::kManaValue) {
        return isWholeColorsOrValue(face);
    }
    if (key == key::kPower || key == key::kToughness) {
        const std::string text = toLower(face[key::kText]);
        const bool isDefined = text.contains(key + " is equal to") || text.contains("power and toughness are each");
        const bool survives = key != key::kToughness || face[key] != "0" || text.contains("+1") ||
                              text.contains("copy") || !face.hasWord(key::kTypes, "Creature");
        return face[key].contains('*') == isDefined && survives;
    }
    return key != key::kRarity || face[key] != "special";
}

bool MagicRules::isStartOfValue(const std::string& key, const std::string& start, const Face& face) const {
    if (key == key::kTypes) {
        return std::ranges::any_of(kTypeLists, [&](std::string_view types) {
            if (!types.starts_with(start)) {
                return false;
            }
            Face typed = face;
            typed.fields[key] = types;
            return isWholeTypeList(typed);
        });
    }
    if (key == key::kSubtypes) {
        // These only make sense on a card with a second face.
        const std::string last = start.substr(start.rfind(' ') + 1);
        const std::string_view implied = impliedSubtype(face);
        const bool suitsText = implied.empty() || !suitsTypes(implied, face) || start.starts_with(implied);
        return suitsText && suitsTypes(last, face) && last != "Adventure" && last != "Omen" && last != "Room";
    }
    if (key == key::kSupertypes) {
        return start == "Legendary" || start == "Snow";
    }
    return key != key::kManaCost || isStartOfCost(start, face);
}

/// Generic mana and one symbol of each colour, for a mana value so large that no model has a token for it.
std::optional<std::string> MagicRules::dictate(const Field& field, const Face& given, const Face& draft) const {
    const int manaValue = parseInteger(given[key::kManaValue]).value_or(0);
    if (field.key != key::kManaCost || given.has(field.key) || manaValue <= 12) {
        return std::nullopt;
    }
    const std::string& colors = draft[key::kColors];
    const int generic = manaValue - static_cast<int>(colors.size());
    return parseManaCost(fmt::format("{}{}", generic > 0 || colors.empty() ? std::to_string(generic) : "", colors));
}

/// Invented words suit a legend's own name. A whole word at the start of a character's would be a real one's name.
GameRules::Naming MagicRules::namingOf(const Face& face) const {
    const bool isPlaneswalker = face.hasWord(key::kTypes, "Planeswalker");
    const bool isLegend = isPlaneswalker || face.hasWord(key::kSupertypes, "Legendary");
    const bool isCharacter = isPlaneswalker || face.hasWord(key::kTypes, "Creature");
    return {.allowsComma = isLegend, .allowsInventedWord = isLegend, .needsInventedWord = isLegend && isCharacter};
}

/// A planeswalker's subtype is its own name, so whichever of the two the model wrote follows the other.
void MagicRules::matchName(Face& face, const Face& given) const {
    const std::string name = face[key::kName];
    const std::size_t end = std::min(name.find_first_of(", "), name.size());
    if (face[key::kTypes] != "Planeswalker" || name.empty()) {
        return;
    }
    if (!given.has(key::kSubtypes)) {
        face.fields[key::kSubtypes] = name.substr(0, end);
    } else if (!given.has(key::kName) && !given[key::kSubtypes].empty() && !name.starts_with(given[key::kSubtypes])) {
        face.fields[key::kName] = given[key::kSubtypes] + name.substr(end);
    }
}

} // namespace triptych::cards
