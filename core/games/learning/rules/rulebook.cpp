#include "core/games/learning/rules/rulebook.h"

#include "core/common/mapped.h"
#include "core/games/learning/rules/creatures.h"
#include "core/games/learning/rules/interaction_rules.h"

namespace triptych::games {
namespace {

float gravityIn(const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) {
        if (rule.conditions.empty() && causes(rule, Change::AddY)) {
            return rule.effects.front().value;
        }
    }
    return 0;
}

/// Turns a rule about entities into one about nodes. False if it names something that has no node, or a map piece.
bool retarget(Rule& rule, const GameGraph& game, std::span<const NodeId> nodeOf) {
    const auto translate = [&](NodeId& other) {
        if (other == kNoNode) {
            return true;
        }
        other = nodeOf[other];
        return other != kNoNode && !isMapPiece(game.nodes[other].role);
    };
    return std::ranges::all_of(rule.conditions, translate, &Condition::other) &&
           std::ranges::all_of(rule.effects, translate, &Effect::other);
}

} // namespace

void writeRules(GameGraph& game, std::span<const NodeId> nodeOf, const Footage& footage,
                std::span<const Episode> episodes, const Movement& movement, const Interactions& interactions,
                Random& random, const Job& job) {
    auto trails = mapped(episodes, [&](const Episode& episode) { return trailsIn(footage, episode); });
    std::vector<std::vector<Route>> routes(footage.entities.size());
    for (std::size_t e = 0; e < episodes.size(); ++e) {
        for (Trail& trail : trails[e]) {
            if (interactions.stomped.contains(trail.entity)) {
                endAtStomp(trail, static_cast<float>(game.tileSize));
            }
            if (trail.size() >= 3) {
                routes[trail.entity].push_back({&trail, &movement.maps[e]});
            }
        }
    }
    const Upbringing upbringing{
        gravityIn(movement.rules), movement.height, std::max(3, static_cast<int>(game.ticksPerSecond / 2)),
        std::ranges::none_of(episodes, [](const Episode& episode) { return episode.clip->log.columns.empty(); })};

    std::vector<std::vector<Rule>> rules(footage.entities.size());
    for (int entity = 0; entity < footage.entityCount(); ++entity) {
        job.progress(static_cast<double>(entity) / footage.entityCount(), "Fitting the other things' rules");
        if (nodeOf[entity] == kNoNode || routes[entity].empty()) {
            continue;
        }
        Node& node = game.nodes[nodeOf[entity]];
        if (const auto shot = interactions.shots.find(entity);
            shot != interactions.shots.end() && shot->second.jetSpeed > 0) {
            rules[entity] = {{{}, {{Change::Walk, shot->second.jetSpeed}}}};
            continue;
        }
        node.sink = sinkAlong(routes[entity]);
        rules[entity] = learnCreature(routes[entity], node, upbringing, random, job);
    }
    const int player = footage.playerEntity();
    rules[player] = movement.rules;
    addInteractionRules(interactions, player, rules);
    rules[player].append_range(learnCamera(episodes));

    for (int entity = 0; entity < footage.entityCount(); ++entity) {
        for (Rule& rule : rules[entity]) {
            if (nodeOf[entity] != kNoNode && !isMapPiece(game.nodes[nodeOf[entity]].role) &&
                retarget(rule, game, nodeOf)) {
                game.nodes[nodeOf[entity]].rules.push_back(std::move(rule));
            }
        }
    }
}

} // namespace triptych::games
