// The checks on everything outside the text box.

#include "core/cards/language/corpus_facts.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/checks.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace triptych::cards {
namespace {

/// The card type that a subtype belongs to, for all but creature and planeswalker types.
std::string_view ownerOf(std::string_view subtype) {
    static const std::map<std::string_view, std::string_view> subtypesByType{
        {"Artifact", "Attraction Blood Bobblehead Book Clue Contraption Equipment Food Fortification Gold Incubator "
                     "Infinity Junk Lander Map Powerstone Spacecraft Stone Treasure Vehicle"},
        {"Enchantment", "Aura Background Cartouche Case Class Curse Role Room Rune Saga Shard Shrine"},
        {"Land", "Cave Desert Forest Gate Island Lair Locus Mine Mountain Plains Planet Power-Plant Sphere Swamp "
                 "Tower Town Urza's"},
        {"Instant", "Adventure Arcane Chorus Lesson Omen Trap"},
        {"Battle", "Siege"}};
    for (const auto& [type, subtypes] : subtypesByType) {
        if (std::ranges::contains(split(subtypes, ' '), subtype)) {
            return type;
        }
    }
    return {};
}

/// One of the commoner creature types. Any other word on a card that is no creature is the designer's own subtype.
bool isCreatureType(std::string_view subtype) {
    static const auto types = split(
        "Advisor Ally Angel Ape Archer Artificer Assassin Avatar Barbarian Bat Bear Beast Berserker Bird Boar Cat "
        "Centaur Cleric Crab Demon Devil Dinosaur Djinn Dog Dragon Drake Druid Dryad Dwarf Eldrazi Elemental Elephant "
        "Elf Faerie Fish Fox Frog Fungus Giant Goblin God Golem Griffin Horror Horse Human Hydra Illusion Imp Insect "
        "Knight Kraken Lizard Merfolk Minotaur Monk Ninja Noble Ogre Ooze Orc Phoenix Pirate Plant Rat Rogue Samurai "
        "Scout Serpent Shaman Shapeshifter Skeleton Sliver Snake Soldier Sphinx Spider Spirit Treefolk Troll Turtle "
        "Unicorn Vampire Wall Warlock Warrior Werewolf Wizard Wolf Wurm Zombie",
        ' ');
    return std::ranges::contains(types, subtype);
}

void checkTypeCombination(const Face& face, Findings& findings) {
    std::vector<std::string> types = splitWords(face[key::kTypes]);
    std::erase_if(types, [](const std::string& type) { return type == "Kindred" || type == "Tribal"; });
    const auto isSpellType = [](const std::string& type) { return type == "Instant" || type == "Sorcery"; };
    if (!isPermanent(face) && !std::ranges::all_of(types, isSpellType)) {
        findings.push_back({"types", key::kTypes,
                            fmt::format("The types \"{}\" cannot be combined: an instant or sorcery is nothing else.",
                                        face[key::kTypes])});
    }
    for (const std::string& subtype : subtypesOf(face)) {
        if (!types.empty() && !ownerOf(subtype).empty() && !suitsTypes(subtype, face)) {
            findings.push_back(
                {"subtypes", key::kSubtypes,
                 fmt::format(R"(The subtype "{}" does not go with the type "{}".)", subtype, face[key::kTypes])});
        }
    }
}

bool hasOwnColorRule(const Face& face) {
    const std::string text = toLower(face[key::kText]);
    return text.contains("devoid") || text.contains(" is colorless") || text.contains("all colors") ||
           manaValueOf(face[key::kManaCost]) == 0 || !face[key::kLayout].empty();
}

void checkCostAgreement(const Face& face, Findings& findings) {
    const std::string& cost = face[key::kManaCost];
    const bool isOnlyFace = face[key::kLayout].empty();
    if (face.hasWord(key::kTypes, "Land") &&
        (!cost.empty() || (isOnlyFace && parseInteger(face[key::kManaValue]) > 0))) {
        findings.push_back(
            {"cost", key::kManaCost, "The type Land contradicts the cost or mana value: lands have no mana cost."});
    } else if (face.has(key::kManaCost) && isOnlyFace && !face[key::kManaValue].empty() &&
               parseInteger(face[key::kManaValue]) != manaValueOf(cost)) {
        findings.push_back({"cost", key::kManaValue,
                            fmt::format("Mana value {} contradicts the cost \"{}\", which comes to {}.",
                                        face[key::kManaValue], cost, manaValueOf(cost))});
    }
}

void checkTypes(const Face& face, Findings& findings) {
    if (face[key::kTypes].empty()) {
        findings.push_back({"types", key::kTypes, "The card has no type."});
        return;
    }
    for (const auto& [key, isLegal] :
         {std::pair(key::kTypes, &isCardType), std::pair(key::kSupertypes, &isSupertype)}) {
        for (const std::string& word : splitWords(face[key])) {
            if (!isLegal(word)) {
                findings.push_back({"types", key, fmt::format("\"{}\" is not one of Magic's {}.", word, key)});
            }
        }
    }
    checkTypeCombination(face, findings);
    for (const std::string& subtype : subtypesOf(face)) {
        if (isCreatureType(subtype) && !suitsTypes(subtype, face) && !face.hasWord(key::kTypes, "Emblem")) {
            findings.push_back(
                {"subtypes", key::kSubtypes,
                 fmt::format(R"("{}" is not a subtype of "{}". Creature types need a Creature or Kindred card.)",
                             subtype, face[key::kTypes])});
        }
    }
    if (face.hasWord(key::kTypes, "Creature") && face[key::kSubtypes].empty()) {
        findings.push_back({"subtypes", key::kSubtypes, "A creature needs a creature type."});
    }
    // Custom sets call a creature basic to let a deck hold any number of it.
    if (face.hasWord(key::kSupertypes, "Basic") && !face.hasWord(key::kTypes, "Land") &&
        !face.hasWord(key::kTypes, "Creature")) {
        findings.push_back({"types", key::kSupertypes, "Only a land or a creature can be basic."});
    }
}

void checkCost(const Face& face, Findings& findings) {
    checkCostAgreement(face, findings);
    const bool isNeverCast = face.hasWord(key::kTypes, "Land") || face.hasWord(key::kTypes, "Emblem") ||
                             face.hasWord(key::kSupertypes, "Token") || !face[key::kLayout].empty();
    if (face[key::kManaCost].empty() && !isNeverCast && !toLower(face[key::kText]).contains("suspend")) {
        findings.push_back({"cost", key::kManaCost, "A spell needs a mana cost. Use 0 to make it free."});
    }
    const bool costsX = face[key::kManaCost].contains('X');
    if (!costsX && needsXInCost(face)) {
        findings.push_back({"x", key::kText, "X is used but never defined: put {X} in a cost, or say \"where X is\"."});
    } else if (costsX && !usesX(face)) {
        findings.push_back({"x", key::kManaCost, "The cost has {X}, but the rules text never uses X."});
    }
}

/// Rare means that none of the card's colours has even 4% of the one-coloured cards that use the word.
void adviseOnColor(const std::map<std::string, WordUsage>& usages, const std::string& word, const std::string& field,
                   const std::string& colors, Findings& findings) {
    const auto usage = usages.find(word);
    if (usage == usages.end() || colors.empty()) {
        return;
    }
    const auto& counts = usage->second.byColor;
    const int total = std::accumulate(counts.begin(), counts.end(), 0);
    int most = 0;
    for (const char color : colors) {
        most = std::max(most, counts.at(kColorLetters.find(color)));
    }
    if (total >= 25 && most * 25 < total) {
        const auto usual = kColorLetters.substr(std::ranges::max_element(counts) - counts.begin(), 1);
        findings.push_back(
            {"color", field,
             fmt::format("{} is rare in {} ({} of {} one-coloured cards). It is most often {}.", capitalised(word),
                         describeColors(colors), most, total, describeColors(usual))});
    }
}

} // namespace

bool suitsTypes(std::string_view subtype, const Face& face) {
    const std::string_view owner = ownerOf(subtype);
    if (owner.empty()) {
        return needsSubtype(face) && !face.hasWord(key::kTypes, "Battle");
    }
    return owner == "Instant" ? !isPermanent(face) : face.hasWord(key::kTypes, owner);
}

std::string MagicRules::describeType(const Field& /*field*/, const Face& face) const {
    return typeLineOf(face);
}

/// A Spacecraft may lack power and toughness, and a planeswalker keeps its loyalty as it transforms.
bool MagicRules::mayLack(const Field& field, const Face& face) const {
    return face.hasWord(key::kSubtypes, "Spacecraft") ||
           (field.key == key::kLoyalty && face[key::kLayout] == "transform" && face[key::kManaCost].empty());
}

bool MagicRules::mayHaveAnyField(const Face& face) const {
    return hasOwnType(face);
}

bool MagicRules::recognizes(const Face& face) const {
    const auto types = splitWords(face[key::kTypes]);
    return !types.empty() && isCardType(types.back());
}

void MagicRules::findProblems(const Face& face, Findings& findings) const {
    checkTypes(face, findings);
    checkCost(face, findings);
    checkText(face, findings);
    checkReferences(face, findings);
}

void MagicRules::countUsage(const Face& face, WordUsage& usage) const {
    usage.onSpells += isPermanent(face) ? 0 : 1;
    const std::string colors = face.has(key::kColors) ? face[key::kColors] : printedColors(face);
    if (colors.size() == 1 && kColorLetters.contains(colors)) {
        ++usage.byColor.at(kColorLetters.find(colors));
    }
}

void MagicRules::findAdvice(const Face& face, const CorpusFacts& facts, Findings& findings) const {
    const std::string colors = printedColors(face);
    for (const std::string& subtype : subtypesOf(face)) {
        adviseOnColor(facts.subtypes, subtype, key::kSubtypes, colors, findings);
        if (!suitsTypes(subtype, face) && ownerOf(subtype).empty() && !isCreatureType(subtype) && countsInSet(face)) {
            findings.push_back(
                {"own-subtype", key::kSubtypes,
                 fmt::format(R"(No real {} has the subtype "{}".)", toLower(face[key::kTypes]), subtype)});
        }
    }
    for (const std::string& keyword : keywordsOf(canonicalText(face))) {
        adviseOnColor(facts.keywords, keyword, key::kText, colors, findings);
    }
}

void MagicRules::findContradictions(const Face& given, Findings& findings) const {
    checkTypeCombination(given, findings);
    checkCostAgreement(given, findings);
    const std::string& colors = given[key::kColors];
    if (given.has(key::kManaCost) && given.has(key::kColors) && colors != colorsOf(given[key::kManaCost]) &&
        !hasOwnColorRule(given)) {
        findings.push_back(
            {"cost", key::kColors,
             fmt::format("Colours \"{}\" contradict the cost \"{}\", which is {}.", describeColors(colors),
                         given[key::kManaCost], describeColors(colorsOf(given[key::kManaCost])))});
    }
    if (!given.has(key::kManaCost) && !given[key::kManaValue].empty()) {
        const auto value = parseInteger(given[key::kManaValue]);
        if (!value || value < 0) {
            findings.push_back({"cost", key::kManaValue, "Mana value should be a whole number from 0."});
        } else if (given[key::kLayout].empty() && std::ssize(colors) > 2LL * *value) {
            findings.push_back({"cost", key::kColors,
                                fmt::format("Colours \"{}\" contradict mana value {}: no cost that small holds them.",
                                            describeColors(colors), *value)});
        }
    }
    const bool hasStats = !given[key::kPower].empty() || !given[key::kToughness].empty();
    if (hasStats && !given[key::kLoyalty].empty() && !given.has(key::kTypes)) {
        findings.push_back(
            {"misplaced", key::kLoyalty, "Loyalty contradicts power and toughness: no card type has both."});
    }
    if (hasStats && given.has(key::kTypes) && !given.hasWord(key::kTypes, "Creature") &&
        !given.hasWord(key::kTypes, "Artifact") && !hasOwnType(given)) {
        findings.push_back(
            {"misplaced", key::kPower,
             fmt::format("Power and toughness contradict the type \"{}\", which has none.", given[key::kTypes])});
    }
}

} // namespace triptych::cards
