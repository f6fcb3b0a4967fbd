#include "core/cards/plan/planner.h"

#include "core/cards/plan/slot_search.h"
#include "core/common/mapped.h"
#include "core/io/table.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

using enum Measure::Kind;

int sumOf(const std::vector<int>& counts) {
    return std::ranges::fold_left(counts, 0, std::plus());
}

/// Whole shares of the total, in proportion to the weights, by largest remainders. All 0 if the weights are.
std::vector<int> apportion(int total, const std::vector<int>& weights) {
    const double sum = sumOf(weights);
    auto due = mapped(weights, [&](int weight) { return sum == 0 ? 0 : total * (weight / sum); });
    auto shares = mapped(due, [](double& exact) {
        const int whole = static_cast<int>(exact);
        exact -= whole;
        return whole;
    });
    for (int left = sum == 0 ? 0 : total - sumOf(shares); left > 0; --left) {
        const auto most = std::ranges::max_element(due);
        ++shares[most - due.begin()];
        *most -= 1;
    }
    return shares;
}

int scaled(int count, int to, int from) {
    return from == 0 ? 0 : static_cast<int>(std::lround(static_cast<double>(count) * to / from));
}

} // namespace

Planner::Planner(std::shared_ptr<const Schema> schema)
    : schema_(std::move(schema)), real_(loadRealSets(*schema_)), measures_(*schema_) {
    for (const auto& [face, count] : real_.outlines) {
        for (const std::size_t met : measures_.metBy(face)) {
            usual_[rules().groupOf(face)][measures_.all()[met].key] += count;
        }
    }
}

const PlanGroup& Planner::groupNamed(std::string_view name) const {
    const std::string wanted = replaceAll(columnKey(name), "color", "colour");
    const auto found = std::ranges::find_if(groups(), [&](const PlanGroup& group) {
        return wanted == columnKey(group.key) || wanted == columnKey(group.label);
    });
    if (found == groups().end()) {
        throw Error(fmt::format("a plan has no group \"{}\": use one of {}", name,
                                join(mapped(groups(), &PlanGroup::key), ", ")));
    }
    return *found;
}

std::vector<const Measure*> Planner::ofKind(Measure::Kind kind) const {
    auto found = mapped(measures_.all(), [](const Measure& measure) { return &measure; });
    std::erase_if(found, [&](const Measure* measure) { return measure->kind != kind; });
    return found;
}

/// In the proportions that these measures have now or, if they are all 0, in real sets.
void Planner::shareOut(Counts& counts, const std::string& group, std::vector<const Measure*> among, int total) const {
    auto weights = mapped(among, [&](const Measure* measure) { return counts[measure->key]; });
    if (sumOf(weights) == 0) {
        weights = mapped(among, [&](const Measure* measure) { return countIn(usual_, group, measure->key); });
    }
    const std::vector<int> shares = apportion(total, weights);
    for (std::size_t place = 0; place < among.size(); ++place) {
        counts[among[place]->key] = shares[place];
    }
}

void Planner::resize(Counts& counts, const std::string& group, int cards) const {
    if (counts[kAllCards] == 0 && usual_.contains(group)) {
        counts = usual_.at(group);
    }
    const int before = std::exchange(counts[kAllCards], cards);
    for (const Measure::Kind kind : {Creatures, Rarity, Cost, Role}) {
        const int had = sumOf(mapped(ofKind(kind), [&](const Measure* measure) { return counts[measure->key]; }));
        shareOut(counts, group, ofKind(kind), scaled(had, cards, before));
    }
}

SetPlan Planner::usualPlan(int size) const {
    Counts ofPeers;
    const int peers = static_cast<int>(std::ranges::count_if(groups(), &PlanGroup::isPeer));
    for (const PlanGroup& group : groups()) {
        for (const Measure& measure : measures_.all()) {
            ofPeers[measure.key] += group.isPeer ? countIn(usual_, group.key, measure.key) : 0;
        }
    }
    const int each = scaled(ofPeers[kAllCards], size, peers * countIn(usual_, "", kAllCards));
    const auto others = apportion(size - (each * peers), mapped(groups(), [&](const PlanGroup& group) {
                                      return group.isPeer ? 0 : countIn(usual_, group.key, kAllCards);
                                  }));
    SetPlan plan;
    for (const PlanGroup& group : groups()) {
        Counts& counts = plan[group.key];
        resize(counts, group.key, group.isPeer ? each : others[&group - groups().data()]);
        if (group.isPeer) {
            for (const Measure* rarity : ofKind(Rarity)) {
                counts[rarity->key] = ofPeers[rarity->key];
            }
            shareOut(counts, group.key, ofKind(Rarity), each);
        }
    }
    return plan;
}

void Planner::setInGroup(Counts& counts, const std::string& group, const Measure& measure, int count) const {
    if (measure.kind == Cards) {
        resize(counts, group, count);
        return;
    }
    if (measure.kind == Cost && countIn(usual_, group, measure.key) == 0) {
        return; // Lands have no cost, and gold cards none so low.
    }
    std::vector<const Measure*> others = ofKind(measure.kind);
    std::erase(others, &measures_.at(measure.key));
    counts[measure.key] = std::min(count, counts[kAllCards]);
    const int room = counts[kAllCards] - counts[measure.key];
    const int taken = sumOf(mapped(others, [&](const Measure* other) { return counts[other->key]; }));
    shareOut(counts, group, others, measure.kind == Role ? std::min(taken, room) : room);
}

void Planner::setCount(SetPlan& plan, const std::string& group, const Measure& measure, int count) const {
    if (!group.empty()) {
        setInGroup(plan[group], group, measure, count);
        return;
    }
    const auto weightsBy = [&](const SetPlan& source, const std::string& key) {
        return mapped(groups(), [&](const PlanGroup& one) { return countIn(source, one.key, key); });
    };
    const std::vector<int> sizes = weightsBy(plan, kAllCards);
    std::vector<int> shares =
        apportion(count, weightsBy(countIn(plan, "", measure.key) > 0 ? plan : usual_, measure.key));
    for (std::size_t place = 0; place < shares.size() && measure.kind != Cards; ++place) {
        // What a group has no room for goes to those that have.
        for (std::size_t other = 0; other < shares.size(); ++other) {
            const int moved = std::min(shares[place] - sizes[place], sizes[other] - shares[other]);
            shares[place] -= std::max(moved, 0);
            shares[other] += std::max(moved, 0);
        }
    }
    for (const PlanGroup& one : groups()) {
        setInGroup(plan[one.key], one.key, measure, shares[&one - groups().data()]);
    }
}

std::vector<Card> Planner::slotsFor(const CardSet& set, const std::string& group, const Measure& measure,
                                    std::uint64_t seed) const {
    const SetPlan counted = countSet(set);
    std::vector<Card> cards = mapped(set.cards, [](const Card& card) { return Card{{{card.front().fields}}}; });
    const std::size_t required = &measures_.at(measure.key) - measures_.all().data();
    Random random(seed);
    for (const PlanGroup& one : groups()) {
        if (!group.empty() && one.key != group) {
            continue;
        }
        const auto wanted = mapped(measures_.all(), [&](const Measure& any) {
            return std::clamp(countIn(set.plan, one.key, any.key) - countIn(counted, one.key, any.key), 0,
                              kLargestPlan);
        });
        std::vector<RealSets::Outline> outlines = real_.outlines;
        std::erase_if(outlines, [&](const auto& outline) { return rules().groupOf(outline.face) != one.key; });
        for (Face& slot : searchSlots(measures_, outlines, wanted, required, random)) {
            rules().finishSlot(slot, cards);
            cards.push_back({{std::move(slot)}});
        }
    }
    return {cards.begin() + std::ssize(set.cards), cards.end()};
}

} // namespace triptych::cards
