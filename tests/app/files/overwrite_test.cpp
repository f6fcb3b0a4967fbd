#include "core/io/files.h"
#include "core/io/resources.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>

using namespace triptych;
using test::runTriptych;
using Words = std::vector<std::string>;

namespace {

struct Work : test::TempFolder {
    std::string copy(const std::filesystem::path& resource) const {
        return write(resource.filename(), readFile(resourcePath(resource)));
    }
};

void checkSpares(const std::string& input, const Words& command) {
    const std::string before = readFile(input);
    const test::Outcome outcome = runTriptych(command);
    INFO(command[0] << ' ' << command[1] << ": " << outcome.errors);
    CHECK(outcome.status == 1);
    CHECK(outcome.errors.contains("would overwrite the input"));
    CHECK((readFile(input) == before));
}

} // namespace

TEST_CASE("No verb writes over its input, by any name") {
    const Work work;
    const std::string cards = work.write("set/a.json", R"([{"name": "Owl", "prices": {"usd": "1"}}])");
    std::filesystem::create_symlink(cards, work / "link.csv");
    for (const std::string& output : Words{cards, work / "link.csv", work / "new/../set/./a.json"}) {
        checkSpares(cards, {"card", "convert", cards, output});
    }
    checkSpares(cards, {"card", "convert", work / "set", cards});
    checkSpares(cards, {"card", "complete", "--from", cards, "-o", cards});

    const std::string video = work.copy("games/sample/platformer.mkv");
    const std::string log = work.write("platformer.inputs.csv", "jump\n1\n");
    const std::string sprites = resourcePath("games/sample/platformer.sprites");
    checkSpares(video, {"game", "detect", video, "--sprites", sprites, "-o", video});
    checkSpares(video, {"game", "learn", video, "--sprites", sprites, "-o", video});
    checkSpares(log, {"game", "detect", video, "--sprites", sprites, "-o", log});
    const std::string game = work.copy("games/platformer.game");
    checkSpares(game, {"game", "expand", game, "seahorse", "-o", game});
    checkSpares(game, {"game", "export", game, "--stand-in", "-o", game});

    const std::string level = work.copy("examples/levels/meadow.txt");
    checkSpares(level, {"level", "convert", level, level, "--vglc"});
    checkSpares(level, {"game", "film", level, "-o", level});
    const std::string tiles = work.write("tiles.png", "picture");
    const std::string map = work.write("a.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="tiles.png" width="8" height="8"/>
</tileset><layer><data encoding="csv">1</data></layer></map>)");
    checkSpares(tiles, {"level", "render", map, "-o", tiles});
}

TEST_CASE("A verb may save its input back in full, and may replace its last output") {
    const Work work;
    const std::string level = work.copy("examples/levels/meadow.txt");
    const std::string set = work.copy("examples/cards/lantern-tide.cardset");
    const std::string game = work.copy("games/platformer.game");
    std::vector<Words> commands{
        {"level", "convert", level, level}, {"card", "convert", set, set}, {"game", "export", game, "-o", game}};
    for (const char* name : {"a.txt", "a.tmx", "a.tmj"}) {
        commands.push_back({"level", "convert", work.write("b.txt", "-X\nXX\n"), work / name});
        commands.push_back({"level", "convert", work.write("c.txt", "X-\nXX\n"), work / name});
    }
    commands.insert(commands.end(), 2, {"card", "convert", set, work / "a.mse-set"});
    for (const Words& command : commands) {
        const test::Outcome outcome = runTriptych(command);
        INFO(outcome.errors);
        CHECK(outcome.status == 0);
        CHECK_FALSE(outcome.errors.contains("overwrite"));
    }
}

TEST_CASE("A card's 1,000 is a thousand, and its 1.000 gets a message") {
    const Work work;
    const auto cards = work.write("a.csv", "Name,Power,Toughness\nOwl,\"1,000\",\"12,500\"\nElk,1.000,1\n");
    const test::Outcome outcome = runTriptych({"card", "list", cards, "--json"});
    CHECK(outcome.lines().back().at("power") == "1000");
    CHECK(outcome.lines().back().at("toughness") == "12500");
    CHECK((outcome.errors.contains("a.csv:3") && outcome.errors.contains("thousands")));
}
