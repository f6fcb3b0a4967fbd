#include "core/io/resources.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>

using namespace triptych;
using namespace triptych::levels;

using test::runTriptych;

namespace {

std::string meadow() {
    return resourcePath("examples/levels/meadow.txt");
}

} // namespace

TEST_CASE("level generate writes levels in the first example's format, with their ratings") {
    const test::TempFolder folder;
    saveMap(openMap(meadow()).map, folder / "meadow.tmx");
    const auto lines = runTriptych({"level", "generate", "--like", folder / "meadow.tmx", meadow(), "--columns", "60",
                                    "--count", "2", "-o", folder / "new", "--json"})
                           .lines();
    REQUIRE(lines.size() == 2);
    for (const Json& line : lines) {
        const std::string file = line.at("file");
        CHECK(file.ends_with(".tmx"));
        CHECK(openMap(file).map.width == 60);
        const Json rated = runTriptych({"level", "rate", file, "--json"}).lines().at(0);
        for (const char* key : {"difficulty", "fun", "why", "beatable"}) {
            CHECK(line.at(key) == rated.at(key));
        }
    }
}

TEST_CASE("level generate fills an area round its locked columns") {
    const test::TempFolder folder;
    const auto lines = runTriptych({"level", "generate", "--like", meadow(), "--fill", "26:85", "--lock", "50:60", "-o",
                                    folder.path(), "--json"})
                           .lines();
    const TileGrid before = test::levelIn(meadow()).tiles;
    const TileGrid after = test::levelIn(lines.at(0).at("file").get<std::string>()).tiles;
    CHECK(after != before);
    for (const Area kept : {Area{0, 0, 26, 16}, Area{50, 0, 11, 16}, Area{86, 0, 18, 16}}) {
        CHECK(after.cropped(kept) == before.cropped(kept));
    }
}

TEST_CASE("level generate drops neither locked columns nor what is built behind the exit") {
    const test::TempFolder folder;
    const auto generate = [&](const std::string& file, std::vector<std::string> options) {
        options.insert(options.begin(), {"level", "generate", "--like", file, "-o", folder / "new"});
        return runTriptych(options).errors;
    };
    CHECK(generate(meadow(), {"--columns", "60", "--lock", "80:90"}).contains("locked columns"));

    Level level = test::levelIn(meadow());
    level.tiles[*findMarker(level.tiles, Tile::Exit)] = Tile::Air;
    level.tiles[*lowestFooting(level.tiles, 20)] = Tile::Exit;
    saveMap(mapFromLevel(level), folder / "early.txt");
    CHECK(generate(folder / "early.txt", {"--continue"}).contains("in the middle of what is built"));
}

TEST_CASE("level generate names an example that is too small") {
    const test::TempFolder folder;
    const auto outcome =
        runTriptych({"level", "generate", "--like", folder.write("tiny.txt", "M--F\nXXXX\n"), "-o", folder / "new"});
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.contains("tiny.txt"));
    CHECK(outcome.errors.contains("too small"));
    CHECK_FALSE(exists(folder / "new"));
}

TEST_CASE("level learn-taste adds to a taste that level generate can follow") {
    const test::TempFolder folder;
    saveMap(mapFromLevel(test::levelWith({10, 13, 30, 1}, Tile::Walker)), folder / "crowded.txt");
    const std::vector<std::string> teach{"level",    "learn-taste",          "--like", meadow(),
                                         "--reject", folder / "crowded.txt", "-o",     folder / "taste.json",
                                         "--json"};
    CHECK(runTriptych(teach).lines().at(0).at("summary").get<std::string>().starts_with("fewer enemies"));
    CHECK(runTriptych(teach).lines().at(0).at("reactions") == 2);
    CHECK(runTriptych({"level", "generate", "--like", meadow(), "--taste", folder / "taste.json", "-o", folder / "new"})
              .status == 0);
}

TEST_CASE("A harder suggestion is cleared no more often than its level") {
    const test::TempFolder folder;
    const auto clearRateOf = [](const std::string& file) {
        return runTriptych({"level", "simulate", file, "--json"}).lines().at(0).at("clear_rate").get<double>();
    };
    const double before = clearRateOf(meadow());
    const auto lines = runTriptych({"level", "suggest", meadow(), "--goal", "difficulty=+0.3", "--count", "2", "-o",
                                    folder.path(), "--json"})
                           .lines();
    REQUIRE_FALSE(lines.empty());
    for (const Json& line : lines) {
        CHECK(clearRateOf(line.at("file")) <= before);
    }
}
