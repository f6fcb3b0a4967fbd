#include "core/games/learning/vision/picture_file.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "tests/core/games/toy_recording.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

using namespace triptych;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

namespace {

/// The first result of a `game` verb, which must succeed.
Json run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "game");
    arguments.emplace_back("--json");
    const test::Outcome outcome = test::runTriptych(arguments);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.lines().at(0);
}

} // namespace

TEST_CASE("Filming the editor's simulator and learning it recovers its speed and jump") {
    const test::TempFolder folder;
    const std::string video = folder / "play.mkv";
    const std::string sprites = folder / "play.sprites";
    const std::string game = folder / "play.game";
    run({"film", resourcePath("games/sample/hills.txt"), "--seconds", "40", "-o", video});
    CHECK(run({"learn", video, "--sprites", sprites, "-o", game})["rules"] > 8);

    // The simulator adds 1.2 px a tick while running, keeps 0.89 of it, and has 30 ticks a second and 16 px tiles.
    const Json checked = run({"check", game});
    CHECK(checked["top_speed"].get<double>() == Approx(1.2 / 0.11 * 30 / 16).epsilon(0.1));
    CHECK(checked["jump_height"].get<double>() == Approx(4.15).epsilon(0.1));
    CHECK(checked["jump_length"].get<double>() == Approx(10.9).epsilon(0.1));

    const Json predicted =
        run({"predict", "platformer", video, "--sprites", sprites, "--horizon", "15", "--trace", folder / "trace.csv"});
    CHECK(predicted["player_error_px"].get<double>() < predicted["constant_velocity_error_px"].get<double>() / 4);
    CHECK_THAT(readFile(folder / "trace.csv"), StartsWith("frame,dx,dy\n"));
}

TEST_CASE("learn needs no sprites, shows its evidence, and takes a further clip") {
    const test::TempFolder folder;
    const std::string game = folder / "toy.game";
    const std::string first = games::toy::screenRecording(games::toy::playFine(150, 1), folder / "first.mkv");
    const Json learned = run({"learn", first, "-o", game, "--track", folder / "track.csv", "--replay",
                              folder / "replay.mkv", "--save-sprites", folder / "found"});
    CHECK(learned["scale"] == 2.25);
    CHECK(learned["player_seen"] > 0.9);
    CHECK_THAT(readFile(folder / "track.csv"), StartsWith("video,frame,x,y\nfirst.mkv,"));
    CHECK(games::sampleFrames(folder / "replay.mkv", 1, 1, {}).front().width == 2 * games::toy::kWidth);
    CHECK_FALSE(games::readSprites(folder / "found/player").empty());

    const std::string second = games::toy::screenRecording(games::toy::playFine(60, 2), folder / "second.mkv");
    CHECK_THAT(run({"learn", second, "--add-to", game, "-o", game})["report"][0].get<std::string>(),
               ContainsSubstring("2 clips"));
    CHECK(test::runTriptych({"game", "learn", first, "-o", game, "--track", first}).status == 1);
}

TEST_CASE("detect writes a CSV, and refuses what is no video") {
    const test::TempFolder folder;
    for (const games::Sprite& sprite : games::toy::sprites()) {
        folder.write("sprites/" + sprite.name + ".png", games::encodePng(sprite.picture));
    }
    const std::string video = games::toy::save(games::toy::play(5, 0), folder / "play.mkv");
    CHECK(run({"detect", video, "--sprites", folder / "sprites", "-o", folder / "found.csv"})["frames"] == 5);
    CHECK_THAT(readFile(folder / "found.csv"), StartsWith("frame,sprite,x,y\n") && ContainsSubstring("\n4,hero,"));

    const std::string text = folder.write("notes.mp4", "hello");
    const test::Outcome refused =
        test::runTriptych({"game", "learn", text, "--sprites", folder / "sprites", "-o", folder / "a.game", "--json"});
    CHECK(refused.status == 1);
    CHECK(refused.lines().at(0)["file"] == text);
    CHECK_FALSE(std::filesystem::exists(folder / "a.game"));
}

TEST_CASE("expand writes a blend that check and export read") {
    const test::TempFolder folder;
    const std::string blend = folder / "blend.game";
    const Json expanded = run({"expand", "platformer", "mr-rescue", "-o", blend});
    CHECK(expanded["playable"] == true);
    CHECK(expanded["novelty"] > 0);
    CHECK(run({"check", blend, "--level", folder / "level.txt"})["edges"] == expanded["edges"]);
    const std::string next = folder / "next.game";
    CHECK(run({"expand", blend, "seahorse", "--goal", folder / "level.txt", "-o", next})["playable"] == true);
    CHECK(run({"expand", "platformer", "mr-rescue", "--goal", "seahorse", "--given", "rules", "-o", next})["steps"] >
          0);

    run({"export", blend, "-o", folder / "graph.svg"});
    CHECK_THAT(readFile(folder / "graph.svg"), ContainsSubstring(">Ladders<"));
    run({"export", blend, "-o", folder / "graph.png"});
    CHECK(games::readPicture(folder / "graph.png").width > 500);
    CHECK(test::runTriptych({"game", "export", blend, "-o", folder / "graph.doc"}).status == 1);
    CHECK(test::runTriptych({"game", "expand", blend, "--given", "rules", "-o", blend}).status == 2);
}

TEST_CASE("evaluate scores four methods on both halves of each game") {
    const test::Outcome outcome =
        test::runTriptych({"game", "evaluate", "platformer", "mr-rescue", "which-way-is-up", "--seeds", "2", "--json"});
    REQUIRE(outcome.lines().size() == 3 * 2 * 4);
    for (const Json& score : outcome.lines()) {
        CHECK((score["test_error"]["mean"] > 0 && score["test_error"]["mean"] <= 1));
    }
}

TEST_CASE("evaluate --blends counts playable blends before the filter and after") {
    const auto stages =
        test::runTriptych({"game", "evaluate", "platformer", "mr-rescue", "--blends", "--seeds", "2", "--json"})
            .lines();
    REQUIRE(stages.size() == 5);
    CHECK(stages[0]["stage"] == "first mapping");
    for (const Json& stage : stages) {
        CHECK(stage["blends"] == 2);
        CHECK(stage["first_level_playable"] <= stage["playable"]);
        CHECK(stage["uses_both"] <= stage["inherits"]);
        CHECK(stage["pairs"].at(0)["needs_move"] == stage["needs_move"]);
    }
}

TEST_CASE("A blend is named and described, and its report tells of its search") {
    const test::TempFolder folder;
    const std::string game = folder / "blend.game";
    const Json blended = run({"expand", "seahorse", "platformer", "--seed", "5", "-o", game});
    const Json checked = run({"check", game});
    CHECK(checked["name"] == blended["name"]);
    CHECK(checked["description"] == blended["description"]);
    CHECK_THAT(checked["description"].get<std::string>(), ContainsSubstring("tiles a second"));
    CHECK(checked["controls"].at(0) == Json{{"keys", "← →"}, {"action", "run"}});

    run({"export", game, "--stand-in", "-o", folder / "copy.game"});
    CHECK(run({"report", folder / "copy.game", "-o", folder / "report.html"})["name"] == blended["name"]);
    CHECK_THAT(readFile(folder / "report.html"),
               ContainsSubstring("Invented from seed 5") && ContainsSubstring("GPL-2"));
    run({"report", "platformer", "-o", folder / "report.pdf"});
    CHECK_THAT(readFile(folder / "report.pdf"), StartsWith("%PDF"));
    CHECK_THAT(test::runTriptych({"game", "report", game, "-o", folder / "report.doc"}).errors,
               ContainsSubstring(".html or .pdf"));
}
