#include "core/common/mapped.h"
#include "core/games/graph/game_file.h"
#include "core/games/graph/mechanics.h"
#include "core/games/graph/sentences.h"
#include "core/games/graph/units.h"
#include "core/play/search.h"
#include "tests/core/games/toy_game.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>

using namespace triptych;
using namespace triptych::games;
using enum Change;
using play::Outcome;

namespace {

World after(const Stage& stage, int ticks, Buttons buttons) {
    World world(stage);
    world.hold(buttons, ticks);
    return world;
}

bool canWin(const GameGraph& game, const GameLevel& level) {
    const Stage stage(game, level);
    play::SearchEffort effort;
    const play::SearchGrain grain{.pixels = 5, .speed = 1.6F, .everyMove = true, .staysInside = true, .patience = 4000};
    return search(World(stage), play::RouteGuide(stage), grain, effort, {}).end == play::SearchEnd::Won;
}

GameGraph lacking(const GameGraph& game, std::string_view name) {
    const std::vector<Mechanic> mechanics = mechanicsOf(game);
    const auto found = std::ranges::find(mechanics, name, &Mechanic::name);
    REQUIRE(found != mechanics.end());
    return without(game, *found);
}

} // namespace

TEST_CASE("A hit costs a hit point, knocks the player back and shields it, and the last names its rule") {
    const GameGraph game = toy::richGame();
    const Stage stage(game, toy::level({"XM  ^X  ", "XXXXXXXX"}));
    World world(stage);
    REQUIRE(world.hitPoints() == 3);
    while (world.hitPoints() == 3) {
        world.step(play::kRight);
    }
    world.step(play::kRight);
    CHECK(world.hitPoints() == 2);
    CHECK(world.player().vx == -4);
    CHECK(world.isInvulnerable());
    world.hold(play::kRight, 38);
    CHECK(world.hitPoints() == 2);
    world.hold(play::kRight, 300);
    CHECK(world.outcome() == Outcome::Killed);
    REQUIRE(world.ending());
    CHECK(sentence(game, toy::Hero, game.rule(*world.ending())) == "When hero touches thorn, hero loses 1 hit point.");
}

TEST_CASE("A power-up makes the player taller, and is lost in place of a hit point") {
    const GameGraph game = toy::richGame();
    const Stage stage(game, toy::level({"            ", "M*    ^     ", "XXXXXXXXXXXX"}));
    World world = after(stage, 10, play::kRight);
    CHECK(world.form() == 1);
    CHECK(world.player().height == 26);
    while (!world.isInvulnerable()) {
        world.step(play::kRight);
    }
    CHECK((world.form() == 0 && world.hitPoints() == 3 && world.player().height == 18));
}

TEST_CASE("A tough enemy falls to the third shot, scores, and leaves something behind") {
    const GameGraph game = toy::richGame();
    const Stage stage(game, toy::level({"M    B  ", "XXXXXXXX"}));
    World world(stage);
    for (int shot = 1; shot <= 3; ++shot) {
        CHECK(world.kills() == 0);
        world.step(play::kShoot);
        world.hold(0, 20);
    }
    CHECK((world.kills() == 1 && world.score() == 200));
    REQUIRE(world.bodies().size() == 2);
    CHECK(world.bodies()[1].node == toy::Coin);
}

TEST_CASE("Feet follow a slope up and down without leaving it") {
    const GameGraph game = toy::richGame();
    const Stage stage(game, toy::level({"              ", "    /XX\\      ", "M  /XXXX\\     ", "XXXXXXXXXXXXXX"}));
    World world = after(stage, 2, 0);
    float highest = world.player().y;
    while (world.running() && world.tick() < 200) {
        world.step(play::kRight);
        REQUIRE(world.player().standing);
        highest = std::min(highest, world.player().y);
    }
    CHECK(highest == 16);
    CHECK(world.outcome() == Outcome::Won);
}

TEST_CASE("A lift takes along a player who stands on it") {
    const Stage stage(toy::richGame(), toy::level({"  M         ", "  L         ", "            "}));
    World world = after(stage, 10, 0);
    const float offset = world.player().x - world.bodies()[1].x;
    world.hold(0, 40);
    CHECK(world.player().standing);
    CHECK(world.player().x > 70);
    CHECK(world.player().x - world.bodies()[1].x == offset);
}

TEST_CASE("The search wins by each move, and not without it") {
    const GameGraph game = toy::richGame();
    const auto needs = [&](std::string_view name, const std::vector<std::string>& rows) {
        CAPTURE(name);
        CHECK(canWin(game, toy::level(rows)));
        CHECK_FALSE(canWin(lacking(game, name), toy::level(rows)));
    };
    needs("spring",
          {"         ", "         ", "     XXXX", "     XXXX", "     XXXX", "     XXXX", "M  S XXXX", "XXXXXXXXX"});
    needs("ride", {"                ", "                ", "M               ", "XX  L        XXX"});
    needs("climb", {"        ", "        ", "   HXXXX", "   HXXXX", "   HXXXX", "   HXXXX", "M  HXXXX", "XXXXXXXX"});
    needs("shoot", {"XXXXXXXXXX", "XXXXXXXXXX", "XXXXXXXXXX", "          ", "M    B    ", "XXXXXXXXXX"});
}

TEST_CASE("A level is won in any area, or by a rule") {
    const GameGraph game = toy::richGame();
    GameLevel leftward = toy::level({"      M ", "XXXXXXXX"});
    leftward.goal = {0, 0, 2, 1};
    const Stage stage(game, leftward);
    CHECK(World(stage).player().facing == -1);
    CHECK(after(stage, 3, 0).running());
    CHECK(after(stage, 60, play::kLeft).outcome() == Outcome::Won);

    const Stage flagged(game, toy::level({"M F         ", "XXXXXXXXXXXX"}));
    const World world = after(flagged, 15, play::kRight);
    CHECK(world.outcome() == Outcome::Won);
    REQUIRE(world.ending());
    CHECK(causes(game.rule(*world.ending()), Win));
}

TEST_CASE("Mechanics and dangers are read from the rules") {
    using Names = std::vector<std::string_view>;
    CHECK(mapped(mechanicsOf(toy::game()), &Mechanic::name) == Names{"run", "jump", "collect"});
    CHECK(mapped(mechanicsOf(toy::richGame()), &Mechanic::name) ==
          Names{"run", "jump", "climb", "shoot", "spring", "ride", "slope", "collect", "power-up", "hit-points",
                "knockback", "invulnerability", "score", "goal", "tough-enemies", "transform"});
    CHECK(harmfulThings(toy::richGame()) == std::vector<NodeId>{toy::Walker, toy::Thorn, toy::Brute});
}

TEST_CASE("The richer rules, and the mark of an assumed one, are kept by files and units") {
    GameGraph game = toy::richGame();
    game.levelRows = 40;
    game.direction = Direction::Up;
    Rule& rule = game.nodes[toy::Brute].rules.front();
    CHECK(sentence(game, toy::Brute, rule) == "brute has 3 hit points.");
    rule.assumed = true;
    CHECK(sentence(game, toy::Brute, rule) == "brute has 3 hit points (assumed, not seen on film).");

    const test::TempFolder folder;
    saveGame(folder / "rich.game", Game::from(game));
    CHECK(*loadGame(folder / "rich.game").graph == game);
    CHECK(inStandardUnits(game).nodes[toy::Brute].rules == game.nodes[toy::Brute].rules);
    CHECK(withinBounds(2.4F, Unit::Hits) == 2);
}
