#include "core/games/runtime/solver.h"

#include <algorithm>
#include <queue>
#include <unordered_set>

namespace triptych::games {
namespace {

std::vector<Buttons> movesFrom(Buttons usable) {
    const Buttons left = bit(Button::Left);
    const Buttons right = bit(Button::Right);
    const Buttons jump = bit(Button::Jump);
    const Buttons run = bit(Button::Run);
    std::vector<Buttons> moves;
    for (const int move : {right | run, right | run | jump, +right, right | jump, 0, +jump, +left, left | jump,
                           +bit(Button::Up), +bit(Button::Down), +bit(Button::Shoot)}) {
        if (const auto buttons = static_cast<Buttons>(move & usable); !std::ranges::contains(moves, buttons)) {
            moves.push_back(buttons);
        }
    }
    return moves;
}

/// Positions with one key count as the same, which keeps the search finite.
std::uint64_t keyOf(const World& world, const Stage& stage) {
    const Body& player = world.player();
    const float perTile = 1 / stage.terrain().tileSize();
    const float perSpeed = stage.ticksPerSecond() * perTile / 3; // steps of three tiles a second
    const auto bucket = [](float value) { return static_cast<std::uint64_t>(std::lround(value) + 512) & 0xFFFFU; };
    const std::uint64_t flags =
        (holds(world.buttons, Button::Jump) ? 1U : 0U) | (player.standing ? 2U : 0U) | (player.climbing ? 4U : 0U);
    return bucket(3 * player.x * perTile) << 48U | bucket(3 * player.y * perTile) << 32U |
           (bucket(player.vx * perSpeed) & 0xFFU) << 24U | (bucket(player.vy * perSpeed / 2) & 0xFFU) << 16U | flags;
}

struct Position {
    World world;
    int parent = -1;
    Buttons move = 0;
};

std::vector<Buttons> inputsTo(const std::vector<Position>& positions, int last) {
    std::vector<Buttons> inputs;
    for (int at = last; positions[at].parent >= 0; at = positions[at].parent) {
        inputs.insert(inputs.end(), positions[at].world.tick - positions[positions[at].parent].world.tick,
                      positions[at].move);
    }
    std::ranges::reverse(inputs);
    return inputs;
}

} // namespace

Route findRoute(const Stage& stage, const World& start, Buttons allowed, int budget) {
    const std::vector<Buttons> moves = movesFrom(allowed & stage.buttonsUsed());
    const int ticksPerMove = std::max(1, static_cast<int>(std::lround(stage.ticksPerSecond() / 10)));
    const float tile = stage.terrain().tileSize();
    std::vector<Position> positions{{start}};
    std::unordered_set<std::uint64_t> seen{keyOf(start, stage)};
    std::priority_queue<std::pair<float, int>> open;
    open.emplace(0, 0);
    for (int expanded = 0; !open.empty(); ++expanded) {
        if (expanded == budget) {
            return {Route::Verdict::GaveUp};
        }
        const int from = open.top().second;
        open.pop();
        for (const Buttons move : moves) {
            World world = positions[from].world;
            for (int tick = 0; tick < ticksPerMove && stage.outcome(world) == Outcome::Playing; ++tick) {
                stage.step(world, move);
            }
            const Outcome outcome = stage.outcome(world);
            const Body player = world.player();
            // Leaving the level over its top or its sides is not crossing it.
            const bool strays = player.y < -tile || player.x < 0 || player.x > stage.terrain().limits().right + tile;
            if (outcome == Outcome::Lost || strays ||
                (outcome == Outcome::Playing && !seen.insert(keyOf(world, stage)).second)) {
                continue;
            }
            const float seconds = static_cast<float>(world.tick) / stage.ticksPerSecond();
            positions.push_back({std::move(world), from, move});
            const int index = static_cast<int>(positions.size()) - 1;
            if (outcome == Outcome::Won) {
                return {Route::Verdict::Found, inputsTo(positions, index), positions.back().world};
            }
            open.emplace(std::min(player.x, stage.goalX()) / tile - seconds + (player.standing ? 0.5F : 0), index);
        }
    }
    return {};
}

Abilities measureAbilities(const GameGraph& game) {
    if (game.player() == kNoNode) {
        return {};
    }
    constexpr int kColumns = 200;
    constexpr int kRows = 40;
    Terrain floor(kColumns, kRows, game.tileSize, {kBlocks});
    for (int column = 0; column < kColumns; ++column) {
        floor.place(column, kRows - 1, 0);
    }
    const Node& player = game.nodes[game.player()];
    const Behaviour behaviour(player.rules);
    const float tile = floor.tileSize();
    const float ground = floor.edgeOf(kRows - 1);
    const auto second = static_cast<int>(game.ticksPerSecond);
    const auto run = static_cast<Buttons>(bit(Button::Right) | bit(Button::Run));
    const auto leap = static_cast<Buttons>(run | bit(Button::Jump));

    Body body{.x = 4 * tile, .y = ground, .halfWidth = player.width / 2, .height = player.height};
    for (int tick = 0; tick < 3 * second; ++tick) {
        behaviour.advance(body, {&floor, {}, run, run});
    }
    Abilities abilities{.topSpeed = body.vx * game.ticksPerSecond / tile};
    const float takeOff = body.x;
    for (int tick = 0; tick < 4 * second; ++tick) {
        behaviour.advance(body, {&floor, {}, leap, tick == 0 ? run : leap});
        abilities.jumpHeight = std::max(abilities.jumpHeight, (ground - body.y) / tile);
        if (body.standing) {
            abilities.jumpLength = tick == 0 ? 0 : (body.x - takeOff) / tile;
            abilities.airTime = tick == 0 ? 0 : static_cast<float>(tick + 1) / game.ticksPerSecond;
            break;
        }
    }
    return abilities;
}

} // namespace triptych::games
