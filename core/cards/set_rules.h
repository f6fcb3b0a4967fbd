#pragma once

#include "core/cards/card_set.h"

#include <span>

namespace triptych::cards {

/// So many cards of a booster, drawn from these rarities. A card's weight is how often it is on the printer's sheet.
struct BoosterSlot {
    std::string name;
    int count = 0;
    std::map<std::string, int> weights;
};

/// A column of a plan, such as a colour.
struct PlanGroup {
    std::string key;
    std::string label;
    /// Groups that are peers start out equally large, and with the same rarities.
    bool isPeer = false;
};

struct TokenLinks {
    /// The set's tokens that each card makes, all by their places in the set.
    std::map<std::size_t, std::vector<std::size_t>> tokensOf;
    /// Those that cards make and the set lacks.
    std::vector<Card> missing;
};

/// The part of a game's rules that is about whole sets. This class is a game that has boosters, but no plans and no
/// bots.
class SetRules {
public:
    virtual ~SetRules() = default;

    /// The commonest first, which also takes the cards of any rarity that no slot names.
    virtual std::vector<BoosterSlot> boosterSlots(const Schema& schema) const;
    virtual bool goesInBoosters(const Face&) const { return true; }
    virtual TokenLinks linkTokens(const CardSet&) const { return {}; }

    /// The kinds of deck that are drafted, such as "WU".
    virtual std::span<const std::string> deckColors() const { return {}; }
    virtual bool fitsDeck(const Card&, std::string_view /*colors*/) const { return true; }

    virtual std::span<const PlanGroup> planGroups() const { return {}; }
    /// The key of the face's group, or "" if too much of it is blank.
    virtual std::string groupOf(const Face&) const { return {}; }
    virtual bool isCreature(const Face&) const { return false; }
    /// What a skeleton would say of the face, besides its rarity and role.
    virtual Face outlineOf(const Face&) const { return {}; }
    /// Makes an outline a slot to join these cards.
    virtual void finishSlot(Face&, std::span<const Card>) const {}
    /// The resource that holds the figures of the game's real sets, or "".
    virtual std::string realSetsFile() const { return {}; }
};

} // namespace triptych::cards
