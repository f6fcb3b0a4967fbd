#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/formats/settings_file.h"
#include "core/levels/map/editing.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"
#include <triptych/error.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include <ranges>

using namespace triptych;
using namespace triptych::levels;

using Catch::Matchers::ContainsSubstring;

namespace {

constexpr std::string_view kTileset =
    R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<image source="a.png" width="64" height="16"/><tile id="0" type="ground"/><tile id="1" class="Ladder"/>
<tile id="2"><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
<tile id="3"><properties><property name="deadly" type="bool" value="true"/></properties></tile></tileset>)";
constexpr std::string_view kLayer =
    R"(<layer id="1" name="Main" width="3" height="2"><data encoding="csv">2,2147483651,4,1,1,1</data></layer>)";

std::string tmx(std::string_view body, std::string_view attributes = "", std::string_view tileset = kTileset) {
    return fmt::format(R"(<map width="3" height="2" tilewidth="16" tileheight="16" {}>{}{}</map>)", attributes, tileset,
                       body);
}

/// Paths change with the folder, and the two formats spell fractions differently.
std::vector<MapObject> comparable(std::vector<MapObject> objects) {
    for (MapObject& object : objects) {
        for (auto& [name, type, value] : object.properties) {
            value = type == "file" || type == "FilePath" ? std::filesystem::path(value).filename().string() : value;
            value = type == "float" ? std::to_string(*parseNumber(value)) : value;
        }
    }
    return objects;
}

void requireSameContent(const Map& a, const Map& b) {
    REQUIRE(a.layers.size() == b.layers.size());
    for (const auto& [first, second] : std::views::zip(a.layers, b.layers)) {
        CHECK((first.name == second.name && first.visible == second.visible && first.offset == second.offset));
        CHECK((first.cells == second.cells && comparable(first.objects) == comparable(second.objects)));
    }
    CHECK(flatten(a) == flatten(b));
}

} // namespace

TEST_CASE("Roles come from types, classes, collision shapes and properties, and flip bits survive saving") {
    const test::TempFolder folder;
    Map map = openMap(folder.write("a.tmx", tmx(kLayer))).map;
    CHECK(flatten(map).tiles == levelFromRows({"H%^", "XXX"}).tiles);
    CHECK(map.layers[0].cells.at({1, 0}) == (3 | kFlippedAcross));
    paint(map, 0, {0, 0}, 0);
    saveMap(map, folder / "a.tmx");
    CHECK_THAT(readFile(folder / "a.tmx"), ContainsSubstring("0,2147483651,4"));
}

TEST_CASE("Layer data is saved in the encoding that it came in") {
    const std::string encoding =
        GENERATE("", R"( encoding="csv")", R"( encoding="base64")", R"( encoding="base64" compression="zlib")",
                 R"( encoding="base64" compression="gzip")", R"( encoding="base64" compression="zstd")");
    const test::TempFolder folder;

    Map map =
        openMap(folder.write("a.tmx", tmx(fmt::format(R"(<layer name="Main" width="3" height="2"><data{}/></layer>)",
                                                      encoding))))
            .map;
    paint(map, 0, {2, 1}, 2 | kFlippedDown);
    saveMap(map, folder / "a.tmx");
    CHECK_THAT(readFile(folder / "a.tmx"), ContainsSubstring("<data" + encoding + ">"));
    requireSameContent(map, openMap(folder / "a.tmx").map);
}

TEST_CASE("The chunks of an infinite map keep their places, in TMX and in JSON") {
    const test::TempFolder folder;
    Map map = openMap(folder.write("a.tmx", tmx(R"(<layer name="Main"><data encoding="csv">
<chunk x="-16" y="-1" width="2" height="1">1,2</chunk><chunk x="0" y="0" width="2" height="1">4,1</chunk></data></layer>)",
                                                R"(infinite="1")")))
                  .map;
    paint(map, 0, Cell{-3, 0} - map.origin, 3);
    saveMap(map, folder / "b.tmx");
    saveMap(map, folder / "b.tmj");
    for (const char* name : {"b.tmx", "b.tmj"}) {
        const Map read = openMap(folder / name).map;
        const auto at = [&](Cell cell) { return read.layers[0].cells.at(cell - read.origin); };
        CHECK(std::vector{at({-16, -1}), at({-15, -1}), at({-3, 0}), at({0, 0}), at({1, 0})} ==
              std::vector<TileId>{1, 2, 3, 4, 1});
    }
}

TEST_CASE("A tileset's image is looked up beside the tileset, and what is missing is only a warning") {
    const test::TempFolder folder;
    const auto file = folder.write("a.tmx", tmx(kLayer, "", R"(<tileset firstgid="1" source="tiles/set.tsx"/>)"));
    const OpenedMap bare = openMap(file);
    CHECK(test::mentions(bare.warnings, "set.tsx"));
    saveMap(bare.map, file);
    CHECK(openMap(file).map.layers[0].cells == bare.map.layers[0].cells);

    folder.write("tiles/set.tsx", kTileset);
    const OpenedMap opened = openMap(file);
    CHECK(opened.map.kindOf(1)->picture->file == folder / "tiles/a.png");
    CHECK(test::mentions(opened.warnings, "a.png is missing"));
}

TEST_CASE("Layers inherit offset and visibility from nested groups") {
    const test::TempFolder folder;
    const Map map =
        openMap(folder.write("a.tmx",
                             tmx(fmt::format(R"(<group offsetx="6" visible="0"><group offsetx="10">{}</group></group>)",
                                             kLayer))))
            .map;
    CHECK(map.layers.at(0).offset == MapPoint{16, 0});
    CHECK_FALSE(map.layers[0].visible);
    CHECK(flatten(map).tiles == levelFromRows({"-H%", "-XX"}).tiles);
}

TEST_CASE("A map of objects alone gets roles, and a tile object stands on its origin") {
    const test::TempFolder folder;
    Map map = openMap(folder.write(
                          "a.tmx",
                          tmx(R"(<objectgroup name="Things"><object id="1" gid="2" x="0" y="16" width="16" height="16"/>
<object id="2" class="Wall" x="16" y="16" width="32" height="16"/></objectgroup>)")))
                  .map;
    CHECK(flatten(map).tiles == levelFromRows({"H--", "-XX"}).tiles);
    placePiece(map, {2, 0}, Tile::Exit);
    saveMap(map, folder / "a.tmx");
    CHECK_THAT(readFile(folder / "a.tmx"), ContainsSubstring(R"(id="3" type="exit")"));
    CHECK(test::levelIn(folder / "a.tmx").tiles == levelFromRows({"H-F", "-XX"}).tiles);
}

TEST_CASE("A new tile object stays in its cell, however its tileset aligns objects") {
    const test::TempFolder folder;
    const std::string tileset =
        replaceAll(std::string(kTileset), R"(name="set")", R"(name="set" objectalignment="topright")");
    Map map = openMap(folder.write("a.tmx", tmx(R"(<objectgroup name="Things"/>)", "", tileset))).map;
    placeTileObject(map, 0, {1, 1}, 2);
    saveMap(map, folder / "a.tmx");
    CHECK_THAT(readFile(folder / "a.tmx"), ContainsSubstring(R"(gid="2" x="32" y="16")"));
    CHECK(test::levelIn(folder / "a.tmx").tiles == levelFromRows({"---", "-H-"}).tiles);
}

TEST_CASE("What Triptych does not know survives an edit") {
    const test::TempFolder folder;
    const std::string strange = R"(<!-- note --><studio mood="a &amp; b"><x/></studio>)";
    Map map = openMap(folder.write("a.tmx", tmx(strange + std::string(kLayer), R"(future="yes")"))).map;
    paint(map, 0, {0, 0}, 1);
    saveMap(map, folder / "a.tmx");
    CHECK_THAT(readFile(folder / "a.tmx"), ContainsSubstring(strange) && ContainsSubstring(R"(future="yes")"));

    saveMap(map, folder / "a.tmj");
    Json json = Json::parse(readFile(folder / "a.tmj"));
    json["layers"][0]["studio"] = {{"list", {1, "two"}}};
    map = openMap(folder.write("a.tmj", json.dump())).map;
    paint(map, 0, {0, 0}, 4);
    saveMap(map, folder / "a.tmj");
    json["layers"][0]["data"][0] = 4;
    CHECK(Json::parse(readFile(folder / "a.tmj")) == json);
}

TEST_CASE("A map that cannot be edited is refused with its place and cause") {
    const test::TempFolder folder;
    const auto open = [&](const std::string& text) { return openMap(folder.write("a.tmx", text)); };
    CHECK_THROWS_WITH(open(tmx(kLayer, R"(orientation="hexagonal")")),
                      ContainsSubstring("a.tmx:1") && ContainsSubstring("hexagonal"));
    CHECK_THROWS_WITH(openMap(folder.write("a.tmj", "// A comment\n{}")), ContainsSubstring("not valid JSON"));
    CHECK_THROWS_WITH(open(tmx("<layer>")), ContainsSubstring("a.tmx:4"));
    CHECK_THROWS_WITH(open(replaceAll(tmx(kLayer), ",1,1,1", "")), ContainsSubstring("holds 3 tiles"));
    CHECK_THROWS_WITH(open(replaceAll(tmx(kLayer), R"(<map width="3")", R"(<map width="90000")")),
                      ContainsSubstring("limit is 10000 x 512"));
}

TEST_CASE("Corrected roles and movement are remembered beside the map") {
    const test::TempFolder folder;
    Map map = openMap(folder.write("a.tmx", tmx(kLayer))).map;
    map.roles[map.kindOf(2)->key()] = "coin";
    map.movement.jumpHeight = 2;
    saveMap(map, folder / "a.tmx");
    CHECK(test::levelIn(folder / "a.tmx").tiles == flatten(map).tiles);
    CHECK(flatten(map).tiles[{0, 0}] == Tile::Coin);
}

TEST_CASE("Every orthogonal sample map survives a save, and the others say what they are") {
    const test::TempFolder folder;
    int saved = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::dataPath("map-formats"))) {
        const std::string suffix = suffixOf(entry.path());
        INFO(entry.path());
        if (suffix == ".tmx" && !readFile(entry.path()).contains(R"(orientation="orthogonal")")) {
            CHECK_THROWS_WITH(openMap(entry.path()), ContainsSubstring("only orthogonal"));
        } else if (suffix == ".tmx" || suffix == ".ldtk") {
            const Map map = openMap(entry.path()).map;
            for (const std::string& target :
                 suffix == ".tmx" ? std::vector<std::string>{".tmx", ".tmj"} : std::vector{suffix}) {
                saveMap(map, folder / ("copy" + target));
                requireSameContent(map, openMap(folder / ("copy" + target)).map);
            }
            ++saved;
        } else if (suffix == ".tsx") {
            CHECK_THROWS_WITH(openMap(entry.path()), ContainsSubstring("not a map"));
        }
    }
    CHECK(saved > 40);
}
