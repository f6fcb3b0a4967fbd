#include "core/levels/formats/rated_levels.h"
#include "core/levels/games/game_library.h"
#include "core/levels/player/practice.h"
#include "core/levels/solver/solver.h"
#include "core/play/reach.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

using namespace triptych;
using namespace triptych::levels;
using test::levelWith;

namespace {

bool replaysToAWin(const Level& level, const Solution& solution) {
    const auto arena = *prepare(level);
    const auto world = arena->begin();
    world->replay(solution.inputs);
    return solution.beatable == Beatable::Yes && world->outcome() == Outcome::Won;
}

bool isSolved(const Level& level) {
    return replaysToAWin(level, solve(level));
}

} // namespace

TEST_CASE("Every original level is solved, with inputs that replay to a win") {
    const auto originals = readLevels({test::dataPath("levels/mario-ai-framework/original")});
    CHECK(std::ranges::count_if(originals, isSolved) == 15);
}

TEST_CASE("At least 99% of the rated levels are solved", "[tables]") {
    const auto rated = readRatedLevels(test::dataPath("levels/rated"));
    CHECK(std::ranges::count_if(rated, isSolved, &RatedLevel::level) >= 0.99 * std::ssize(rated));
}

TEST_CASE("A wall of four is climbed, and one of five is where the player gets stuck") {
    CHECK(isSolved(levelWith({30, 10, 2, 4}, Tile::Block)));
    const Solution solution = solve(levelWith({30, 9, 2, 5}, Tile::Block));
    CHECK(solution.beatable == Beatable::No);
    CHECK(solution.stuckAt == Cell{29, 13});
    CHECK(solution.reason.contains("column 29"));
}

TEST_CASE("A gap of ten is jumped, and one of twelve is not") {
    CHECK(isSolved(levelWith({25, 14, 10, 2}, Tile::Air)));
    CHECK(solve(levelWith({25, 14, 12, 2}, Tile::Air)).beatable == Beatable::No);
}

TEST_CASE("The movement profile decides what can be jumped") {
    Level level = levelWith({25, 14, 7, 2}, Tile::Air);
    level.movement.jumpDistance = 5;
    CHECK(solve(level).beatable == Beatable::No);
    level = levelWith({30, 7, 2, 7}, Tile::Block);
    level.movement.jumpHeight = 7.5;
    CHECK(isSolved(level));
}

TEST_CASE("The solver goes back, climbs and finds an exit anywhere") {
    CHECK(isSolved(levelFromRows({"XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX", "X---------------------------FX",
                                  "X----------------------------X", "X---XXXXXXXXXXXXXXXXXXXXXXXXXX",
                                  "X------------------------X----", "X------------------------X----",
                                  "XXX-------------------M--X----", "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"})));
    CHECK(isSolved(levelFromRows({"F-----g-----M", "XXXXX-XXXXXXX"})));
    CHECK(isSolved(levelFromRows(
        {"F-------", "XXXXXHXX", "-----H--", "-----H--", "-----H--", "-----H--", "-----H--", "M----H--", "XXXXXXXX"})));
}

TEST_CASE("An exit that is sealed in is out of reach") {
    Level level = levelWith({56, 11, 4, 3}, Tile::Block);
    level.tiles[{58, 13}] = Tile::Exit;
    CHECK(solve(level).beatable == Beatable::No);
}

TEST_CASE("The solver waits for a flower to sink") {
    const Level level = levelFromRows({"XXXXXXXXXXXXXXXXXXXXXXXX", "M----------------------F",
                                       "XXXXXXXTTXXXXXXTTXXXXXXX", "XXXXXXXTTXXXXXXTTXXXXXXX"});
    const Solution solution = solve(level);
    CHECK(replaysToAWin(level, solution));
    CHECK(solution.inputs.size() > 100);
}

TEST_CASE("The solver bounces off an enemy to get over a wall") {
    Level level = levelWith({30, 9, 2, 5}, Tile::Block);
    level.tiles[{28, 13}] = Tile::ShellEnemy;
    const Solution solution = solve(level);
    CHECK(replaysToAWin(level, solution));
    CHECK(solution.kills == 1);
}

TEST_CASE("An enemy is no stepping stone if it falls off the screen first, or is never woken") {
    Level chasm = levelWith({22, 14, 24, 2}, Tile::Air);
    chasm.tiles.fill({24, 13, 20, 1}, Tile::Walker);
    CHECK(isExitOutOfReach(**prepare(chasm)));
    chasm.tiles.fill({24, 6, 20, 1}, Tile::Walker); // These are still on their way down.
    CHECK_FALSE(isExitOutOfReach(**prepare(chasm)));

    Level walled = levelWith({20, 8, 1, 6}, Tile::Block);
    walled.tiles.fill({50, 12, 1, 2}, Tile::Cannon);
    CHECK(isExitOutOfReach(**prepare(walled)));
    walled.tiles.fill({24, 12, 1, 2}, Tile::Cannon);
    CHECK_FALSE(isExitOutOfReach(**prepare(walled)));
}

TEST_CASE("A corridor that an enemy blocks for good exhausts the search") {
    const Solution solution = solve(levelFromRows({"XXXXXXXXXXXX", "XM---^----FX", "XXXXXXXXXXXX"}));
    CHECK(solution.beatable == Beatable::No);
    CHECK(solution.effort.enemyDeaths > 0);
}

TEST_CASE("Without a start marker, play does not begin inside a wall") {
    CHECK(isSolved(levelFromRows({"--------", "SSS-----", "-S------", "XXXXXXXX"})));
}

TEST_CASE("A room without markers is unknown, and says why") {
    const Solution solution = solve(levelFromRows({"--H--", "--H--", "XXXXX"}));
    CHECK(solution.beatable == Beatable::Unknown);
    CHECK(solution.reason.contains("no start and no exit"));
}

TEST_CASE("No level that the search wins is ever proved out of reach") {
    const SharedDefinition game = loadDefinition(GENERATE("classic", "cavern", "moonwalk", "platformer", "seahorse"));
    Random random(1);
    int won = 0;
    for (int trial = 0; trial < 150; ++trial) {
        Level level = makePracticeLevel(random);
        level.game = game;
        level.movement = game->movement;
        level.tiles.fill({random.between(8, 50), random.between(6, 12), random.between(1, 12), 16},
                         random.chance(0.5) ? Tile::Air : Tile::Block);
        if (solve(level, Thoroughness::Quick).beatable == Beatable::Yes) {
            ++won;
            CHECK_FALSE(isExitOutOfReach(**prepare(level)));
        }
    }
    CHECK(won > (game == standardGame() ? 50 : 0));
}

TEST_CASE("A crowd uses up the search's budget in fewer states") {
    Level level = levelWith({30, 9, 2, 5}, Tile::Block);
    level.tiles.fill({8, 13, 1, 1}, Tile::WingedSpiky);
    const auto expandedWith = [](const Level& played) {
        const auto arena = *prepare(played);
        play::SearchEffort effort;
        const play::SearchGrain grain{.watchThings = true, .patience = 1'000'000, .mostWork = 200'000};
        CHECK(search(*arena->begin(), play::RouteGuide(*arena), grain, effort, {}).end == play::SearchEnd::GaveUp);
        return effort.expanded;
    };
    const int alone = expandedWith(level);
    level.tiles.fill({8, 2, 20, 4}, Tile::WingedSpiky);
    CHECK(expandedWith(level) < alone / 3);
}

TEST_CASE("Whatever the tiles and the movement, every win that the solver finds replays") {
    Random random(2);
    int won = 0;
    for (int trial = 0; trial < 100; ++trial) {
        Level level = test::flatLevel(40);
        for (int tile = 0; tile < 40; ++tile) {
            if (const auto role = static_cast<Tile>(random.below(kRoleCount)); !isMarker(role)) {
                level.tiles[{random.between(4, 36), random.between(7, 15)}] = role;
            }
        }
        if (random.chance(0.5)) {
            level.movement = {random.uniform(0.3, 1), random.uniform(0.5, 2), random.uniform(2, 6),
                              random.uniform(4, 14)};
        }
        if (const Solution solution = solve(level, Thoroughness::Quick); solution.beatable == Beatable::Yes) {
            ++won;
            CHECK(replaysToAWin(level, solution));
        }
    }
    CHECK(won > 50);
}
