#include "core/cards/plan/measures.h"

#include "core/cards/completion/intent.h"
#include "core/cards/rules_text.h"
#include "core/cards/set_rules.h"
#include "core/cards/set_survey.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr int kDearest = 6;

} // namespace

Measures::Measures(const Schema& schema) : schema_(&schema), all_{{kAllCards, "Cards"}} {
    using enum Measure::Kind;
    if (!schema.rules->setRules().planGroups().empty()) {
        all_.push_back({"creatures", "Creatures", Creatures});
    }
    if (const Field* rarity = schema.find(key::kRarity)) {
        for (const std::string& choice : rarity->choices) {
            all_.push_back({toLower(choice), capitalised(choice), Rarity, key::kRarity, choice});
        }
    }
    for (int cost = 1; cost <= kDearest && schema.costField() != nullptr; ++cost) {
        const char* range = cost == 1 ? " or less" : (cost == kDearest ? " or more" : "");
        all_.push_back({fmt::format("cost-{}", cost), fmt::format("Cost {}{}", cost, range), Cost,
                        schema.amountField()->key, std::to_string(cost)});
    }
    for (const std::string& role : rolesOf(*schema.rules)) {
        all_.push_back({role, capitalised(replaceAll(role, "-", " ")), Role, key::kRole, role});
    }
}

const Measure& Measures::at(std::string_view key) const {
    const auto found = std::ranges::find(all_, toLower(key), &Measure::key);
    if (found == all_.end()) {
        throw Error(
            fmt::format("a plan does not count \"{}\": use one of {}", key, join(mapped(all_, &Measure::key), ", ")));
    }
    return *found;
}

std::vector<std::size_t> Measures::metBy(const Face& face) const {
    const GameRules& rules = *schema_->rules;
    const auto cost = schema_->costField() != nullptr && rules.needsCost(face) ? costOf(*schema_, face) : std::nullopt;
    const std::map<Measure::Kind, std::string> values{
        {Measure::Kind::Cards, ""},
        {Measure::Kind::Creatures, rules.setRules().isCreature(face) ? "" : "no"},
        {Measure::Kind::Rarity, face[key::kRarity]},
        {Measure::Kind::Cost, cost ? std::to_string(std::clamp(*cost, 1, kDearest)) : ""},
        {Measure::Kind::Role, mainRoleOf(*schema_, face)}};
    std::vector<std::size_t> met;
    for (std::size_t place = 0; place < all_.size(); ++place) {
        if (values.at(all_[place].kind) == all_[place].value) {
            met.push_back(place);
        }
    }
    return met;
}

std::string mainRoleOf(const Schema& schema, const Face& face) {
    if (!face[key::kRole].empty() || face[key::kText].empty()) {
        return replaceAll(toLower(trim(face[key::kRole])), " ", "-");
    }
    const auto effects = schema.rules->effectsOf(face);
    const auto role = std::ranges::find_if(effects, &Effect::isRole);
    return role == effects.end() ? "" : std::string((*role)->name);
}

SetPlan countSet(const CardSet& set) {
    const SetRules& rules = set.schema->rules->setRules();
    const Measures measures(*set.schema);
    SetPlan counts;
    for (const Card& card : set.cards) {
        if (const std::string group = rules.groupOf(card.front());
            !group.empty() && rules.goesInBoosters(card.front())) {
            for (const std::size_t met : measures.metBy(card.front())) {
                ++counts[group][measures.all()[met].key];
            }
        }
    }
    return counts;
}

int countIn(const SetPlan& plan, const std::string& group, const std::string& measure) {
    int count = 0;
    for (const auto& [key, counts] : plan) {
        count += (group.empty() || key == group) && counts.contains(measure) ? counts.at(measure) : 0;
    }
    return count;
}

} // namespace triptych::cards
