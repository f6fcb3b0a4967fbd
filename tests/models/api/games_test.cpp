#include "tests/models/api/checks.h"
#include "tests/support/files.h"
#include <triptych/games.h>

#include <catch2/generators/catch_generators.hpp>

namespace triptych::test {
namespace {

TEST_CASE("A route replays along its path to a win") {
    const Level level = GENERATE(Level::fromRows({"------------", "------------", "------------", "------------",
                                                  "M-----#--g-F", "XXX-XXXXXXXX"}),
                                 sampleLevel(Game("platformer"), 2));
    const Route route = solve(level);
    REQUIRE(route.beatable == Beatable::Yes);
    Play play(level);
    for (const Buttons& buttons : route.inputs) {
        play.step(buttons);
        REQUIRE(play.hero().feet.x == route.path.at(play.tick()).x);
        REQUIRE(play.hero().feet.y == route.path.at(play.tick()).y);
    }
    CHECK(play.outcome() == triptych::Outcome::Won);
    CHECK(play.tick() / play.ticksPerSecond() == route.seconds);
}

TEST_CASE("Play shows things and changed tiles, and a snapshot is left as it was") {
    Play play(Level::fromRows({"------------------", "M--o----------g--F", "XXXXXXXXXXXXXXXXXX"}));
    const Play snapshot = play;
    REQUIRE(play.things().size() == 1);
    CHECK(play.things().front().kind == "walker");
    CHECK(play.kindAt(14, 1) == "none");

    while (play.outcome() == triptych::Outcome::Running && play.tick() < 300) {
        play.step({.right = true});
    }
    CHECK(play.outcome() == triptych::Outcome::Killed);
    CHECK(play.coins() == 1);
    CHECK(play.kindAt(3, 1) == "none");
    CHECK(play.hero().velocity.x > 1);
    CHECK(play.things().at(0).facesLeft);

    play = snapshot;
    CHECK(play.tick() == 0);
    CHECK(play.kindAt(3, 1) == "coin");
    CHECK(play.hero().feet.x == 0.5);
}

TEST_CASE("A blend is that of the command line, and can be saved, loaded and played") {
    const TempFolder folder;
    const Json told = resultOf({"game", "expand", "seahorse", "platformer", "--seed", "2", "--surprise", "0.75", "-o",
                                (folder / "told.game").string()});
    const BlendResult made = blend({Game("seahorse"), Game("platformer")}, {.seed = 2, .surprise = 0.75});
    CHECK(made.game.name() == told["name"].get<std::string>());
    CHECK(descriptionOf(made.game) == told["description"].get<std::string>());
    CHECK(made.playable == told["playable"].get<bool>());
    CHECK_THAT(made.value, roundsTo(told["value"]));

    saveGame(made.game, folder / "made.game");
    const Game loaded((folder / "made.game").string());
    CHECK(descriptionOf(loaded) == descriptionOf(made.game));
    const Route route = solve(made.level);
    CHECK(route.beatable == Beatable::Yes);
    CHECK(solve(made.level.under(loaded)).inputs.size() == route.inputs.size());
}

TEST_CASE("What cannot be blended or played is refused") {
    CHECK_THROWS_MATCHES(blend({}), Error, says("at least one"));
    CHECK_THROWS_MATCHES(blend({Game(), Game("seahorse")}), Error, says("needs a learned game"));
    CHECK_THROWS_MATCHES(blend({Game("seahorse")}, {.novelty = 2}), Error, says("novelty is 2"));
    CHECK_THROWS_MATCHES(sampleLevel(Game("cavern")), Error, says("needs a learned game"));
    CHECK_THROWS_MATCHES(Play(Level(5, 5)), Error, says("nothing to stand on"));
}

} // namespace
} // namespace triptych::test
