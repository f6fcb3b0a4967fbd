#include "core/games/level_model/trial.h"

#include "core/games/graph/mechanics.h"
#include "core/games/level_model/route.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::games {
namespace {

constexpr int kProofPatience = 20'000;

/// What is wrong with the player whatever the level, as a clause; empty if nothing is.
std::string handicapOf(const GameGraph& game) {
    const std::string& name = game.nodes[game.player()].name;
    const Abilities can = measureAbilities(game);
    if (can.topSpeed < 0.1F) {
        return fmt::format("holding Right does not move {} to the right", name);
    }
    if (can.jumpHeight < 0.05F) {
        return fmt::format("{} cannot jump", name);
    }
    if (can.airTime == 0) {
        return fmt::format("{} does not come down from a jump", name);
    }
    if (can.jumpHeight < 1) {
        return fmt::format("{} jumps only {:.1f} tiles high", name, can.jumpHeight);
    }
    return {};
}

/// In a game of format 1, nothing stands in for a jump.
bool onlyClimbs(const GameGraph& game) {
    const std::vector<Mechanic> mechanics = mechanicsOf(game);
    const auto has = [&](std::string_view name) { return std::ranges::contains(mechanics, name, &Mechanic::name); };
    return game.levelRows > 0 && has("climb") && !has("jump");
}

Cell playersCell(const Stage& stage, const World& world) {
    return {stage.terrain().cellAt(world.player().x), stage.terrain().cellAt(world.player().y - 1)};
}

/// What lies ahead of the furthest place that a search came to.
std::string obstacleAt(const GameGraph& game, const Stage& stage, const World& furthest) {
    const Body& player = furthest.player();
    const Terrain& terrain = stage.terrain();
    const Cell cell = playersCell(stage, furthest);
    const std::string place = fmt::format("{} gets no further than column {}, row {}", game.nodes[player.node].name,
                                          cell.column + 1, cell.row + 1);
    const std::vector<NodeId> harmful = harmfulThings(game);
    for (const Body& body : furthest.bodies()) {
        if (std::ranges::contains(harmful, body.node) &&
            std::abs(body.x - player.x) + std::abs(body.y - player.y) < 4 * terrain.tileSize()) {
            return fmt::format("{}, where {} is in the way", place, game.nodes[body.node].name);
        }
    }
    const Abilities can = measureAbilities(game);
    return fmt::format("{}, with a jump {:.1f} tiles high and {:.1f} long", place, can.jumpHeight, can.jumpLength);
}

std::string whyNoWay(const GameGraph& game, const Stage& stage, const World& furthest) {
    if (std::string handicap = handicapOf(game); !handicap.empty()) {
        return handicap;
    }
    World idle(stage);
    idle.hold(0, stage.ticksIn(play::kBeatsPerSecond));
    if (const std::string& name = game.nodes[game.player()].name; !idle.running() && furthest.tick() == 0) {
        return name + (idle.outcome() == play::Outcome::Fell ? " has nothing to stand on" : " dies at the start");
    }
    return obstacleAt(game, stage, furthest);
}

} // namespace

Trial judgeLevel(const GameGraph& game, GameLevel level) {
    Trial trial{std::move(level)};
    if (game.player() == kNoNode) {
        trial.verdict = "The game has no player.";
        return trial;
    }
    const Stage stage(game, trial.level);
    const RouteFinder finder(game);
    play::SearchResult route = finder.through(stage);
    if (route.end != play::SearchEnd::Won) {
        World furthest(stage);
        furthest.replay(route.inputs);
        trial.deadEnd = playersCell(stage, furthest);
        trial.verdict = fmt::format("No way through this level was found: {}.", whyNoWay(game, stage, furthest));
        return trial;
    }
    trial.route = std::move(route.inputs);
    const bool mustClimb = onlyClimbs(game);
    const auto needsIt = [&finder,
                          others = static_cast<Buttons>(mustClimb ? ~play::kUp : ~play::kJump)](const World& start) {
        return finder.from(start, kProofPatience, others).end == play::SearchEnd::Exhausted;
    };
    trial.playable = needsIt(deserted(stage)) && needsIt(World(stage));
    if (trial.playable) {
        trial.verdict =
            fmt::format("A search through the rules crossed this level, and had to {}.", mustClimb ? "climb" : "jump");
    } else {
        const std::string handicap = handicapOf(game);
        trial.verdict = fmt::format("This level can be crossed without a single jump{}{}.",
                                    handicap.empty() ? "" : ", and ", handicap);
    }
    return trial;
}

} // namespace triptych::games
