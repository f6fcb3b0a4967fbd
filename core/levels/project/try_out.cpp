#include "core/levels/project/try_out.h"

#include "core/levels/solver/solver.h"

namespace triptych::levels {
namespace {

constexpr int kRunUpBeats = 4 * play::kBeatsPerSecond;
constexpr int kLongestJumpBeats = 8 * play::kBeatsPerSecond;

/// The buttons for a tick of a jump. `fallen` counts the ticks since the hero first stopped rising.
Buttons buttonsFor(Arc::Kind kind, int tick, int fallen) {
    using enum Arc::Kind;
    const bool jumps = kind == Tapped ? tick == 0 : (kind != Doubled || fallen != 1);
    return play::kRight | play::kRun | bit(Button::Jump, jumps) | bit(Button::Action, kind == Dashed && fallen == 1);
}

Arc trace(const play::Simulation& ready, Arc::Kind kind) {
    const auto world = ready.clone();
    const Position takeOff = world->hero().position();
    Arc arc{.kind = kind, .points = {Position{}}};
    for (int tick = 0, fallen = 0; tick < world->arena().ticksIn(kLongestJumpBeats); ++tick) {
        world->step(buttonsFor(kind, tick, fallen));
        const play::Hero hero = world->hero();
        const Position point{(hero.x - takeOff.x) / kTileSize, (takeOff.y - hero.y) / kTileSize};
        fallen += fallen > 0 || point.y <= arc.points.back().y ? 1 : 0;
        arc.points.push_back(point);
        if (!world->running() || (hero.onGround && tick > 0)) {
            break;
        }
    }
    arc.seconds = static_cast<float>(arc.points.size() - 1) / world->arena().ticksPerSecond();
    return arc;
}

} // namespace

Level tryOutRoom(const SharedDefinition& game, const Movement& movement) {
    constexpr int kRows = 16;
    constexpr int kFloor = kRows - 2;
    Level room{.tiles = TileGrid(118, kRows), .movement = movement, .game = game, .win = Win::Exit};
    TileGrid& tiles = room.tiles;
    tiles.fill({0, kFloor, tiles.width(), 2}, Tile::Ground);
    tiles[{3, kFloor - 1}] = Tile::Start;
    tiles.fill({5, kFloor - 3, 3, 1}, Tile::Platform);
    int x = 10;
    for (int height = 1; height <= 5; ++height, x += 5) {
        tiles.fill({x, kFloor - height, 2, height}, Tile::Block);
        tiles[{x, kFloor - height - 1}] = Tile::Coin;
        tiles.fill({x - 1, kFloor - height, height > 2 ? 1 : 0, height}, Tile::Ladder); // So that any hero gets on.
    }
    for (const int gap : {2, 4, 6, 8, 10}) { // They are shallow, so that a miss costs nothing.
        tiles.fill({x + 5, kFloor, gap, 1}, Tile::Air);
        x += 5 + gap;
    }
    tiles.fill({x + 6, 3, 1, kFloor - 6}, Tile::Block);
    tiles.fill({x + 10, 3, 1, kFloor - 3}, Tile::Block);
    tiles.fill({x + 5, 3, 1, kFloor - 3}, Tile::Ladder);
    tiles[{tiles.width() - 4, kFloor - 1}] = Tile::Exit;
    return room;
}

std::vector<Arc> traceArcs(const SharedDefinition& game, const Movement& movement) {
    // Not the arena's runway, which leaves out the extra moves.
    constexpr int kColumns = 520;
    constexpr int kFloor = 40;
    Level plain{.tiles = TileGrid(kColumns, kFloor + 1), .movement = movement, .game = game};
    plain.tiles.fill({0, kFloor, kColumns, 1}, Tile::Ground);
    plain.tiles[{4, kFloor - 1}] = Tile::Start;
    plain.tiles[{kColumns - 2, kFloor - 1}] = Tile::Exit;
    const auto arena = prepare(plain).value();
    const auto ready = arena->begin();
    ready->hold(play::kRight | play::kRun, arena->ticksIn(kRunUpBeats));

    using enum Arc::Kind;
    std::vector arcs{trace(*ready, Held)};
    for (const Arc::Kind kind : {Tapped, Doubled, Dashed}) {
        if (Arc arc = trace(*ready, kind); arc.points != arcs.front().points) {
            arcs.push_back(std::move(arc));
        }
    }
    return arcs;
}

} // namespace triptych::levels
