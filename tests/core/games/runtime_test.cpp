#include "core/exchange/exchange.h"
#include "core/games/graph/sentences.h"
#include "core/games/graph/units.h"
#include "core/games/level_model/sampling.h"
#include "core/games/runtime/world.h"
#include "tests/core/games/toy_game.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

using namespace triptych;
using namespace triptych::games;
using Catch::Approx;

namespace {

World after(const Stage& stage, int ticks, Buttons buttons) {
    World world(stage);
    world.hold(buttons, ticks);
    return world;
}

GameLevel withFloor(const std::string& floor) {
    std::vector<std::string> rows(5, std::string(floor.size(), ' '));
    rows.back()[1] = 'M';
    rows.push_back(floor);
    return toy::level(rows);
}

} // namespace

TEST_CASE("The runtime has no physics of its own") {
    GameGraph game = toy::game();
    const GameLevel level = toy::level({" M    ", "      ", "XXXXXX"});
    CHECK(after(Stage(game, level), 30, 0).player().y == 32);
    game.nodes[toy::Ground].rules.clear();
    CHECK(after(Stage(game, level), 30, 0).player().y > 48);
    game.nodes[toy::Hero].rules.clear();
    const Body still = after(Stage(game, level), 30, 0xFF).player();
    CHECK((still.x == 24 && still.y == 16));
}

TEST_CASE("Walls block, ledges let a jump through, coins are taken and walkers kill") {
    const GameGraph game = toy::game();
    const Buttons right = bit(Button::Right);
    const World walled = after(Stage(game, toy::level({"Mo X  ", "XXXXXX"})), 60, right);
    CHECK(walled.player().x == 42);
    CHECK(walled.bodies().size() == 1);

    const Stage ledge(game, toy::level({"    ", "    ", "==  ", "M   ", "XXXX"}));
    World world = after(ledge, 2, 0);
    std::vector<Firing> firings;
    for (int tick = 0; tick < 40; ++tick) {
        world.step(bit(Button::Jump), &firings);
    }
    CHECK(world.player().y == 32);
    CHECK(std::ranges::count(firings, 4, &Firing::rule) == 1);

    const Stage guarded(game, toy::level({"M   w    ", "XXXXXXXXX"}));
    CHECK(after(guarded, 30, right).outcome() == play::Outcome::Killed);
}

TEST_CASE("Playable means two screens crossed, with a jump needed, by inputs that replay") {
    const GameGraph game = toy::game();
    const Trial gap = judgeLevel(game, withFloor("XXXXXXXXXXXX   XXXXXXXXXXXXXXX"));
    REQUIRE(gap.playable);
    const Stage stage(game, gap.level);
    World world(stage);
    world.replay(gap.route);
    CHECK(world.outcome() == play::Outcome::Won);

    const Trial flat = judgeLevel(game, withFloor("XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX"));
    CHECK((!flat.playable && !flat.route.empty()));
    CHECK(judgeLevel(game, withFloor("XXXXXXXXXX          XXXXXXXXXX")).route.empty());
}

TEST_CASE("A game moves alike in standard units") {
    const Abilities own = measureAbilities(toy::game());
    const Abilities standard = measureAbilities(inStandardUnits(toy::game()));
    CHECK(own.topSpeed == Approx(0.5 / 0.15 * 30 / 16).epsilon(0.001));
    CHECK(standard.topSpeed == Approx(own.topSpeed).epsilon(0.08));
    CHECK(standard.jumpHeight == Approx(own.jumpHeight).epsilon(0.08));
}

TEST_CASE("Rules read as sentences") {
    const GameGraph game = toy::game();
    const std::vector<Rule>& rules = game.nodes[toy::Hero].rules;
    CHECK(sentence(game, toy::Hero, rules[0]) == "Every tick, hero’s vertical speed changes by 0.6.");
    CHECK(sentence(game, toy::Hero, rules[4]) ==
          "When hero stands on something and Jump is pressed, its vertical speed becomes −7.5.");
}

TEST_CASE("Levels pass to the editor by what their tiles do, and back as a goal") {
    const GameGraph game = toy::game();
    const levels::Level sent = toEditorLevel(Game::from(game), toy::level({"  ==    ", "M o w   ", "XXXXXXXX"}));
    CHECK(sent.game->kind(sent.tiles[{4, 1}]).label == "walker");
    CHECK(sent.roles() == levels::levelFromRows({"--%%----", "M-o-g-F-", "XXXXXXXX"}).tiles);
    CHECK(sent.movement.jumpHeight == Approx(measureAbilities(game).jumpHeight));

    const GameGraph goal = goalFromLevel(sent);
    REQUIRE(goal.nodeCount() == 4);
    CHECK(goal.ruleCount() == 0);
    CHECK(std::ranges::find(goal.nodes, Role::Ground, &Node::role)->shapes.front().cells.size() == 8);
}
