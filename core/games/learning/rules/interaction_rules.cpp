#include "core/games/learning/rules/interaction_rules.h"

namespace triptych::games {
namespace {

using enum Change;

/// Numbers on the screen are not read, so what one is worth is assumed.
constexpr float kAssumedPoints = 100;

Rule removal(Fact fact, int entity) {
    return {{meeting(fact, entity)}, {{Remove, 0, entity}}};
}

void addShots(const Interactions& found, int player, std::vector<std::vector<Rule>>& rules) {
    for (const auto& [shot, source] : found.shots) {
        Rule& firing = rules[source.parent].emplace_back(source.trigger, std::vector<Effect>{{Spawn, 0, shot}});
        const bool walks =
            std::ranges::any_of(rules[source.parent], [](const Rule& rule) { return causes(rule, Walk); });
        if (source.isAimed && !walks) {
            firing.effects.insert(firing.effects.begin(), {FacePlayer});
        }
        rules[shot].push_back({{when(Fact::TimerOver, source.lifetime)}, {{Vanish}}});
        const auto hit = [&](int victim, bool isAssumed) {
            rules[shot].push_back({{meeting(Fact::Touches, victim)}, {{Strike, 1, victim}, {Vanish}}, isAssumed});
        };
        for (const int victim : source.victims) {
            hit(victim, false);
        }
        for (const auto& [foe, evidence] : found.harm.sources) {
            if (source.parent == player && !source.victims.contains(foe) && !source.spared.contains(foe) &&
                !rules[foe].empty() && !found.shots.contains(foe)) {
                hit(foe, true);
            }
        }
    }
}

void addDefeats(const Interactions& found, int player, std::vector<std::vector<Rule>>& rules) {
    for (const auto& [victim, hits] : found.toughness) {
        if (hits > 1) {
            rules[victim].push_back({{}, {{Endure, static_cast<float>(hits)}}});
        }
    }
    for (const auto& [victim, remains] : found.remains) {
        rules[victim].push_back({{when(Fact::Defeated)}, {{Spawn, 0, remains}}});
    }
    for (const int entity : found.scoring) {
        if (found.isPrey(entity)) {
            rules[entity].push_back({{when(Fact::Defeated)}, {{Score, kAssumedPoints}}, true});
        } else {
            rules[player].push_back({{meeting(Fact::Touches, entity)}, {{Score, kAssumedPoints}}, true});
        }
    }
}

void addPowerUps(const Interactions& found, std::vector<Rule>& rules) {
    std::map<int, float> growths;
    for (const auto& [entity, form] : found.powerUps) {
        rules.push_back(
            {{meeting(Fact::Touches, entity)}, {{PowerUp, static_cast<float>(form.rank)}, {Remove, 0, entity}}});
        growths[form.rank] = std::max(growths[form.rank], form.growth);
    }
    for (const auto& [rank, growth] : growths) {
        if (growth > 2) {
            rules.push_back({{when(Fact::FormAtLeast, static_cast<float>(rank))}, {{Grow, growth}}});
        }
    }
}

} // namespace

std::vector<Rule> harmRules(const Interactions& found) {
    const Harm& harm = found.harm;
    std::vector<Rule> rules;
    for (const auto& [entity, evidence] : harm.sources) {
        const bool isSafeOnTop = std::ranges::contains(found.springs, entity);
        Rule& rule = rules.emplace_back(Rule{{meeting(isSafeOnTop ? Fact::BumpsInto : Fact::Touches, entity)},
                                             {{Hurt, 1}},
                                             evidence == Harm::Evidence::Assumed});
        if (harm.spent.contains(entity)) {
            rule.effects.push_back({Remove, 0, entity});
        }
    }
    if (harm.hitPoints > 1) {
        rules.push_back({{}, {{Endure, static_cast<float>(harm.hitPoints)}}, !harm.ranOut});
    }
    if (harm.shield > 0) {
        rules.push_back({{when(Fact::JustHurt)}, {{Shield, harm.shield}}, !harm.blinks});
    }
    return rules;
}

void addInteractionRules(const Interactions& found, int player, std::vector<std::vector<Rule>>& rules) {
    std::vector<Rule>& own = rules[player];
    for (const int entity : found.pickups) {
        own.push_back(removal(Fact::Touches, entity));
    }
    for (const int entity : found.stomped) {
        own.push_back(removal(Fact::LandsOn, entity));
    }
    addPowerUps(found, own);
    own.append_range(harmRules(found));
    if (found.harm.fallsKill) {
        own.push_back({{when(Fact::BelowLevel)}, {{Vanish}}});
    }
    for (const int entity : found.goals) {
        own.push_back({{meeting(Fact::Touches, entity)}, {{Win}}});
    }
    addShots(found, player, rules);
    addDefeats(found, player, rules);
}

} // namespace triptych::games
