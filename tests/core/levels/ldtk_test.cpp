#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/map/editing.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

using Catch::Matchers::ContainsSubstring;

namespace {

/// Two levels in a row, each in its own file. A lever in the first refers to a bat in the second.
struct Keep {
    Keep() { copy(test::fixturePath("core/levels/fixtures"), folder.path(), std::filesystem::copy_options::recursive); }

    Map open(const std::string& part) const { return openMap(file, {.part = part}).map; }
    Json json(const char* name) const { return Json::parse(readFile(folder / name)); }
    static void place(Map& map, Cell cell, const char* role) {
        placePiece(map, cell, *standardGame()->kindNamed(role));
    }

    test::TempFolder folder;
    std::filesystem::path file = folder / "keep.ldtk";
};

} // namespace

TEST_CASE_METHOD(Keep, "A painted cell changes one number of one LDtk file") {
    const std::string before = replaceAll(readFile(folder / "keep/Yard.ldtkl"), "\n", "\r\n");
    folder.write("keep/Yard.ldtkl", before);
    const auto yesterday = last_write_time(file) - std::chrono::days(1);
    last_write_time(file, yesterday);
    last_write_time(folder / "keep/Tower.ldtkl", yesterday);
    Map map = open("Yard");
    paint(map, 0, {3, 1}, 0);
    CHECK(saveMap(map, file).empty());
    CHECK(readFile(folder / "keep/Yard.ldtkl") == replaceAll(before, "1,1,1,1", "1,1,1,0"));
    CHECK(last_write_time(file) == yesterday);
    CHECK(last_write_time(folder / "keep/Tower.ldtkl") == yesterday);
}

TEST_CASE_METHOD(Keep, "A new entity has the layer, the fields and the entry in the contents that LDtk would give it") {
    Map map = open("Yard");
    place(map, {2, 0}, "walker");
    CHECK(test::mentions(saveMap(map, file), "LDtk: Bat.diet."));
    CHECK(test::levelIn(file).tiles == flatten(map).tiles);

    Json layers = json("keep/Yard.ldtkl")["layerInstances"];
    CHECK(layers[0]["entityInstances"].empty());
    Json bat = layers[1]["entityInstances"].at(2);
    CHECK(bat["px"] == Json{40, 16});
    CHECK_FALSE(bat.contains("__worldX"));
    CHECK(nlohmann::json(bat["fieldInstances"][0]) ==
          nlohmann::json::parse(R"({"__identifier": "health", "__type": "Int", "__value": 3,
        "__tile": null, "defUid": 20, "realEditorValues": []})"));
    Json values = Json::array();
    std::ranges::for_each(bat["fieldInstances"], [&](const Json& field) { values.push_back(field["__value"]); });
    CHECK(values == Json::parse(R"([3, 0.5, "#00FF80", null, null, []])"));
    CHECK(bat["__smartColor"] == "#00FF80");

    Json rows = json("keep.ldtk")["toc"][0]["instancesData"];
    REQUIRE(rows.size() == 2);
    CHECK(rows[0] ==
          Json{{"iids",
                {{"worldIid", "world"}, {"levelIid", "yard"}, {"layerIid", "yard-actors"}, {"entityIid", bat["iid"]}}},
               {"worldX", 40},
               {"worldY", 16},
               {"widPx", 16},
               {"heiPx", 16},
               {"fields", {{"health", 3}}}});

    const std::string once = readFile(file);
    saveMap(map, file);
    CHECK(readFile(file) == once);
}

TEST_CASE_METHOD(Keep, "A moved entity moves in the contents, and a deleted one leaves no reference behind") {
    Map tower = open("Tower");
    const Map yard = open("Yard");
    tower.layers[1].objects[0].position.x += 16;
    saveMap(tower, file);
    CHECK(json("keep.ldtk")["toc"][0]["instancesData"][0]["worldX"] == 64 + 48 + 24);

    tower.layers[1].objects.clear();
    CHECK(test::mentions(saveMap(tower, file), "References to deleted entities"));
    CHECK(json("keep.ldtk")["toc"][0]["instancesData"].empty());
    CHECK_THAT(readFile(folder / "keep/Yard.ldtkl"), !ContainsSubstring("the-bat"));
    saveMap(yard, file); // It was opened before the deletion.
    CHECK_THAT(readFile(folder / "keep/Yard.ldtkl"), !ContainsSubstring("the-bat"));
}

TEST_CASE_METHOD(Keep, "A piece beyond an entity's limit is kept beside the project") {
    const std::string before = readFile(folder / "keep/Tower.ldtkl");
    Map tower = open("Tower");
    place(tower, {1, 0}, "start");
    CHECK(test::mentions(saveMap(tower, file), "only Triptych sees them: start"));
    CHECK(readFile(folder / "keep/Tower.ldtkl") == before);
    CHECK(flatten(open("Tower")) == flatten(tower));
}

TEST_CASE_METHOD(Keep, "A copy of a project has all its levels, and its paths still lead to their files") {
    saveMap(open("Tower"), folder / "other/fort.ldtk");
    CHECK(json("other/fort.ldtk")["levels"][0]["externalRelPath"] == "fort/Yard.ldtkl");
    CHECK(readFile(folder / "other/fort/Yard.ldtkl") ==
          replaceAll(readFile(folder / "keep/Yard.ldtkl"), "music/", "../music/"));
}

TEST_CASE_METHOD(Keep, "A level can be saved after its project has gone") {
    Map map = open("Yard");
    paint(map, 0, {3, 1}, 0);
    remove(file);
    remove_all(folder / "keep");
    CHECK(test::mentions(saveMap(map, folder / "fort.ldtk"), "lost their files"));
    CHECK(test::levelIn(folder / "fort.ldtk").tiles == flatten(map).tiles);
}

TEST_CASE("Moving the entities of LDtk's samples and moving them back gives the bytes that LDtk wrote") {
    const test::TempFolder folder;
    folder.copy(test::dataPath("map-formats/ldtk/app/extraFiles/samples"), "samples");
    for (const char* name :
         {"Entities.ldtk", "Test_file_for_API_showing_all_features.ldtk", "Typical_TopDown_example.ldtk"}) {
        const auto file = folder / "samples" / name;
        const std::string bytes = readFile(file);
        const Json contents = Json::parse(bytes)["toc"];
        int moves = 0;
        for (const std::string& part : openMap(file).parts) {
            INFO(name << " " << part);
            for (const int step : {16, -16}) {
                Map map = openMap(file, {.part = part}).map;
                for (Layer& layer : map.layers) {
                    std::ranges::for_each(layer.objects, [&](MapObject& object) { object.position.x += step; });
                }
                saveMap(map, file);
                moves += Json::parse(readFile(file))["toc"] != contents ? 1 : 0;
            }
            CHECK((readFile(file) == bytes));
        }
        CHECK(moves > 0);
    }
}
