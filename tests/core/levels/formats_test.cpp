#include "core/common/random.h"
#include "core/io/files.h"
#include "core/io/json.h"
#include "core/levels/formats/rated_levels.h"
#include "core/levels/formats/settings_file.h"
#include "core/levels/map/editing.h"
#include "core/levels/solver/solver.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"
#include <triptych/error.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ranges>

using namespace triptych;
using namespace triptych::levels;

using Catch::Matchers::ContainsSubstring;

namespace {

std::filesystem::path copyOfLdtkProject(const test::TempFolder& folder) {
    copy(test::fixturePath("core/levels/fixtures"), folder.path(), std::filesystem::copy_options::recursive);
    return folder / "rooms.ldtk";
}

} // namespace

TEST_CASE("Untidy text reads as the clean file does") {
    const std::string text = GENERATE("-o--\r\nM-gF\r\nXXXX\r\n", "\xEF\xBB\xBF-o--\nM-gF\nXXXX",
                                      "-o--\nM-gF\nXXXX\n\n \n", "-o\nM-gF  \nXXXX\n");
    const test::TempFolder folder;
    const OpenedMap opened = openMap(folder.write("a.txt", text));
    CHECK(flatten(opened.map).tiles == levelFromRows({"-o--", "M-gF", "XXXX"}).tiles);
    CHECK(opened.warnings.empty());
}

TEST_CASE("A symbol without a meaning is warned of by line and column, and is kept") {
    const test::TempFolder folder;
    const OpenedMap opened = openMap(folder.write("a.txt", "----\n--é-\nXXXX\n"));
    CHECK(test::mentions(opened.warnings, "line 2, column 3"));
    saveMap(opened.map, folder / "b.txt");
    CHECK(readFile(folder / "b.txt") == "----\n--é-\nXXXX\n");
    CHECK_THROWS_WITH(openMap(folder.write("c.txt", "Dear reader,\nthese are just words.")),
                      ContainsSubstring("does not look like a level"));
}

TEST_CASE("VGLC text is read, written in its own symbols, and follows a legend") {
    const test::TempFolder folder;
    saveMap(mapFromLevel(levelFromRows({"-tt-!", "-tt-k", "XXXXX"})), folder / "a.txt", {.vglc = true});
    CHECK(readFile(folder / "a.txt") == "-<>-Q\n-[]-E\nXXXXX\n");
    CHECK(test::levelIn(folder / "a.txt").tiles == levelFromRows({"-tt-!", "-tt-g", "XXXXX"}).tiles);

    folder.write("other/game.json",
                 R"({"tiles": {".": ["empty"], "B": ["solid"], "#": ["climbable"], "-": ["rope"]}})");
    saveMap(openMap(folder.write("other/b.txt", ".#-\nBBB\n")).map, folder / "elsewhere/b.txt");
    CHECK(test::levelIn(folder / "elsewhere/b.txt").tiles == levelFromRows({"-H%", "XXX"}).tiles);
}

TEST_CASE("Any level is the same after being written and read, in every format") {
    const test::TempFolder folder;
    Random random(GENERATE(1, 2, 3));
    Level level{.tiles = TileGrid(random.between(1, 50), random.between(1, 20))};
    level.tiles.area().forEach([&](Cell cell) { level.tiles[cell] = static_cast<Tile>(random.below(kRoleCount)); });
    Map map = mapFromLevel(level);
    for (const char* name : {"a.tmx", "b.tmj", "c.txt", "d.json", "e.tmx"}) {
        saveMap(map, folder / name);
        map = openMap(folder / name).map;
        CHECK(flatten(map).tiles == level.tiles);
    }
    CHECK(exists(folder / "triptych-tiles.png"));
}

TEST_CASE("Every level of an LDtk project is offered, and a room without markers is unknown") {
    const auto file = test::fixturePath("core/levels/fixtures/rooms.ldtk");
    const OpenedMap opened = openMap(file);
    CHECK(opened.parts == std::vector<std::string>{"Caves/Hall", "Sky/Roof"});
    CHECK(flatten(opened.map).tiles == levelFromRows({"------", "--H---", "--H-g-", "XXXXXX"}).tiles);
    CHECK(flatten(openMap(file, {.part = "Sky/Roof"}).map).tiles == levelFromRows({"---", "X-X"}).tiles);
    CHECK_THAT(solve(flatten(opened.map)).reason, ContainsSubstring("no start and no exit"));
    CHECK_THROWS_WITH(openMap(file, {.part = "Cellar"}), ContainsSubstring("Caves/Hall"));
}

TEST_CASE("IntGrid and entity edits go back into an LDtk project, and nothing else changes") {
    const test::TempFolder folder;
    const auto file = copyOfLdtkProject(folder);
    Json expected = Json::parse(readFile(file));
    Map map = openMap(file).map;
    paint(map, 0, {5, 3}, 0);
    map.layers[1].objects[0].position.x -= 16;
    placePiece(map, {0, 2}, Tile::Start);
    CHECK(test::mentions(saveMap(map, file), "auto-layers"));

    Json& layers = expected["worlds"][0]["levels"][0]["layerInstances"];
    layers[1]["intGridCsv"][23] = 0;
    layers[0]["entityInstances"][0]["px"][0] = 56;
    layers[0]["entityInstances"][0]["__grid"][0] = 3;
    CHECK(Json::parse(readFile(file)) == expected);
    CHECK(test::levelIn(file).tiles == flatten(map).tiles);
}

TEST_CASE("A level with a file of its own is saved there, and a new enemy becomes the project's entity") {
    const test::TempFolder folder;
    const auto file = copyOfLdtkProject(folder);
    Map roof = openMap(file, {.part = "Sky/Roof"}).map;
    applyRoles(roof, levelFromRows({"---", "XXX"}).tiles);
    saveMap(roof, file);
    CHECK_THAT(readFile(folder / "rooms/Roof.ldtkl"), ContainsSubstring("[0,0,0, 1,1,1]"));

    Map hall = openMap(file).map;
    placePiece(hall, {1, 2}, Tile::Walker);
    saveMap(hall, file);
    CHECK(openMap(file).map.layers[1].objects.at(1).type == "Mob");
}

TEST_CASE("A recovery copy of an LDtk project saves back once it is gone") {
    const test::TempFolder folder;
    const auto file = copyOfLdtkProject(folder);
    Map roof = openMap(file, {.part = "Sky/Roof"}).map;
    paint(roof, 0, {0, 1}, 0);
    saveMap(roof, folder / "recovery/rooms.ldtk");
    const Map recovered = openMap(folder / "recovery/rooms.ldtk", {.part = "Sky/Roof"}).map;
    remove_all(folder / "recovery");
    CHECK(test::mentions(saveMap(recovered, file), "auto-layers"));
    CHECK(flatten(openMap(file, {.part = "Sky/Roof"}).map) == flatten(roof));
}

TEST_CASE("The first version of the settings file opens, and a newer one is refused") {
    const test::TempFolder folder;
    const auto level = folder.write("a.txt", "-S-\nXXX\n");
    Json settings = Json::parse(readFile(test::fixturePath("core/levels/fixtures/settings-v1.triptych")));
    writeFileAtomically(settingsFileFor(level), settings.dump());
    const Map map = openMap(level).map;
    CHECK(map.movement.jumpDistance == 6);
    CHECK(map.lockedColumns == std::set{1, 2});
    CHECK(flatten(map).tiles[{1, 0}] == Tile::Spikes);
    settings["version"] = 2;
    writeFileAtomically(settingsFileFor(level), settings.dump());
    CHECK_THROWS_WITH(openMap(level), ContainsSubstring("a.txt.triptych"));
}

TEST_CASE("A table of ratings may be untidy, and a bad row is named", "[tables]") {
    const test::TempFolder folder;
    folder.write("a.txt", "M-F\nXXX\n");
    const auto rated = readRatedLevels(folder.write("r.csv", "Playtest\n\nLevel;Difficulty;Fun\r\na.txt;4,5;\r\n"));
    CHECK(rated.at(0).ratings[Aspect::Difficulty] == 4.5F);
    CHECK_FALSE(rated[0].ratings[Aspect::Fun]);
    folder.write("cafe\u0301.txt", "M-F\nXXX\n");
    CHECK(readRatedLevels(folder.write("r.csv", "Playtest, March\nfile,fun\ncaf\u00e9.txt,NA\n")).size() == 1);
    CHECK_THROWS_WITH(readRatedLevels(folder.write("r.csv", "file,fun\na.txt,12\n")),
                      ContainsSubstring("r.csv:2") && ContainsSubstring("1 to 9"));
    CHECK_THROWS_WITH(readRatedLevels(folder.write("r.csv", "file,fun\nb.txt,2\n")), ContainsSubstring("b.txt"));
}

TEST_CASE("Damaged files are refused or read, and never crash the reader") {
    const test::TempFolder folder;
    Map map = mapFromLevel(levelFromRows({"M-g-F", "XXXXX"}));
    placePiece(map, {1, 0}, Tile::Coin);
    std::vector files{copyOfLdtkProject(folder), folder / "a.tmx", folder / "a.tmj", folder / "a.txt"};
    std::ranges::for_each(files | std::views::drop(1), [&](const auto& file) { saveMap(map, file); });
    Random random(7);
    for (const auto& file : files) {
        const std::string whole = readFile(file);
        for (int trial = 0; trial < 150; ++trial) {
            std::string damaged = whole;
            // Most changes are to numbers, which get past the parser and reach the reader.
            const std::size_t at =
                damaged.find_first_of(random.chance(0.7) ? "0123456789" : "\"<>[]{}X", random.below(whole.size()));
            damaged.replace(std::min(at, damaged.size()), 1,
                            random.pick(std::array{"", "-1", "99999999999", "0", "null", "\"\"", "1e9", "[]"}));
            const auto target = folder.write("damaged" + suffixOf(file), damaged);
            try {
                const Map read = openMap(target).map;
                CHECK(flatten(read).tiles.area() == read.area());
                saveMap(read, target);
            } catch (const Error& error) {
                CHECK_THAT(error.what(), ContainsSubstring("damaged"));
            }
        }
    }
}
