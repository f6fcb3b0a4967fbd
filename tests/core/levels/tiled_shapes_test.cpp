#include "core/io/files.h"
#include "core/io/json.h"
#include "core/levels/map/editing.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::levels;

namespace {

using Rows = std::vector<std::string>;

Rows rowsOf(const Map& map) {
    const test::TempFolder folder;
    saveMap(map, folder / "a.txt");
    std::istringstream text(readFile(folder / "a.txt"));
    return {std::istream_iterator<std::string>(text), {}};
}

/// A map of 6 x 4 tiles of 10 pixels, which must read alike as TMX and as JSON.
Rows rowsWith(std::string_view body) {
    const test::TempFolder folder;
    const Map map =
        openMap(folder.write("a.tmx",
                             fmt::format(R"(<map width="6" height="4" tilewidth="10" tileheight="10">{}</map>)", body)))
            .map;
    saveMap(map, folder / "a.tmj");
    CHECK(test::levelIn(folder / "a.tmj") == flatten(map));
    return rowsOf(map);
}

Rows rowsOfObject(std::string_view attributes, std::string_view shape = "") {
    return rowsWith(fmt::format("<objectgroup><object {}>{}</object></objectgroup>", attributes, shape));
}

} // namespace

TEST_CASE("An open line is a wall one tile thick, and a polygon is filled") {
    constexpr std::string_view kPoints = R"(points="0,0 0,30 40,30 40,0"/>)";
    CHECK(rowsOfObject(R"(type="solid" x="5" y="5")", fmt::format("<polyline {}", kPoints)) ==
          Rows{"X---X-", "X---X-", "X---X-", "XXXXX-"});
    CHECK(rowsOfObject(R"(type="solid" x="10")", fmt::format("<polygon {}", kPoints)) ==
          Rows{"-XXXX-", "-XXXX-", "-XXXX-", "------"});
    CHECK(rowsOfObject(R"(type="one-way")", R"(<polyline points="0,40 20,40 60,20"/>)") ==
          Rows{"------", "------", "----%%", "%%%%--"});
}

TEST_CASE("An ellipse and a capsule have empty corners") {
    CHECK(rowsOfObject(R"(type="solid" width="40" height="40")", "<ellipse/>") ==
          Rows{"-XX---", "XXXX--", "XXXX--", "-XX---"});
    CHECK(rowsOfObject(R"(type="solid" width="60" height="40")", "<capsule/>") ==
          Rows{"-XXXX-", "XXXXXX", "XXXXXX", "-XXXX-"});
}

TEST_CASE("A rotated shape is whole, however thin") {
    CHECK(rowsOfObject(R"(type="one-way" y="2" width="66" height="20" rotation="26")") ==
          Rows{"%-----", "-%%---", "---%%-", "-----%"});
    CHECK(rowsOfObject(R"(type="solid" width="67" height="1" rotation="26.5")") ==
          Rows{"XX----", "--XX--", "----XX", "------"});
    CHECK(rowsOfObject(R"(type="solid" x="30" width="30" height="10" rotation="90")") ==
          Rows{"--X---", "--X---", "--X---", "------"});
}

TEST_CASE("A tile's collision shape turns with the tile") {
    std::string tiles;
    int id = 0;
    for (const char* shape : {R"(width="10" height="2">)", R"(y="8" width="10" height="2">)",
                              R"(width="2" height="10">)", R"(x="8"><polygon points="0,0 2,0 2,10 0,10"/>)"}) {
        tiles += fmt::format(R"(<tile id="{}"><objectgroup><object {}</object></objectgroup></tile>)", id++, shape);
    }
    std::string data;
    for (TileId tile = 1; tile <= 4; ++tile) {
        for (const TileId flips : {0U, kFlippedAcross, kFlippedDown, kFlippedDiagonally | kFlippedAcross,
                                   kFlippedDiagonally | kFlippedDown, kFlippedAcross | kFlippedDown}) {
            data += fmt::format("{},", tile | flips);
        }
    }
    CHECK(rowsWith(fmt::format(R"(<tileset firstgid="1" name="set" tilewidth="10" tileheight="10">{}</tileset>
<layer width="6" height="4"><data encoding="csv">{}</data></layer>)",
                               tiles, data)) == Rows{"%%XXXX", "XX%XX%", "XXX%XX", "XXXX%X"});
}

TEST_CASE("An infinite map may hold its tiles in one piece, and takes in its objects") {
    const test::TempFolder folder;
    const auto file =
        folder.write("a.tmj", R"({"infinite": true, "width": 9, "height": 9, "tilewidth": 10, "tileheight": 10,
"layers": [{"name": "Ground", "startx": -1, "starty": 1, "width": 3, "height": 1, "data": [1, 1, 1]},
{"type": "objectgroup", "objects": [{"type": "exit", "x": 40, "y": 0, "width": 10, "height": 10},
{"type": "coin", "x": 1e7, "y": 0}]}]})");
    OpenedMap opened = openMap(file);
    CHECK(rowsOf(opened.map) == Rows{"-----F", "XXX---"});
    CHECK(test::mentions(opened.warnings, "beyond the limit"));
    const auto groundAt = [](const std::filesystem::path& saved, Cell cell) {
        const Map map = openMap(saved).map;
        return map.layers[0].cells.at(cell - map.origin);
    };
    saveMap(opened.map, folder / "b.tmx");
    CHECK(groundAt(folder / "b.tmx", {-1, 1}) == 1);
    paint(opened.map, 0, {0, 1}, 2);
    saveMap(opened.map, file);
    CHECK(Json::parse(readFile(file))["layers"][0]["data"] == Json{2, 1, 1});
    paint(opened.map, 0, {5, 1}, 3);
    saveMap(opened.map, file);
    CHECK_FALSE(Json::parse(readFile(file))["layers"][0].contains("data"));
    CHECK(std::pair(groundAt(file, {-1, 1}), groundAt(file, {4, 1})) == std::pair(2U, 3U));
}

TEST_CASE("A template brings its own tileset, which is not offered for painting") {
    const test::TempFolder folder;
    folder.write("parts/things.tsx",
                 R"(<tileset name="things" tilewidth="10" tileheight="10"><tile id="3" type="coin"/></tileset>)");
    folder.write(
        "parts/coin.tx",
        R"(<template><tileset firstgid="5" source="things.tsx"/><object gid="8" width="10" height="10"/></template>)");
    const Map map = openMap(folder.write("a.tmx", R"(<map width="3" height="1" tilewidth="10" tileheight="10">
<objectgroup><object template="parts/coin.tx" x="10" y="10"/></objectgroup></map>)"))
                        .map;
    CHECK(rowsOf(map) == Rows{"-o-"});
    CHECK_FALSE(map.kindOf(map.layers[0].objects[0].tile)->offered);
    remove(folder / "parts/things.tsx");
    CHECK(test::mentions(openMap(folder / "a.tmx").warnings, "things.tsx"));
}
