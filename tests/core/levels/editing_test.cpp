#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/edit/excerpt.h"
#include "core/levels/edit/layers.h"
#include "core/levels/edit/strips.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

constexpr std::string_view kBack = R"(<layer id="1" name='Back' width="4" height="3">
  <data encoding="csv">
1,2,0,0,
0,0,0,0,
0,0,0,0
</data>
 </layer>)";
constexpr std::string_view kBat = R"(<object id="1" name="Ben" type="Bat" x="16" y="0" width="16" height="16">
   <properties>
    <property name="speed" type="int" value="3"/>
    <property name="mood" type="class" propertytype="Mood"><properties><property name="a" value="b"/></properties></property>
   </properties>
  </object>)";
const std::string kThings = R"(<objectgroup id="2" name="Things">
  )" + std::string(kBat) + R"(
  <object id="2" type="ground" x="0" y="32" width="64" height="16"/>
  <object id="3" template="crate.tx" x="48" y="16"/>
 </objectgroup>)";
const std::string kMap = R"(<map width="4" height="3" tilewidth="16" tileheight="16" nextlayerid="3" nextobjectid="4">
 <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="a.png" width="32" height="16"/></tileset>
 )" + std::string(kBack) +
                         "\n " + kThings + "\n</map>\n";

struct Workshop {
    explicit Workshop(const std::string& text = kMap) {
        folder.write("crate.tx", R"(<template><object type="Crate" width="16" height="16"/></template>)");
        map = openMap(folder.write("a.tmx", text)).map;
    }

    void turnIntoJson() {
        saveMap(map, file = folder / "a.tmj");
        map = openMap(file).map;
    }
    std::string saved() const {
        saveMap(map, file);
        return readFile(file);
    }
    Map reopened() const {
        saveMap(map, file);
        return openMap(file).map;
    }

    test::TempFolder folder;
    std::filesystem::path file = folder / "a.tmx";
    Map map;
};

std::vector<std::string> namesOfLayers(const Map& map) {
    std::vector<std::string> names;
    std::ranges::transform(map.layers, std::back_inserter(names), &Layer::name);
    return names;
}

std::multiset<std::string> linesOf(const std::string& text) {
    const auto lines = splitLines(text);
    return {lines.begin(), lines.end()};
}

} // namespace

TEST_CASE_METHOD(Workshop, "Layers are renamed, reordered and removed without rewriting them") {
    renameLayer(map, 0, "Sky", Tile::Air);
    CHECK(saved() == replaceAll(kMap, "'Back'", "'Sky'"));
    renameLayer(map, 0, "Back", Tile::Air);
    CHECK(moveLayer(map, 0, 1) == 1);
    CHECK(saved() == replaceAll(kMap, std::string(kBack) + "\n " + kThings, kThings + "\n " + std::string(kBack)));
    map.layers.pop_back();
    CHECK(saved() == replaceAll(kMap, std::string(kBack) + "\n ", ""));
}

TEST_CASE_METHOD(Workshop, "Reordering the layers of a JSON map only moves lines") {
    turnIntoJson();
    const std::string before = readFile(file);
    moveLayer(map, 1, -1);
    CHECK(linesOf(saved()) == linesOf(before));
    CHECK(namesOfLayers(reopened()) == std::vector<std::string>{"Things", "Back"});
}

TEST_CASE_METHOD(Workshop, "New layers are saved in their places") {
    if (GENERATE(false, true)) {
        turnIntoJson();
    }
    paint(map, addLayer(map, Layer::Kind::Tiles, "Back", 0), {3, 2}, 2);
    map.layers[addLayer(map, Layer::Kind::Objects, "More", 0)].objects.push_back({.type = "Cat"});
    const Map again = reopened();
    CHECK(namesOfLayers(again) == std::vector<std::string>{"Back", "More", "Back 2", "Things"});
    CHECK(again.layers[1].objects.at(0).type == "Cat");
    CHECK(again.layers[2].cells == map.layers[2].cells);
}

TEST_CASE("A layer moves within its group, over a group, and with its group") {
    Workshop shop(R"(<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="a"/>
<group opacity="0.5"><objectgroup name="b"/><objectgroup name="c"/></group><objectgroup name="d"/></map>)");
    CHECK(moveLayer(shop.map, 1, 1) == 2);
    CHECK(moveLayer(shop.map, 2, 1) == 3);
    CHECK(moveLayer(shop.map, 1, 1) == 3);
    CHECK(moveLayer(shop.map, 0, -1) == 0);
    const Map again = shop.reopened();
    CHECK(namesOfLayers(again) == std::vector<std::string>{"a", "c", "b", "d"});
    CHECK(again.layers[1].opacity == 0.5);
    CHECK(again.layers[3].opacity == 1);
}

TEST_CASE("A renamed layer plays as before when the map is opened again") {
    Workshop shop(replaceAll(kMap, "'Back'", "'Spikes'"));
    renameLayer(shop.map, 0, "Ouch", std::nullopt);
    CHECK(flatten(shop.reopened()).tiles.at({0, 0}) == Tile::Spikes);
}

TEST_CASE_METHOD(Workshop, "A copy of an object keeps all but its number") {
    Map scratch = map;
    const ObjectRef copy = Excerpt::cut(scratch, {{1, 0}}).copied().put(map, {2, 0}).front();
    CHECK(objectIn(map, copy).uid.empty());
    const std::string second =
        replaceAll(replaceAll(std::string(kBat), R"(id="1")", R"(id="4")"), R"(x="16")", R"(x="32")");
    CHECK(saved() == replaceAll(replaceAll(kMap, " </objectgroup>", "  " + second + "\n </objectgroup>"),
                                R"(nextobjectid="4")", R"(nextobjectid="5")"));
}

TEST_CASE_METHOD(Workshop, "Only what was changed of an object is written, so a template still counts for the rest") {
    setProperty(objectIn(map, {1, 0}), {"speed", "int", "5"});
    objectIn(map, {1, 2}).name = "Big";
    CHECK(saved() ==
          replaceAll(replaceAll(kMap, R"(value="3")", R"(value="5")"), R"(y="16"/>)", R"(y="16" name="Big"/>)"));
}

TEST_CASE_METHOD(Workshop, "Properties, sizes and shapes are read back as they were set") {
    if (GENERATE(false, true)) {
        turnIntoJson();
    }
    std::vector<MapObject>& objects = map.layers[1].objects;
    objects[0].properties.erase(objects[0].properties.begin());
    setProperty(objects[0], {"flies", "bool", "true"});
    setProperty(objects[1], {"note", "", "one\n<two> & \"three\""});
    stretch(objects[2], {-16, 0, 16, 8});
    placePieces(map, {0, 0, 3, 2}, *map.game->kindNamed("slope"));
    const Map again = reopened();
    for (const ObjectRef ref : {ObjectRef{1, 0}, {1, 1}, {1, 2}, {2, 0}}) {
        CHECK(objectIn(again, ref).properties == objectIn(map, ref).properties);
        CHECK(objectIn(again, ref).polygon() == objectIn(map, ref).polygon());
    }
    CHECK(objectIn(again, {2, 0}).points.size() == 3);
}

TEST_CASE_METHOD(Workshop, "A block turned four times, or flipped twice, is as it was") {
    const Map before = map;
    const auto [turn, times] =
        GENERATE(std::pair(Turn::Right, 4), std::pair(Turn::Left, 4), std::pair(Turn::FlipDown, 2));
    Excerpt block = Excerpt::cut(map, map.area());
    for (int count = 0; count < times; ++count) {
        block = block.turned(map, turn);
    }
    block.put(map, {});
    CHECK(map == before);
}

TEST_CASE_METHOD(Workshop, "A block that turns right takes its pictures and shapes round with it") {
    Excerpt::cut(map, map.area()).turned(map, Turn::Right).put(map, {});
    CHECK(map.layers[0].cells.at({2, 1}) == (2 | kFlippedDiagonally | kFlippedAcross));
    CHECK(boundsOf(map.layers[1], objectIn(map, {1, 0})).cells(map) == Area{2, 1, 1, 1});
    CHECK(boundsOf(map.layers[1], objectIn(map, {1, 1})).cells(map) == Area{0, 0, 1, 4});
}

TEST_CASE_METHOD(Workshop, "What stands in a block that turns stays on its feet, in its turned cell") {
    map.layers[1].objects = {{.type = "walker", .position = {2, 20}, .size = {12, 28}, .role = Tile::Walker}};
    Excerpt::cut(map, {0, 0, 3, 3}).turned(map, Turn::Left).put(map, {});
    CHECK(objectIn(map, {1, 0}).position == MapPoint{34, 20});
    CHECK(objectIn(map, {1, 0}).size == MapPoint{12, 28});
}

TEST_CASE_METHOD(Workshop, "Rows and columns move what is past them, and stretch the ground that crosses them") {
    const Map before = map;
    insertStrips(map, Strip::Columns, 2, 3);
    insertStrips(map, Strip::Rows, 1, 2);
    const Map again = reopened();
    CHECK(again.area() == Area{0, 0, 7, 5});
    CHECK(boundsOf(again.layers[1], objectIn(again, {1, 0})).cells(again) == Area{1, 0, 1, 1});
    CHECK(boundsOf(again.layers[1], objectIn(again, {1, 1})).cells(again) == Area{0, 4, 7, 1});
    CHECK(boundsOf(again.layers[1], objectIn(again, {1, 2})).cells(again) == Area{6, 3, 1, 1});
    deleteStrips(map, Strip::Rows, 1, 2);
    deleteStrips(map, Strip::Columns, 2, 3);
    CHECK(map == before);
    deleteStrips(map, Strip::Rows, 0, 1);
    CHECK(map.layers[1].objects.size() == 2);
}

TEST_CASE("A new row carries walls and ladders through, and thickens no floor") {
    Map map = mapFromLevel(levelFromRows({"XH--", "XHXo", "XXXX"}));
    insertStrips(map, Strip::Rows, 1, 1);
    CHECK(flatten(map).tiles == levelFromRows({"XH--", "XH--", "XHXo", "XXXX"}).tiles);
}

TEST_CASE_METHOD(Workshop, "A hole in a large piece leaves the rest of it") {
    placePieces(map, {0, 0, 4, 2}, Tile::Spikes);
    REQUIRE(map.layers[2].objects.size() == 1);
    erasePieces(map, {2, 1, 1, 1});
    CHECK(map.layers[2].objects.size() == 3);
    CHECK(flatten(reopened()).tiles.cropped({0, 1, 3, 1}) == levelFromRows({"^^-"}).tiles);
}
