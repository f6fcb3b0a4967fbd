#include "tests/core/games/toy_game.h"

#include "core/common/random.h"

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

} // namespace triptych::games::toy
