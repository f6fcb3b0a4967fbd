#include "core/io/files.h"
#include "core/io/json.h"
#include "core/levels/edit/excerpt.h"
#include "core/levels/map/auto_rules.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// A copy of one of LDtk's own samples.
struct Sample {
    explicit Sample(const char* name) : file(folder / name) {
        const auto samples = test::dataPath("map-formats/ldtk/app/extraFiles/samples");
        folder.copy(samples / "atlas", "atlas");
        folder.write(name, readFile(samples / name));
        map = openMap(file).map;
    }

    std::size_t layer(std::string_view name) const {
        return std::ranges::find(map.layers, name, &Layer::name) - map.layers.begin();
    }
    Json saved(std::size_t layer) const {
        CHECK(!test::mentions(saveMap(map, file), "auto-layers"));
        return Json::parse(readFile(file))["levels"][0]["layerInstances"][map.layers[layer].key];
    }
    Excerpt stampOf(std::string_view type) const {
        const std::vector<Specimen> specimens = specimensOf(map);
        return Excerpt::of(map, *std::ranges::find(specimens, type, &Specimen::label));
    }

    test::TempFolder folder;
    std::filesystem::path file;
    Map map;
};

struct Tally {
    std::size_t stored = 0;
    std::size_t missed = 0;
    std::size_t extra = 0;
};

/// Runs a layer's rules on every cell, and compares what they give with what LDtk stored. Only the noise is looked up.
void compareWithLdtk(const Map& map, const AutoRules& rules, Tally& tally) {
    const std::multiset<RuleTile> stored(rules.stored.begin(), rules.stored.end());
    std::set<std::pair<int, Cell>> matched;
    for (const RuleTile& tile : stored) {
        matched.emplace(tile.rule, tile.cell);
    }
    const IdGrid& grid = std::ranges::find(map.layers, rules.source, &Layer::key)->cells;
    std::multiset<RuleTile> made;
    rules.area.forEach([&](Cell cell) {
        made.insert_range(
            applyRules(rules, grid, cell, [&](const AutoRule& rule) { return matched.contains({rule.uid, cell}); }));
    });
    std::vector<RuleTile> both;
    std::ranges::set_intersection(stored, made, std::back_inserter(both));
    tally.stored += stored.size();
    tally.missed += stored.size() - both.size();
    tally.extra += made.size() - both.size();
}

} // namespace

TEST_CASE("Auto-layer rules give the tiles that LDtk stored in real projects") {
    Tally all;
    for (const char* place : {"map-formats/ldtk", "levels/real-maps"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(test::dataPath(place))) {
            Tally tally;
            for (const std::string& part :
                 suffixOf(entry.path()) == ".ldtk" ? openMap(entry.path()).parts : std::vector<std::string>()) {
                const Map map = openMap(entry.path(), {.part = part}).map;
                for (const Layer& layer : map.layers) {
                    if (layer.rules) {
                        compareWithLdtk(map, *layer.rules, tally);
                    }
                }
            }
            INFO(entry.path() << " has " << tally.stored);
            if (tally.stored > 0) {
                CHECK(tally.extra == 0);
                CHECK(tally.missed == 0);
            }
            all.stored += tally.stored;
        }
    }
    CHECK(all.stored > 70'000);
}

TEST_CASE("Painting an IntGrid stores the tiles of its rules, and painting it back gives the bytes that LDtk wrote") {
    Sample sample("AutoLayers_1_basic.ldtk");
    const std::string bytes = readFile(sample.file);
    const IdGrid before = sample.map.layers[0].cells;
    const Area hole{3, 3, 9, 5};
    hole.forEach(
        [&](Cell cell) { paint(sample.map, 0, cell, before.at(cell) == 0 ? sample.map.catalog->begin()->first : 0); });
    sample.saved(0);
    CHECK(readFile(sample.file) != bytes);

    sample.map = openMap(sample.file).map;
    Tally tally;
    compareWithLdtk(sample.map, *sample.map.layers[0].rules, tally);
    CHECK(tally.missed + tally.extra == 0);
    hole.forEach([&](Cell cell) { paint(sample.map, 0, cell, before.at(cell)); });
    sample.saved(0);
    CHECK((readFile(sample.file) == bytes));
}

TEST_CASE("An edit redraws the auto-layers that read its IntGrid, and only near it") {
    Sample sample("Typical_2D_platformer_example.ldtk");
    const std::size_t grid = sample.layer("Collisions");
    const Area hole{20, 14, 3, 3};
    hole.forEach([&](Cell cell) {
        paint(sample.map, grid, cell,
              sample.map.layers[grid].cells.at(cell) == 0 ? *tileFor(sample.map, sample.map.layers[grid], Tile::Ground)
                                                          : 0);
    });
    sample.saved(grid);
    const Map reopened = openMap(sample.file).map;
    for (const char* name : {"Collisions", "Wall_shadows"}) {
        const Layer& layer = sample.map.layers[sample.layer(name)];
        std::vector<RuleTile> before = layer.rules->stored;
        std::vector<RuleTile> after = reopened.layers[sample.layer(name)].rules->stored;
        CHECK((after == ruleTilesOf(sample.map, layer)));
        CHECK((after != before));
        for (std::vector<RuleTile>* tiles : {&before, &after}) {
            std::erase_if(*tiles, [](const RuleTile& tile) { return Area{17, 11, 9, 9}.contains(tile.cell); });
        }
        CHECK((after == before));
    }
}

TEST_CASE("Tiles are painted on an LDtk tile layer") {
    Sample sample("Test_file_for_API_showing_all_features.ldtk");
    const std::size_t layer = 0;
    const TileId known = sample.map.layers[layer].cells.at({27, 7});
    REQUIRE(known != 0);
    paint(sample.map, layer, {1, 0}, known | kFlippedDown);
    paint(sample.map, layer, {27, 7}, 0);
    const Json tiles = sample.saved(layer)["gridTiles"];
    CHECK(tiles[0] == Json::parse(R"({"px": [16,0], "src": [16,192], "f": 2, "t": 241, "d": [1], "a": 1})"));
    CHECK(tiles[1]["px"] != Json{432, 112});
}

TEST_CASE("An entity is placed from its class, copied, resized and given fields") {
    Sample sample("Test_file_for_API_showing_all_features.ldtk");
    const ObjectRef first{sample.map.layers.size() - 1, 0};
    Map scratch = sample.map;
    const ObjectRef copy = Excerpt::cut(scratch, {first}).copied().put(sample.map, {10, 1}).front();
    const ObjectRef fresh = sample.stampOf("EntityFieldsTest").put(sample.map, {5, 1}).front();
    for (const Property& field : std::vector<Property>{{"Integer", "Int", "7"},
                                                       {"Enum", "LocalEnum.SomeEnum", "B"},
                                                       {"Color", "Color", "#0000FF"},
                                                       {"String_multiLines", "Multilines", "a\nb"},
                                                       {"Array_points", "Array<Point>", R"([{"cx":1,"cy":2}])"}}) {
        setProperty(objectIn(sample.map, fresh), field);
    }
    objectIn(sample.map, fresh).size.x = 64;
    const Json entities = sample.saved(first.layer)["entityInstances"];
    CHECK(entities[copy.index]["fieldInstances"][3] == entities[0]["fieldInstances"][3]);
    // Its points have come along, from where it lay at column 8 and row 18.
    CHECK(entities[0]["fieldInstances"][8]["realEditorValues"][0]["params"][0] == "4,17");
    CHECK(entities[copy.index]["fieldInstances"][8]["realEditorValues"][0]["params"][0] == "6,0");
    CHECK(entities[copy.index]["iid"] != entities[0]["iid"]);
    CHECK(entities[fresh.index]["width"] == 64);
    const Json& fields = entities[fresh.index]["fieldInstances"];
    CHECK(fields[0]["__value"] == 7);
    CHECK(fields[0]["realEditorValues"].dump() == R"([{"id":"V_Int","params":[7]}])");
    CHECK(fields[4]["realEditorValues"][0]["params"][0] == "a\nb");
    CHECK(fields[5]["realEditorValues"].dump() == R"([{"id":"V_String","params":["B"]}])");
    CHECK(fields[7]["realEditorValues"].dump() == R"([{"id":"V_Int","params":[255]}])");
    CHECK(fields[12]["realEditorValues"].dump() == R"([{"id":"V_String","params":["1,2"]}])");
    CHECK(objectIn(openMap(sample.file).map, fresh).properties == objectIn(sample.map, fresh).properties);
}

TEST_CASE("Placing an entity of which a level may have one moves that one") {
    Sample sample("Typical_2D_platformer_example.ldtk");
    const std::size_t layer = sample.layer("Entities");
    const std::size_t count = sample.map.layers[layer].objects.size();
    const ObjectRef player = sample.stampOf("Player").put(sample.map, {2, 2}).front();
    CHECK(sample.map.layers[layer].objects.size() == count);
    CHECK(boundsOf(sample.map.layers[layer], objectIn(sample.map, player)).cells(sample.map).corner() == Cell{2, 2});
}
