#include "tests/core/games/toy_game.h"

#include "core/common/random.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/video.h"
#include "core/io/files.h"

#include <fmt/format.h>

#include <ranges>

namespace triptych::games::toy {
namespace {

/// Blotches of three shades, with the corners cut off a figure.
Picture texture(Colour colour, int width, int height, bool isFigure) {
    Random random(colour);
    const std::array shades{colour, mix(colour, rgb(0, 0, 0), 0.7F), mix(colour, rgb(255, 255, 255), 0.7F)};
    Picture coarse = Picture::blank(width / 2, height / 2);
    std::ranges::generate(coarse.pixels, [&] { return random.pick(shades); });
    if (isFigure) {
        coarse.at(0, 0) = coarse.at(coarse.width - 1, 0) = 0;
    }
    return resized(coarse, width, height);
}

Node node(const std::string& name, Role role, Colour colour, int width, int height, std::vector<Rule> rules) {
    return {.name = name,
            .role = role,
            .picture = texture(colour, width, height, !isMapPiece(role)),
            .width = static_cast<float>(width),
            .height = static_cast<float>(height),
            .rules = std::move(rules)};
}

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

GameGraph game() {
    using enum Change;
    const Rule gravity{{}, {{AddY, 0.6F}}};
    return {.name = "Toy",
            .ticksPerSecond = 30,
            .screenColumns = kWidth / 16,
            .screenRows = kHeight / 16,
            .nodes = {node("hero", Role::Player, rgb(220, 60, 40), 12, 18,
                           {gravity,
                            {{held(Button::Right)}, {{AddX, 0.5F}}},
                            {{held(Button::Left)}, {{AddX, -0.5F}}},
                            {{}, {{ScaleX, 0.85F}}},
                            {{when(Fact::Standing), pressed(Button::Jump)}, {{SetY, -7.5F}}},
                            {{meeting(Fact::Touches, Coin)}, {{Remove, 0, Coin}}},
                            {{meeting(Fact::BumpsInto, Walker)}, {{Vanish}}},
                            {{when(Fact::AtLevelSide)}, {{StayInside}}},
                            {{when(Fact::OffCentreX, 8)}, {{FollowX}}}}),
                      node("walker", Role::Enemy, rgb(150, 60, 200), 14, 12,
                           {gravity, {{}, {{Walk, 1}}}, {{when(Fact::FacingWall)}, {{Turn}}}}),
                      node("coin", Role::Pickup, rgb(240, 200, 30), 10, 12, {}),
                      node("ground", Role::Ground, rgb(120, 84, 40), 16, 16, rulesFor(kBlocks)),
                      node("ledge", Role::Platform, rgb(40, 150, 70), 16, 16, rulesFor(kCarries))}};
}

GameGraph richGame() {
    using enum Change;
    GameGraph rich = game();
    std::vector<Rule>& hero = rich.nodes[Hero].rules;
    std::erase_if(hero, harms);
    const Condition climbing = when(Fact::Climbing);
    hero.insert(hero.end(), {{{}, {{Endure, 3}}},
                             {{meeting(Fact::Touches, Walker)}, {{Hurt, 1}}},
                             {{meeting(Fact::Touches, Thorn)}, {{Hurt, 1}}},
                             {{meeting(Fact::Touches, Brute)}, {{Vanish}}},
                             {{when(Fact::JustHurt)}, {{Recoil, 4}, {SetY, -3}}},
                             {{when(Fact::JustHurt)}, {{Shield, 40}}},
                             {{meeting(Fact::Touches, Star)}, {{PowerUp, 1}, {Remove, 0, Star}}},
                             {{when(Fact::FormAtLeast, 1)}, {{Grow, 8}}},
                             {{pressed(Button::Shoot)}, {{Spawn, 0, Dart}}},
                             {{meeting(Fact::LandsOn, Spring)}, {{SetY, -10.5F}}},
                             {{meeting(Fact::LandsOn, Lift)}, {{Ride}}},
                             {{meeting(Fact::Touches, Flag)}, {{Win}}},
                             {{when(Fact::AtLadder), when(Fact::NotClimbing), held(Button::Up)}, {{StartClimbing}}},
                             {{climbing}, {{SetX, 0}, {SetY, 0}}},
                             {{climbing, held(Button::Up)}, {{SetY, -2}}},
                             {{climbing, when(Fact::NotAtLadder)}, {{StopClimbing}}},
                             {{climbing, held(Button::Right)}, {{StopClimbing}}}});
    rich.nodes.insert(rich.nodes.end(),
                      {node("thorn", Role::Hazard, rgb(230, 90, 160), 14, 10, {}),
                       node("brute", Role::Enemy, rgb(60, 70, 200), 16, 28,
                            {{{}, {{Endure, 3}}}, {{when(Fact::Defeated)}, {{Spawn, 0, Coin}, {Score, 200}}}}),
                       node("star", Role::PowerUp, rgb(250, 140, 20), 12, 12, {}),
                       node("spring", Role::Spring, rgb(20, 200, 190), 14, 10, {}),
                       node("lift", Role::Lift, rgb(130, 130, 130), 32, 8,
                            {{{}, {{Walk, 1}}}, {{when(Fact::TimerOver, 110)}, {{Turn}, {RestartTimer}}}}),
                       node("flag", Role::Goal, rgb(200, 230, 90), 10, 30, {}),
                       node("upslope", Role::Slope, rgb(150, 110, 20), 16, 16, rulesFor(kRisesRight)),
                       node("downslope", Role::Slope, rgb(90, 110, 20), 16, 16, rulesFor(kRisesLeft)),
                       node("ladder", Role::Ladder, rgb(210, 170, 120), 16, 16, rulesFor(kClimbable | kCarriesAtTop)),
                       node("dart", Role::Shot, rgb(250, 20, 250), 8, 6,
                            {{{}, {{Walk, 5}}},
                             {{when(Fact::TimerOver, 20)}, {{Vanish}}},
                             {{meeting(Fact::Touches, Brute)}, {{Strike, 1, Brute}, {Vanish}}}})});
    return rich;
}

GameLevel level(const std::vector<std::string>& rows) {
    GameLevel map{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
    map.goalColumn = map.columns - 2;
    for (int row = 0; row < map.rows; ++row) {
        for (int column = 0; column < map.columns; ++column) {
            if (const std::size_t id = std::string_view(R"(MwoX=^B*SLF/\H)").find(rows[row][column]); id == Hero) {
                map.start = {column, row};
            } else if (id != std::string_view::npos) {
                map.placements.push_back({static_cast<NodeId>(id), {column, row}});
            }
        }
    }
    return map;
}

GameLevel longLevel() {
    return level({"                                                                ",
                  "                                                                ",
                  "                   X w  X                 X  w X                ",
                  "                   XXXXXX                 XXXXXX                ",
                  "                                                                ",
                  "                                                                ",
                  "       ===                       ====                 ===       ",
                  "  M  o   o   X   o        o  XX     o   X      o   XX      o    ",
                  "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX",
                  "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"});
}

std::vector<Sprite> sprites(const GameGraph& graph) {
    std::vector<Sprite> all;
    all.reserve(graph.nodes.size());
    for (const Node& one : graph.nodes) {
        all.push_back({one.name, one.picture});
    }
    return all;
}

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
