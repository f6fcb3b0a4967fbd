#pragma once

#include "core/cards/card_set.h"

namespace triptych::cards {

/// A row of a plan: something that cards are counted by.
struct Measure {
    /// A card has at most one measure of each kind.
    enum class Kind { Cards, Creatures, Rarity, Cost, Role };

    std::string key;
    std::string label;
    Kind kind = Kind::Cards;
    /// The field and the value that make a slot count. Empty for cards and creatures.
    std::string field;
    std::string value;
};

inline const std::string kAllCards = "cards";

/// Those of one game, kind by kind.
class Measures {
public:
    explicit Measures(const Schema& schema);

    const std::vector<Measure>& all() const { return all_; }
    /// Throws Error, listing those that there are.
    const Measure& at(std::string_view key) const;
    /// The places in all() of those that the face counts for.
    std::vector<std::size_t> metBy(const Face& face) const;

private:
    const Schema* schema_;
    std::vector<Measure> all_;
};

/// The one that the designer gave the face, or else the first that its text fits, or "".
std::string mainRoleOf(const Schema& schema, const Face& face);

/// What the set has, in the terms of a plan.
SetPlan countSet(const CardSet& set);

/// 0 where the plan says nothing. The group "" stands for all together.
int countIn(const SetPlan& plan, const std::string& group, const std::string& measure);

} // namespace triptych::cards
