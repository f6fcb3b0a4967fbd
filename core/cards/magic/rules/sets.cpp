#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/magic/tokens.h"
#include "core/cards/magic/type_line.h"

#include <algorithm>

namespace triptych::cards {
namespace {

/// Stands in an outline for any pair of colours.
const std::string kGold = "gold";

bool isLand(const Face& face) {
    return face.hasWord(key::kTypes, "Land");
}

/// Those that a land makes, or that any other card has.
std::string colorsAtStake(const Face& face) {
    std::string symbols;
    for (const std::string& symbol : symbolsOf(isLand(face) ? face[key::kText] : "")) {
        symbols += symbol;
    }
    return colorsAmong(symbols + printedColors(face));
}

bool isCastable(const Face& face, std::string_view colors) {
    const auto isThere = [&](char color) { return colors.contains(color); };
    if (isLand(face) || !face[key::kManaCost].contains('{')) {
        const std::string own = colorsAtStake(face);
        return isLand(face) && own.size() > colors.size() ? std::ranges::count_if(own, isThere) == std::ssize(colors)
                                                          : std::ranges::all_of(own, isThere);
    }
    return std::ranges::all_of(symbolsOf(face[key::kManaCost]), [&](const std::string& symbol) {
        const std::string wanted = colorsAmong(symbol);
        const bool hasOtherWay = symbol.find_first_of("2CP") != std::string::npos;
        return wanted.empty() || hasOtherWay || std::ranges::any_of(wanted, isThere);
    });
}

class MagicSetRules final : public SetRules {
public:
    /// The draft booster without its basic land.
    std::vector<BoosterSlot> boosterSlots(const Schema& /*schema*/) const override {
        return {{"Common", 10, {{"common", 1}}},
                {"Uncommon", 3, {{"uncommon", 1}}},
                {"Rare", 1, {{"rare", 2}, {"mythic", 1}, {"special", 1}, {"bonus", 1}, {"masterpiece", 1}}}};
    }

    bool goesInBoosters(const Face& face) const override {
        return !face.hasWord(key::kSupertypes, "Token") && !face.hasWord(key::kTypes, "Emblem") &&
               !face.hasWord(key::kSupertypes, "Basic") && face[key::kRarity] != "token";
    }

    TokenLinks linkTokens(const CardSet& set) const override { return cards::linkTokens(set); }

    std::span<const std::string> deckColors() const override { return pairs_; }

    bool fitsDeck(const Card& card, std::string_view colors) const override {
        return std::ranges::any_of(card.faces, [&](const Face& face) {
            return (&face == &card.front() || !face[key::kManaCost].empty()) && isCastable(face, colors);
        });
    }

    std::span<const PlanGroup> planGroups() const override { return groups_; }

    std::string groupOf(const Face& face) const override {
        if (isLand(face)) {
            return "land";
        }
        const std::string colors = printedColors(face);
        if (colors.size() > 1 || face[key::kColors] == kGold) {
            return kGold;
        }
        const bool isSettled =
            !face[key::kManaCost].empty() || face.has(key::kColors) || face.hasWord(key::kTypes, "Artifact");
        return colors.empty() && isSettled ? "colourless" : colors;
    }

    bool isCreature(const Face& face) const override { return face.hasWord(key::kTypes, "Creature"); }

    Face outlineOf(const Face& face) const override {
        constexpr std::array kTypes{"Land", "Creature", "Planeswalker", "Instant", "Sorcery", "Artifact"};
        const auto* type =
            std::ranges::find_if(kTypes, [&](const char* one) { return face.hasWord(key::kTypes, one); });
        Face outline{.fields = {{key::kTypes, type == kTypes.end() ? "Enchantment" : *type}}};
        if (!isLand(face)) {
            const std::string colors = printedColors(face);
            // One mana pays for no card of two colours but a hybrid.
            const int cost = std::max(manaValueOf(face[key::kManaCost]), colors.size() > 1 ? 2 : 1);
            outline.fields[key::kColors] = colors.size() > 1 ? kGold : colors;
            outline.fields[key::kManaValue] = std::to_string(std::min(cost, 7));
        }
        return outline;
    }

    /// A gold card and a dual land get the pair of colours that their like has least of.
    void finishSlot(Face& slot, std::span<const Card> others) const override {
        const std::string group = groupOf(slot);
        if (group == kGold || (isLand(slot) && slot[key::kRole] == "dual-land")) {
            std::map<std::string, std::pair<int, int>> uses;
            for (const Card& other : others) {
                if (groupOf(other.front()) == group) {
                    auto& [inRarity, inAll] = uses[colorsAtStake(other.front())];
                    inRarity += static_cast<int>(other.front()[key::kRarity] == slot[key::kRarity]);
                    ++inAll;
                }
            }
            slot.fields[key::kColors] = std::ranges::min(
                pairs_, {}, [&](const auto& pair) { return std::pair(uses[pair].second, uses[pair].first); });
        }
        const std::string type = slot[key::kTypes];
        const char* before = type == "Planeswalker" ? "Legendary " : "";
        const bool isMachine = group == "colourless" && type == "Creature";
        setTypeLine(slot, (isMachine ? "Artifact " : before) + type);
        if (type == "Enchantment" || type == "Artifact") {
            slot.fields.erase(key::kSubtypes); // It may turn out an Aura or Equipment.
        }
    }

    std::string realSetsFile() const override { return "cards/real-sets/magic.json"; }

private:
    std::vector<std::string> pairs_{"WU", "UB", "BR", "RG", "WG", "WB", "UR", "BG", "WR", "UG"};
    std::vector<PlanGroup> groups_{{"W", "White", true},         {"U", "Blue", true},  {"B", "Black", true},
                                   {"R", "Red", true},           {"G", "Green", true}, {kGold, "Gold"},
                                   {"colourless", "Colourless"}, {"land", "Lands"}};
};

} // namespace

const SetRules& MagicRules::setRules() const {
    static const MagicSetRules rules;
    return rules;
}

} // namespace triptych::cards
