#include "tests/core/games/toy_film.h"

#include "core/common/random.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/video.h"
#include "core/io/files.h"

#include <fmt/format.h>

#include <ranges>

namespace triptych::games::toy {
namespace {

Shot shoot(const GameGraph& graph, const GameLevel& map, const World& world, Buttons buttons) {
    Shot shot{Picture::blank(kWidth, kHeight, kSky), buttons, {static_cast<int>(world.camera().x), 0}};
    for (const auto& [id, cell] : map.placements) {
        if (isMapPiece(graph.nodes[id].role)) {
            stamp(shot.frame, graph.nodes[id].picture, 16 * cell.column - shot.camera.x, 16 * cell.row);
        }
    }
    for (const Body& body : world.bodies() | std::views::reverse) {
        if (body.shield / 2 % 2 == 1) {
            continue;
        }
        const Picture& plain = graph.nodes[body.node].picture;
        const Picture picture = resized(plain, plain.width, plain.height + static_cast<int>(body.growth));
        shot.hero = {static_cast<int>(std::lround(body.x)) - picture.width / 2 - shot.camera.x,
                     static_cast<int>(std::lround(body.y)) - picture.height};
        stamp(shot.frame, body.facing < 0 ? mirrored(picture) : picture, shot.hero.x, shot.hero.y);
    }
    return shot;
}

} // namespace

std::vector<Shot> play(int ticks, std::uint64_t seed) {
    const GameGraph graph = game();
    const GameLevel map = longLevel();
    const Stage stage(graph, map, triptych::play::Ends{.exit = {-9, 0}}); // It goes on past the goal.
    World world(stage);
    Random random(seed);
    const std::array headings{bit(Button::Right), bit(Button::Right), Buttons{},
                              bit(Button::Right), bit(Button::Right), bit(Button::Left)};
    std::vector<Shot> shots;
    for (std::size_t move = 0; std::ssize(shots) < ticks; ++move) {
        const Buttons heading = headings.at(move % headings.size());
        const int jumpTicks = random.between(2, 16);
        const Buttons jump = random.chance(0.4) || world.player().againstWall ? bit(Button::Jump) : 0;
        for (int tick = 0, length = random.between(8, 20); tick < length && std::ssize(shots) < ticks; ++tick) {
            const Buttons buttons = heading | (tick < jumpTicks ? jump : 0);
            world.step(buttons);
            shots.push_back(shoot(graph, map, world, buttons));
        }
    }
    return shots;
}

std::vector<Shot> film(const GameGraph& graph, const GameLevel& map, std::span<const triptych::play::Life> lives) {
    const Stage stage(graph, map, triptych::play::Ends{.exit = {-9, 0}});
    std::vector<Shot> shots;
    for (const triptych::play::Life& life : lives) {
        World world(stage);
        for (auto buttons = life.begin(); buttons != life.end() && world.running(); ++buttons) {
            world.step(*buttons);
            shots.push_back(shoot(graph, map, world, *buttons));
        }
    }
    return shots;
}

std::filesystem::path save(std::span<const Shot> shots, const std::filesystem::path& video, bool logged) {
    VideoWriter writer(video, shots.front().frame.width, shots.front().frame.height, game().ticksPerSecond);
    const bool shoots = std::ranges::any_of(shots, [](const Shot& shot) { return holds(shot.buttons, Button::Shoot); });
    std::string log = shoots ? "frame,left,right,jump,shoot\n" : "frame,left,right,jump\n";
    for (int frame = 0; const Shot& shot : shots) {
        writer.write(shot.frame);
        log += fmt::format("{},{:d},{:d},{:d}", frame++, holds(shot.buttons, Button::Left),
                           holds(shot.buttons, Button::Right), holds(shot.buttons, Button::Jump));
        log += shoots ? fmt::format(",{:d}\n", holds(shot.buttons, Button::Shoot)) : "\n";
    }
    writer.finish();
    if (logged) {
        writeFileAtomically(buttonLogPath(video), log);
    }
    return video;
}

Footage footageOf(const std::filesystem::path& video, const Corrections& corrections) {
    const SpriteSet set(sprites());
    return analyse(set, {loadClip(video, set, {}, {})}, corrections, {});
}

} // namespace triptych::games::toy
