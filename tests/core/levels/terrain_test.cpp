#include "core/levels/edit/geometry.h"
#include "core/levels/edit/terrain.h"
#include "core/levels/map/clip.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include <ranges>

using namespace triptych;
using namespace triptych::levels;

namespace {

Map mapWith(const std::string& tilesetBody, const std::string& format = "tmx") {
    const test::TempFolder folder;
    const auto file = folder.write(
        "a.tmx", fmt::format(R"(<map width="8" height="6" tilewidth="8" tileheight="8"><tileset firstgid="1" name="set"
tilewidth="8" tileheight="8"><image source="a.png" width="128" height="128"/>{}</tileset>
<layer name="Ground" width="8" height="6"><data encoding="csv"/></layer></map>)",
                             tilesetBody));
    saveMap(openMap(file).map, folder / ("b." + format));
    return openMap(folder / ("b." + format)).map;
}

/// A set of one terrain. Bit n of a tile's number says that it has the terrain at the nth point, clockwise from the
/// top.
std::string setOf(std::string_view type, const std::vector<int>& tiles) {
    std::string text = fmt::format(R"(<wangsets><wangset name="Rock" type="{}"><wangcolor name="Rock"/>)", type);
    for (const int tile : tiles) {
        std::string colours;
        for (int point = 0; point < 8; ++point) {
            colours += fmt::format("{}{}", point == 0 ? "" : ",", (tile >> point) & 1);
        }
        text += fmt::format(R"(<wangtile tileid="{}" wangid="{}"/>)", tile, colours);
    }
    return text + "</wangset></wangsets>";
}

std::vector<int> allTiles() {
    return std::views::iota(1, 256) | std::ranges::to<std::vector>();
}

std::vector<int> tilesWithin(int bits) {
    return allTiles() | std::views::filter([&](int tile) { return (tile & ~bits) == 0; }) |
           std::ranges::to<std::vector>();
}

/// The tiles' numbers, with -1 for none.
std::vector<int> numbersIn(const Map& map, Area area) {
    std::vector<int> numbers;
    area.forEach([&](Cell cell) { numbers.push_back(static_cast<int>(map.layers[0].cells.at(cell)) - 1); });
    return numbers;
}

enum Point { N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128 };

} // namespace

TEST_CASE("A terrain of corners covers just the rectangle that is dragged, and merges with what it touches") {
    Map map = mapWith(setOf("corner", tilesWithin(NE | SE | SW | NW)), GENERATE("tmx", "tmj"));
    paintTerrain(map, 0, cellsIn({1, 1, 3, 2}), {});
    CHECK(numbersIn(map, {0, 1, 5, 2}) == std::vector{-1, +SE, SE | SW, +SW, -1, -1, +NE, NE | NW, +NW, -1});
    paintTerrain(map, 0, cellsIn({4, 1, 2, 2}), {});
    CHECK(numbersIn(map, {3, 1, 3, 1}) == std::vector{SE | SW, SE | SW, +SW});
    paintTerrain(map, 0, {{1, 4}}, {});
    CHECK(numbersIn(map, {1, 4, 2, 2}) == std::vector<int>{SE, SW, NE, NW});
    eraseTerrain(map, 0, {{1, 4}});
    CHECK(numbersIn(map, {1, 4, 2, 2}) == std::vector{-1, -1, -1, -1});
}

TEST_CASE("A terrain of edges makes a path, a cell at a time") {
    Map map = mapWith(setOf("edge", tilesWithin(N | E | S | W)));
    for (const Cell cell : {Cell{1, 1}, {2, 1}, {3, 1}, {3, 2}}) {
        paintTerrain(map, 0, {cell}, {});
    }
    CHECK(numbersIn(map, {1, 1, 3, 2}) == std::vector{+E, E | W, S | W, -1, -1, +N});
    eraseTerrain(map, 0, {{3, 2}});
    CHECK(numbersIn(map, {1, 1, 3, 2}) == std::vector{+E, E | W, +W, -1, -1, -1});
}

TEST_CASE("A mixed terrain takes inner corners, and runs on past the map's sides") {
    Map map = mapWith(setOf("mixed", allTiles()));
    paintTerrain(map, 0, cellsIn({1, 1, 2, 2}), {});
    paintTerrain(map, 0, {{3, 2}}, {});
    CHECK(numbersIn(map, {1, 1, 3, 2}) == std::vector{E | SE | S, S | SW | W, -1, N | NE | E, N | E | W | NW, +W});
    paintTerrain(map, 0, cellsIn({0, 5, 8, 1}), {});
    CHECK(numbersIn(map, {0, 5, 8, 1}) == std::vector(8, E | SE | S | SW | W));
}

TEST_CASE("A tileset that allows it has its tiles turned to fit") {
    Map map = mapWith(R"(<transformations rotate="1"/>)" + setOf("corner", {SE}));
    paintTerrain(map, 0, {{1, 1}}, {});
    const IdGrid& cells = map.layers[0].cells;
    CHECK(cells.at({1, 1}) == SE + 1);
    CHECK(cells.at({2, 1}) == ((SE + 1) | kFlippedDiagonally | kFlippedAcross));
    CHECK(cells.at({2, 2}) == ((SE + 1) | kFlippedAcross | kFlippedDown));
    CHECK(cells.at({1, 2}) == ((SE + 1) | kFlippedDiagonally | kFlippedDown));
}

TEST_CASE("The terrains of old versions of Tiled are painted too") {
    Map map = mapWith(R"(<terraintypes><terrain name="Rock"/></terraintypes><tile id="1" terrain=",,,0"/>
<tile id="2" terrain=",,0,"/><tile id="3" terrain=",0,,"/><tile id="4" terrain="0,,,"/>)");
    paintTerrain(map, 0, {{1, 1}}, {});
    CHECK(numbersIn(map, {1, 1, 2, 2}) == std::vector{1, 2, 3, 4});
}

TEST_CASE("Terrains that have no tile in common get a third between them") {
    Map map = openMap(test::dataPath("map-formats/tiled/examples/desert.tmx")).map;
    const TerrainSet& set = map.terrains->front();
    REQUIRE(set.colours.size() == 4);
    paintTerrain(map, 0, cellsIn(map.area()), {.colour = 2});
    paintTerrain(map, 0, cellsIn({10, 10, 4, 4}), {.colour = 3});
    paintTerrain(map, 0, {{14, 12}, {15, 12}, {20, 20}}, {.colour = 4});
    const auto at = [&](Cell cell) {
        return std::ranges::find(set.pieces, map.layers[0].cells.at(cell), &TerrainSet::Piece::id)->pattern;
    };
    int seams = 0;
    Area{0, 0, map.width - 1, map.height - 1}.forEach([&](Cell cell) {
        const auto own = at(cell);
        const auto right = at(cell + Cell{1, 0});
        const auto below = at(cell + Cell{0, 1});
        seams += own[1] != right[7] || own[3] != right[5] || own[3] != below[1] || own[5] != below[7] ? 1 : 0;
    });
    CHECK(seams == 0);
    CHECK(at({11, 11})[3] == 3);
    CHECK(at({20, 20})[3] == 4);
    CHECK(at({30, 30})[3] == 2);
}
