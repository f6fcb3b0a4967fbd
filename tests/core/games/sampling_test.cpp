#include "core/common/random.h"
#include "core/games/graph/game_file.h"
#include "core/games/graph/mechanics.h"
#include "core/games/level_model/faces.h"
#include "core/games/level_model/level_model.h"
#include "core/games/level_model/needs.h"
#include "core/games/level_model/rehearsal.h"
#include "core/games/level_model/sampling.h"
#include "tests/core/games/toy_game.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::games;

namespace {

GameGraph withLevels(GameGraph game, int rows, const GameLevel& filmed = toy::longLevel()) {
    learnLevelModel(game, chunksOf(game, filmed));
    game.levelRows = rows;
    return game;
}

World afterRoute(const Stage& stage, const Trial& trial) {
    World world(stage);
    world.replay(trial.route);
    return world;
}

MechanicNames needsIn(const GameGraph& game, const std::vector<std::string>& rows) {
    const Trial trial = judgeLevel(game, toy::level(rows));
    REQUIRE_FALSE(trial.route.empty());
    return needsOf(game, trial);
}

} // namespace

TEST_CASE("A sampled level is as tall as the game's own, and is won in its direction") {
    const auto [direction, across, down] = GENERATE(table<Direction, float, float>(
        {{Direction::Right, 1, 0}, {Direction::Left, -1, 0}, {Direction::Up, 0, -1}, {Direction::Down, 0, 1}}));
    CAPTURE(directionName(direction));
    GameGraph game = withLevels(GENERATE(toy::game(), toy::richGame()), 30);
    game.direction = direction;
    const Trial trial = sampleLevel(game, 3);
    REQUIRE(trial.playable);
    CHECK(trial.level.rows == 30);
    CHECK(sampleLevel(game, 3).level == trial.level);
    CHECK(sampleLevel(game, 4).level != trial.level);
    CHECK_FALSE(dangersIn(game, trial.level).empty());

    const Stage stage(game, trial.level);
    const Body start = World(stage).player();
    const World end = afterRoute(stage, trial);
    CHECK(end.outcome() == play::Outcome::Won);
    CHECK(across * (end.player().x - start.x) + down * (end.player().y - start.y) >= 15 * 16);
}

TEST_CASE("Most sampled levels call for each of the game's moves") {
    const GameGraph game = withLevels(toy::richGame(), 24);
    MechanicNames needs;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const Trial trial = sampleLevel(game, seed);
        needs.append_range(needsOf(game, trial));
        CHECK(std::ranges::contains(usesOf(game, trial), "slope"));
    }
    for (const char* move : {"jump", "climb", "shoot", "spring", "ride"}) {
        CAPTURE(move);
        CHECK(std::ranges::count(needs, move) >= 3);
    }
}

TEST_CASE("A move is not needed where there is another way, even one that takes waiting") {
    GameGraph game = toy::richGame();
    CHECK(needsIn(game, {"      H     ", "      HXXXXX", "      HXXXXX", "      HXXXXX", "      HXXXXX", " M    HXXXXX",
                         "XXXXXXXXXXXX"}) == MechanicNames{"run", "climb"});
    CHECK(needsIn(game, {"      H     ", "      HXXXXX", "      HXXXXX", "   == HXXXXX", "      HXXXXX", " M    HXXXXX",
                         "XXXXXXXXXXXX"})
              .back() != "climb");

    const std::vector<std::string> tunnel{"      XXXXXXXX    ", "      XXXXXXXX    ", "      XXXXXXXX    ",
                                          "                  ", " M       B        ", "XXXXXXXXXXXXXXXXXX"};
    CHECK(std::ranges::contains(needsIn(game, tunnel), "shoot"));
    game.nodes[toy::Brute].rules.push_back({{}, {{Change::Walk, 2}}});
    CHECK_FALSE(std::ranges::contains(needsIn(game, tunnel), "shoot"));
}

TEST_CASE("A lift that goes out of sight comes back for a player who waits") {
    GameGraph game = toy::richGame();
    game.nodes[toy::Lift].rules.front().effects.front().value = 2;
    const Stage stage(game, toy::level({" M                      ", "XX L                  XX"}));
    World world(stage);
    const float start = world.bodies()[1].x;
    world.hold(0, 111);
    CHECK(world.bodies()[1].x > start + toy::kWidth);
    world.hold(0, 111);
    CHECK(world.bodies()[1].x < start + 16);
}

TEST_CASE("A player who has grown fits through a sampled level") {
    GameGraph game = withLevels(toy::richGame(), 24);
    game.nodes[toy::Hero].height = 12;
    game.nodes[toy::Brute].height = 14;
    const Trial trial = sampleLevel(game, GENERATE(0, 1));
    game.nodes[toy::Hero].height += 8;
    CHECK(judgeLevel(game, trial.level).playable);
}

TEST_CASE("A game that showed next to nothing of its levels still gets a playable one") {
    const auto filmed = GENERATE(values<std::vector<std::string>>(
        {{"XX    "}, {"X  X w", "  X   ", "o    X"}, {"XXXXXX", "XXXXXX", "XXXXXX"}, {" ==   ", "      ", "  ===="}}));
    GameGraph game = toy::game();
    // Its jump, as a few frames gave it: barely a step, the true one, or higher than the screen.
    game.nodes[toy::Hero].rules[4].effects.front().value = GENERATE(-4.0F, -7.5F, -14.0F);
    game = withLevels(game, GENERATE(10, 200), toy::level(filmed));
    game.direction = GENERATE(Direction::Right, Direction::Up);
    CAPTURE(filmed, game.nodes[toy::Hero].rules[4].effects.front().value, game.levelRows, game.direction);
    const Trial trial = sampleLevel(game, 0);
    CAPTURE(trial.verdict);
    CHECK(trial.playable);
}

TEST_CASE("A player who climbs and was never seen to jump gets a level of ladders") {
    GameGraph game = withLevels(toy::richGame(), 20);
    game = without(game, mechanicsOf(game).at(1));
    REQUIRE_FALSE(std::ranges::contains(mechanicNamesOf(game), "jump"));
    game.direction = GENERATE(Direction::Right, Direction::Up);
    const Trial trial = sampleLevel(game, 0);
    CHECK(trial.playable);
    CHECK(trial.verdict.ends_with("had to climb."));
}

TEST_CASE("A ledge has ends, and ground under ground is buried") {
    const GameLevel level = toy::level({" ===  X ", "      X "});
    using enum Face;
    CHECK(facesIn(toy::game(), level) == std::vector{LeftEnd, Middle, RightEnd, Middle, Buried});
}

TEST_CASE("A rehearsal tells a trivial level from one that takes care") {
    const GameGraph game = toy::game();
    const auto rehearsed = [&](const std::string& floor) {
        const std::string sky(floor.size(), ' ');
        return rehearse(game, judgeLevel(game, toy::level({sky, sky, sky, sky, " M" + sky.substr(2), floor})));
    };
    const Rehearsal flat = rehearsed(std::string(40, 'X'));
    CHECK((flat.mindlessRate == 1 && flat.deaths == 0));
    CHECK(rehearsed("XXXXXX    XXX    XXX    XXX    XXX    XXXXX").mindlessRate == 0);
}

TEST_CASE("Seeds of games of format 1 give the levels that they gave when it was released") {
    const auto [name, hash] =
        GENERATE(table<std::string, std::uint64_t>({{"released/platformer-v1", 0x7499D6E6B5F3401AULL},
                                                    {"released/seahorse-v1", 0xFE345F11ACAB03B4ULL},
                                                    {"released/mr-rescue-v1", 0xCB518B83778A97A0ULL},
                                                    {"released/which-way-is-up-v1", 0x5F380C53FF3C4B99ULL},
                                                    {"blend-v1", 0x982492AA03F5D150ULL}}));
    const Game game = loadGame(test::fixturePath("core/games/fixtures/" + name + ".game"));
    std::string text;
    for (const auto& [node, cell] : sampleLevel(*game.graph, 1).level.placements) {
        text += fmt::format("{} {} {},", node, cell.column, cell.row);
    }
    CAPTURE(name);
    CHECK(stableHash(text) == hash);
}
