#include "core/io/files.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

using Catch::Matchers::ContainsSubstring;
using test::runTriptych;

namespace {

/// Two levels, of which the second has a wall three tiles high.
struct Game {
    Game() {
        saveMap(mapFromLevel(test::flatLevel(30)), folder / "game/level2.tmx");
        saveMap(mapFromLevel(test::levelWith({30, 11, 2, 3}, Tile::Block)), folder / "game/level10.txt");
    }
    test::Outcome report(const std::vector<std::string>& options) const {
        std::vector<std::string> words{"level", "report", folder / "game", "-o", page, "--runs", "4", "--json"};
        words.append_range(options);
        return runTriptych(words);
    }

    test::TempFolder folder;
    std::filesystem::path page = folder / "report.html";
};

} // namespace

TEST_CASE_METHOD(Game, "level report says what rate and simulate say, and goes on after a broken map") {
    folder.write("game/level3.tmx", "<map");
    const auto outcome = report({});
    CHECK(outcome.status == 1);
    const auto lines = outcome.lines();
    REQUIRE(lines.size() == 3);
    CHECK((lines[1]["level"] == "level3" && lines[1].contains("error")));
    CHECK(lines[2]["level"] == "level10");
    const std::string file = lines[2]["file"];
    Json expected = runTriptych({"level", "rate", file, "--json"}).lines().at(0);
    expected.update(runTriptych({"level", "simulate", file, "--runs", "4", "--json"}).lines().at(0));
    expected["elapsed_ms"] = lines[2].at("elapsed_ms");
    expected["warnings"] = lines[2].at("warnings");
    for (const auto& [key, value] : expected.items()) {
        CHECK(lines[2].at(key) == value);
    }
    CHECK_THAT(readFile(page), ContainsSubstring("3 levels: 2 beatable, 1 unreadable") &&
                                   ContainsSubstring("data:image/png;base64,iVBOR") && !ContainsSubstring("://"));
}

TEST_CASE_METHOD(Game, "level report fails a build for a level that cannot be beaten, if it is asked to") {
    CHECK(report({"--require-beatable"}).status == 0);
    folder.write("game/project.triptych",
                 R"({"format": "triptych-project-settings", "version": 1, "movement": {"jump_height": 2}})");
    CHECK(report({}).status == 0);
    const auto failed = report({"--require-beatable", "--allow-unknown"});
    CHECK(failed.status == 3);
    CHECK_THAT(failed.errors, ContainsSubstring("level10 is not beatable"));
    CHECK_THAT(readFile(page), ContainsSubstring("1 not beatable"));

    folder.write("game/level11.txt", "----\n----\n");
    CHECK(report({"--require-beatable", "--jump-height", "4"}).status == 3);
    CHECK(report({"--require-beatable", "--jump-height", "4", "--allow-unknown"}).status == 0);
}

TEST_CASE_METHOD(Game, "level report refuses a folder without levels, and never writes over a map") {
    folder.write("empty/notes.md", "");
    CHECK_THAT(runTriptych({"level", "report", folder / "empty"}).errors,
               ContainsSubstring("no Tiled, LDtk or text level"));
    const auto map = folder / "game/level2.tmx";
    const std::string before = readFile(map);
    CHECK(runTriptych({"level", "report", folder / "game", "-o", map}).status == 1);
    CHECK(readFile(map) == before);
}
