#pragma once

#include "core/cards/game_rules.h"
#include "core/cards/plan/measures.h"
#include "core/cards/plan/real_sets.h"
#include "core/cards/set_rules.h"

namespace triptych::cards {

inline constexpr int kUsualSetSize = 250;
inline constexpr int kSmallestPlan = 30;
inline constexpr int kLargestPlan = 2000;

/// Makes plans, and the slots that they call for, after the game's real sets.
class Planner {
public:
    /// Throws Error if the game has no real sets.
    explicit Planner(std::shared_ptr<const Schema> schema);

    const RealSets& realSets() const { return real_; }
    const Measures& measures() const { return measures_; }
    std::span<const PlanGroup> groups() const { return rules().planGroups(); }
    /// By key or label. Throws Error, listing those that there are.
    const PlanGroup& groupNamed(std::string_view name) const;

    /// The real sets' proportions, at this size.
    SetPlan usualPlan(int size) const;
    /// Sets one count, or with the group "" a total. The rest gives way, so that the plan still adds up. A count that
    /// cannot be had is made as near as can.
    void setCount(SetPlan& plan, const std::string& group, const Measure& measure, int count) const;

    /// The slots that the set lacks of its plan in one measure, or with the group "" in all groups. They fill as many
    /// of its other holes as they can.
    std::vector<Card> slotsFor(const CardSet& set, const std::string& group, const Measure& measure,
                               std::uint64_t seed) const;

private:
    using Counts = SetPlan::mapped_type;

    const SetRules& rules() const { return schema_->rules->setRules(); }
    std::vector<const Measure*> ofKind(Measure::Kind kind) const;
    void shareOut(Counts& counts, const std::string& group, std::vector<const Measure*> among, int total) const;
    void resize(Counts& counts, const std::string& group, int cards) const;
    void setInGroup(Counts& counts, const std::string& group, const Measure& measure, int count) const;

    std::shared_ptr<const Schema> schema_;
    RealSets real_;
    Measures measures_;
    /// All the real sets together.
    SetPlan usual_;
};

} // namespace triptych::cards
