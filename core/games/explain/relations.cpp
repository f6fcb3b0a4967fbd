#include "core/games/explain/relations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace triptych::games {
namespace {

using enum Change;

bool causesAny(const Rule& rule, std::initializer_list<Change> changes) {
    return std::ranges::any_of(changes, [&](Change change) { return causes(rule, change); });
}

std::set<NodeId> namedBy(const Rule& rule) {
    std::set<NodeId> nodes;
    for (const Condition& condition : rule.conditions) {
        nodes.insert(condition.other);
    }
    for (const Effect& effect : rule.effects) {
        nodes.insert(effect.other);
    }
    nodes.erase(kNoNode);
    return nodes;
}

bool doesTo(const Rule& rule, Change change, NodeId other) {
    return std::ranges::any_of(rule.effects, [&](const Effect& e) { return e.change == change && e.other == other; });
}

std::string_view verbFor(const GameGraph& game, RuleRef which, NodeId other) {
    const Rule& rule = game.rule(which);
    const bool isPlayers = which.node == game.player();
    const bool removes = doesTo(rule, Remove, other);
    if (doesTo(rule, Spawn, other)) {
        if (asks(rule, Fact::Defeated)) {
            return "turns into";
        }
        return game.nodes[other].role == Role::Shot ? "fires" : "sends out";
    }
    if (causes(rule, Win)) {
        return asks(rule, Fact::NoneLeft) ? "must clear" : "wins at";
    }
    if (causesAny(rule, {PowerUp, Heal})) {
        return causes(rule, PowerUp) ? "powers up by" : "is healed by";
    }
    if (removes || doesTo(rule, Strike, other)) {
        if (isPlayers && asks(rule, Fact::LandsOn)) {
            return "stomps";
        }
        if (removes) {
            return isPlayers ? "collects" : "destroys";
        }
        return "hits";
    }
    if (harms(rule)) {
        if (causes(rule, Hurt)) {
            return "is hurt by";
        }
        return isPlayers ? "is killed by" : "vanishes at";
    }
    if (causes(rule, Ride)) {
        return "rides";
    }
    if (lifts(rule)) {
        return "bounces off";
    }
    if (causes(rule, Turn)) {
        return "turns at";
    }
    // The points for a pickup are often a rule of their own.
    const auto takesIt = [&](const Rule& r) { return doesTo(r, Remove, other) && asks(r, Fact::Touches); };
    if (isPlayers && causes(rule, Score) && std::ranges::any_of(game.nodes[which.node].rules, takesIt)) {
        return "collects";
    }
    return causes(rule, Score) ? "scores by" : "reacts to";
}

} // namespace

bool lifts(const Rule& rule) {
    return std::ranges::any_of(rule.effects,
                               [](const Effect& e) { return (e.change == SetY || e.change == AddY) && e.value < 0; });
}

std::string_view topicName(Topic topic) {
    static constexpr auto kNames = std::to_array<std::string_view>(
        {"Moving", "Jumping", "Falling", "Climbing", "Bouncing and riding", "Attacking", "Harm and health",
         "Collecting and scoring", "Winning and vanishing", "As terrain", "Camera"});
    static_assert(kNames.size() == std::to_underlying(Topic::Camera) + 1);
    return kNames.at(std::to_underlying(topic));
}

Topic topicOf(const GameGraph& game, RuleRef which) {
    const Rule& rule = game.rule(which);
    const bool isPlayers = which.node == game.player();
    const bool collects = isPlayers && causes(rule, Remove) && !asks(rule, Fact::LandsOn);
    const auto tests = std::to_array<std::pair<Topic, bool>>({
        {Topic::Camera, causesAny(rule, {FollowX, FollowY})},
        {Topic::Terrain, causesAny(rule, {Block, Carry, CarryAtTop, OfferGrip, RiseRight, RiseLeft})},
        {Topic::Ending, causes(rule, Win)},
        {Topic::Health, causesAny(rule, {Hurt, Heal, Shield, Stun, Recoil, Endure, PowerUp, Grow}) ||
                            asks(rule, Fact::JustHurt) || asks(rule, Fact::Defeated) ||
                            (isPlayers && causes(rule, Vanish))},
        {Topic::Collecting, collects},
        {Topic::Attacking, causesAny(rule, {Spawn, Strike, Remove})},
        {Topic::Collecting, causes(rule, Score)},
        {Topic::Ending, causes(rule, Vanish)},
        {Topic::Climbing, causesAny(rule, {StartClimbing, StopClimbing}) || asks(rule, Fact::Climbing)},
        {Topic::Riding, causes(rule, Ride) || (lifts(rule) && !namedBy(rule).empty())},
        {Topic::Jumping, lifts(rule) || (asks(rule, Fact::Rising) && causesAny(rule, {ScaleY, AddY, SetY}))},
        {Topic::Falling, causesAny(rule, {AddY, ScaleY, SetY, CapFall})},
    });
    const auto first = std::ranges::find(tests, true, &std::pair<Topic, bool>::second);
    return first == tests.end() ? Topic::Moving : first->first;
}

std::vector<RuleGroup> groupedRules(const GameGraph& game, NodeId node) {
    std::map<Topic, std::vector<RuleRef>> byTopic;
    for (int index = 0; index < std::ssize(game.nodes[node].rules); ++index) {
        byTopic[topicOf(game, {node, index})].push_back({node, index});
    }
    std::vector<RuleGroup> groups;
    groups.reserve(byTopic.size());
    for (auto& [topic, rules] : byTopic) {
        groups.push_back({topic, std::move(rules)});
    }
    return groups;
}

std::vector<RuleRef> rulesConcerning(const GameGraph& game, NodeId node) {
    const bool isClimbed =
        std::ranges::any_of(game.nodes[node].rules, [](const Rule& r) { return causes(r, OfferGrip); });
    std::vector<RuleRef> found;
    for (NodeId owner = 0; owner < game.nodeCount(); ++owner) {
        for (int index = 0; owner != node && index < std::ssize(game.nodes[owner].rules); ++index) {
            const RuleRef which{owner, index};
            if (namedBy(game.rule(which)).contains(node) || (isClimbed && topicOf(game, which) == Topic::Climbing)) {
                found.push_back(which);
            }
        }
    }
    return found;
}

std::vector<Relation> relationsOf(const GameGraph& game) {
    std::vector<Relation> relations;
    for (NodeId owner = 0; owner < game.nodeCount(); ++owner) {
        for (int index = 0; index < std::ssize(game.nodes[owner].rules); ++index) {
            for (const NodeId other : namedBy(game.rule({owner, index}))) {
                relations.push_back({{owner, index}, other, verbFor(game, {owner, index}, other)});
            }
        }
    }
    return relations;
}

std::string_view placeVerb(const Node& node, NodeId other) {
    float depth = 0;
    float weight = 0;
    for (const Offset& offset : node.offsets) {
        if (offset.to == other) {
            depth += offset.probability * static_cast<float>(offset.step.row);
            weight += offset.probability;
        }
    }
    if (std::abs(depth) <= 0.75F * weight) {
        return "lies beside";
    }
    return depth > 0 ? "lies over" : "lies under";
}

} // namespace triptych::games
