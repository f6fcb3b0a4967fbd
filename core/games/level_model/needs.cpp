#include "core/games/level_model/needs.h"

#include "core/common/mapped.h"
#include "core/games/level_model/route.h"

#include <algorithm>
#include <set>

namespace triptych::games {
namespace {

bool wins(const Stage& stage, std::span<const Buttons> route) {
    World world(stage);
    world.replay(route);
    return world.outcome() == play::Outcome::Won;
}

/// Whether something that acts is within a screen of the player, so that waiting could change matters.
bool isAnythingAstir(const GameGraph& game, const World& world) {
    return std::ranges::any_of(world.bodies().subspan(1), [&](const Body& body) {
        return std::abs(body.x - world.player().x) < static_cast<float>(game.screenColumns * game.tileSize) &&
               !Behaviour(game.nodes[body.node].rules).isInert();
    });
}

/// To sprint is to run, so a player who may not run may not sprint either.
GameGraph whollyWithout(const GameGraph& game, const Mechanic& mechanic) {
    GameGraph rest = without(game, mechanic);
    for (const Mechanic& other : mechanic.name == "run" ? mechanicsOf(rest) : std::vector<Mechanic>{}) {
        rest = other.name == "sprint" ? without(rest, other) : std::move(rest);
    }
    return rest;
}

/// What is placed in a level, and what that sends out or leaves behind.
std::set<NodeId> castOf(const GameGraph& game, const GameLevel& level) {
    std::set<NodeId> cast;
    std::vector<NodeId> waiting = mapped(level.placements, &Placement::node);
    while (!waiting.empty()) {
        const NodeId node = waiting.back();
        waiting.pop_back();
        if (node == kNoNode || !cast.insert(node).second) {
            continue;
        }
        for (const Rule& rule : game.nodes[node].rules) {
            for (const Effect& effect : rule.effects) {
                waiting.push_back(effect.change == Change::Spawn ? effect.other : kNoNode);
            }
        }
    }
    return cast;
}

} // namespace

MechanicNames mechanicNamesOf(const GameGraph& game) {
    return mapped(mechanicsOf(game), &Mechanic::name);
}

bool isNeeded(const GameGraph& game, const Trial& trial, const Mechanic& mechanic) {
    if (trial.route.empty() || !mechanic.isMove) {
        return false;
    }
    const GameGraph lacking = whollyWithout(game, mechanic);
    const Stage stage(lacking, trial.level);
    if (wins(stage, trial.route)) {
        return false;
    }
    const RouteFinder finder(lacking);
    const play::SearchResult attempt = finder.through(stage);
    World furthest(stage);
    furthest.replay(attempt.inputs);
    return attempt.end != play::SearchEnd::Won &&
           !(isAnythingAstir(game, furthest) && finder.wins(World(stage), kLevelPatience, {.waits = true}));
}

MechanicNames needsOf(const GameGraph& game, const Trial& trial, const Job& job) {
    MechanicNames needs;
    for (const Mechanic& mechanic : mechanicsOf(game)) {
        job.throwIfCancelled();
        if (isNeeded(game, trial, mechanic)) {
            needs.push_back(mechanic.name);
        }
    }
    return needs;
}

MechanicNames usesOf(const GameGraph& game, const Trial& trial) {
    MechanicNames uses;
    const std::set<NodeId> cast = castOf(game, trial.level);
    const bool isDangerous = !dangersIn(game, trial.level).empty();
    for (const Mechanic& mechanic : mechanicsOf(game)) {
        // A ladder or a lift that the way does not go by is only scenery.
        const bool isMet = std::ranges::any_of(mechanic.nodes, [&](NodeId node) {
            const Role role = game.nodes[node].role;
            return cast.contains(node) && role != Role::Ladder && role != Role::Lift;
        });
        // What is no move and concerns no thing is about being hurt.
        const bool isAboutHarm = !mechanic.isMove && mechanic.nodes.empty();
        if (isMet || (isAboutHarm && isDangerous) ||
            (mechanic.isMove && !trial.route.empty() &&
             !wins(Stage(without(game, mechanic), trial.level), trial.route))) {
            uses.push_back(mechanic.name);
        }
    }
    return uses;
}

std::vector<NodeId> dangersIn(const GameGraph& game, const GameLevel& level) {
    std::vector<NodeId> dangers = harmfulThings(game);
    std::erase_if(dangers, [cast = castOf(game, level)](NodeId node) { return !cast.contains(node); });
    return dangers;
}

} // namespace triptych::games
