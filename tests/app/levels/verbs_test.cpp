#include "core/io/files.h"
#include "core/io/resources.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::levels;

using test::runTriptych;

namespace {

std::string meadow() {
    return resourcePath("examples/levels/meadow.txt");
}

} // namespace

TEST_CASE("level rate gives a line a file, and goes on after one that it refuses") {
    const auto outcome = runTriptych({"level", "rate", "absent", meadow(), "--json", "--explain"});
    CHECK(outcome.status == 1);
    const auto lines = outcome.lines();
    REQUIRE(lines.size() == 2);
    CHECK(lines[0]["error"] == "absent: cannot be read: No such file or directory");
    for (const char* aspect : {"difficulty", "fun", "aesthetics"}) {
        CHECK(lines[1][aspect]["low"] < lines[1][aspect]["value"]);
        CHECK(lines[1][aspect]["value"] < lines[1][aspect]["high"]);
        CHECK(lines[1]["why"][aspect].get<std::string>().ends_with('.'));
        CHECK(lines[1]["curves"][aspect].size() == 104);
    }
    CHECK(lines[1]["difficulty"]["value"] != lines[1]["quick"]["difficulty"]);
    CHECK(runTriptych({"level", "rate", meadow(), "--json", "--quick"}).lines().at(0)["difficulty"]["value"] ==
          lines[1]["quick"]["difficulty"]);
    CHECK(lines[1]["beatable"] == "yes");
    CHECK_FALSE(lines[1]["contributions"].empty());
}

TEST_CASE("Many files give what each gives alone, in the order named") {
    const test::TempFolder folder;
    std::vector<std::string> files{meadow()}; // The slowest comes first.
    for (int gap = 1; gap <= 3; ++gap) {
        files.push_back(folder / fmt::format("gap-{}.txt", gap));
        saveMap(mapFromLevel(test::levelWith({20, 14, 2 * gap, 2}, Tile::Air)), files.back());
    }
    const auto simulate = [](std::vector<std::string> arguments) {
        arguments.insert_range(arguments.begin(), std::array{"level", "simulate", "--runs", "4", "--json"});
        std::vector<Json> lines = runTriptych(arguments).lines();
        std::ranges::for_each(lines, [](Json& line) { line.erase("elapsed_ms"); });
        return lines;
    };
    const std::vector<Json> together = simulate(files);
    REQUIRE(together.size() == files.size());
    for (std::size_t index = 0; index < files.size(); ++index) {
        CHECK(together[index] == simulate({files[index]}).at(0));
    }
}

TEST_CASE("An unbeatable level is a result of level solve and level simulate") {
    const test::TempFolder folder;
    saveMap(mapFromLevel(test::levelWith({20, 14, 20, 2}, Tile::Air)), folder / "chasm.tmx");
    const auto solved = runTriptych({"level", "solve", folder / "chasm.tmx", "--json"});
    CHECK(solved.status == 0);
    CHECK(solved.lines().at(0)["beatable"] == "no");
    CHECK(solved.lines()[0]["stuck"]["column"] < 22);

    const Json played =
        runTriptych({"level", "simulate", folder / "chasm.tmx", "--skill", "novice", "--runs", "8", "--json"})
            .lines()
            .at(0);
    CHECK(played["clear_rate"] == 0);
    CHECK(played["death_rate"].get<double>() + played["stuck_rate"].get<double>() == Catch::Approx(1));
    CHECK(played["tension"].size() == 60);
}

TEST_CASE("level suggest writes files in the input's format and respects locks") {
    const test::TempFolder folder;
    const auto lines = runTriptych({"level", "suggest", meadow(), "--goal", "difficulty=+1", "--lock", "0:30",
                                    "--count", "2", "-o", folder.path(), "--json"})
                           .lines();
    REQUIRE(lines.size() == 2);
    const std::string file = lines[0]["file"];
    CHECK(file.ends_with(".txt"));
    CHECK(test::levelIn(file).tiles.cropped({0, 0, 31, 16}) == test::levelIn(meadow()).tiles.cropped({0, 0, 31, 16}));
    CHECK(lines[0]["difficulty"]["change"] > 0.5);
    CHECK(runTriptych({"level", "suggest", meadow(), "--goal", "spice=+1", "-o", folder.path()}).status == 2);
}

TEST_CASE("level convert and level render follow the suffix") {
    const test::TempFolder folder;
    CHECK(runTriptych({"level", "convert", meadow(), folder / "a.tmj"}).status == 0);
    CHECK(test::levelIn(folder / "a.tmj") == test::levelIn(meadow()));
    CHECK(runTriptych({"level", "render", folder / "a.tmj", "-o", folder / "a.png"}).status == 0);
    CHECK(readFile(folder / "a.png").starts_with("\x89PNG"));
    CHECK(runTriptych({"level", "convert", meadow(), folder / "a.doc"}).status == 1);
}

TEST_CASE("level train-gauges and level evaluate work on a team's own plays") {
    const test::TempFolder folder;
    std::string table = "file,completed,deaths,won,lost\n";
    for (int width = 0; width < 10; ++width) {
        saveMap(mapFromLevel(test::levelWith({8, 14, width, 2}, Tile::Air)), folder / fmt::format("{}.txt", width));
        table += fmt::format("{}.txt,{},{},1,1\n", width, 9 - width, width);
    }
    const auto plays = folder.write("plays.csv", table);
    CHECK(runTriptych({"level", "train-gauges", plays, "-o", folder / "own.safetensors"}).status == 0);
    const auto rated = runTriptych({"level", "rate", folder / "2.txt", folder / "9.txt", "--model",
                                    folder / "own.safetensors", "--json"})
                           .lines();
    CHECK(rated.at(1)["difficulty"]["value"].get<double>() > rated[0]["difficulty"]["value"].get<double>() + 2);
    CHECK(runTriptych({"level", "evaluate", "--plays", plays, "--parts", "arena", "--json"})
              .lines()
              .back()["difficulty_auc"] > 0.7);
    CHECK(runTriptych({"level", "evaluate", "--parts", "arena"}).status == 1);
}

TEST_CASE("level train and level evaluate work on a team's own table") {
    const test::TempFolder folder;
    std::string table = "file,difficulty,fun,aesthetics\n";
    for (int enemies = 0; enemies < 12; ++enemies) {
        saveMap(mapFromLevel(test::levelWith({20, 13, enemies, 1}, Tile::Walker)),
                folder / fmt::format("{}.txt", enemies));
        table += fmt::format("{}.txt,{},9,5\n", enemies, 1 + (enemies / 2));
    }
    const auto ratings = folder.write("ratings.csv", table);
    const Json trained =
        runTriptych({"level", "train", ratings, "-o", folder / "own.safetensors", "--epochs", "2", "--json"})
            .lines()
            .at(0);
    CHECK(trained["fun"]["error_after"] < trained["fun"]["error_before"]);
    CHECK(runTriptych({"level", "rate", folder / "5.txt", "--model", folder / "own.safetensors", "--json"})
              .lines()
              .at(0)["fun"]["value"] > 8);

    const auto scores =
        runTriptych({"level", "evaluate", ratings, "--parts", "baselines", "--splits", "2", "--json"}).lines();
    CHECK(scores.at(0)["subject"] == "enemy count");
    CHECK(scores[0]["mean_error"] < 1);
}
