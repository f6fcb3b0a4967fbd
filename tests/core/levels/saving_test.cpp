#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/edit/strips.h"
#include "core/levels/map/editing.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::levels;

using Catch::Matchers::ContainsSubstring;

namespace {

constexpr std::string_view kTmx = R"(<?xml version='1.0' encoding='utf-8'?>

<!-- <drawn by hand> -->
<map  width='3' height="2"
	tilewidth="16" tileheight="16" nextlayerid="3" nextobjectid="3" note="&quot;a&#x3e;b&quot; é">
	<tileset firstgid="1" source="set.tsx" />
	<layer id="1" name="Ground" width="3" height="2">
		<properties></properties>
		<data encoding="csv">
			0, 0, 0,
			1, 1, 1
		</data>
	</layer>
	<objectgroup id="2" name="Pieces">
		<object id="1" type="coin" x='16.0' y="0.50"><![CDATA[</kept>]]></object>
		<object id="2" type="start" x="0" y="0"/>
	</objectgroup>
</map>
<!-- end -->)";

constexpr std::string_view kTmj = R"({ "height":2, "data":"the studio's own",
 "layers":[
        {
         "data":[0, 0, 0,
            1, 1, 1],
         "height":2,
         "name":"Gr\u00f6und \/ \"}",
         "opacity":1.00,
         "width":3
        }, 
        {
         "name":"Pieces",
         "objects":[
                {
                 "id":1,
                 "type":"coin",
                 "x":16.0,
                 "y":5e-1
                }, 
                {
                 "id":2,
                 "type":"start",
                 "x":0,
                 "y":0
                }],
         "type":"objectgroup"
        }],
 "nextobjectid":3,
 "tileheight":16,
 "tilesets":[{"firstgid":1, "name":"old", "tiles":{"0":{"type":"ground"}}}],
 "tilewidth":16,
 "width":3
})";

std::string savedAfter(const std::string& name, std::string_view bytes, const std::function<void(Map&)>& edit) {
    const test::TempFolder folder;
    Map map = openMap(folder.write(name, bytes)).map;
    edit(map);
    saveMap(map, folder / name);
    return readFile(folder / name);
}

std::string with(std::string_view text, std::string_view from, std::string_view to) {
    REQUIRE(text.contains(from));
    return std::string(text).replace(text.find(from), from.size(), to);
}

} // namespace

TEST_CASE("Painting one tile changes one number or symbol, whatever the file's line ends") {
    const auto [name, text, from, to] = GENERATE(
        table<std::string, std::string_view, std::string, std::string>({{"a.tmx", kTmx, "0, 0, 0", "0, 88, 0"},
                                                                        {"a.tmj", kTmj, "0, 0, 0", "0, 88, 0"},
                                                                        {"a.txt", "-\nM F  \nXXXX\n\n \n", "-", "-X"},
                                                                        {"a.txt", "--o\nXXX", "--o", "-Xo"}}));
    const auto style = GENERATE(0, 1, 2, 3);
    const auto styled = [&](std::string plain) {
        if (style == 3) { // Mixed.
            return plain.insert(plain.rfind('\n'), "\r");
        }
        return (style == 1 ? "\ufeff" : "") + replaceAll(plain, "\n", std::array{"\n", "\r\n", "\r"}.at(style));
    };
    const std::string bytes = styled(std::string(text));
    CHECK(savedAfter(name, bytes, [](Map&) {}) == bytes);
    CHECK(savedAfter(name, bytes, [](Map& map) { paint(map, 0, {1, 0}, 'X'); }) == styled(with(text, from, to)));
}

TEST_CASE("A map is saved in the encoding that it came in") {
    const auto encode = GENERATE(
        +[](const std::string& text) { return replaceAll(text, "é", "caf\xe9"); },
        +[](const std::string& text) {
            std::string wide = "\xff\xfe";
            for (const char byte : replaceAll(replaceAll(text, "é", "\xe9"), "\n", "\r\n")) {
                wide += {byte, '\0'};
            }
            return wide;
        });
    CHECK(savedAfter("a.tmx", encode(std::string(kTmx)), [](Map& map) { paint(map, 0, {1, 0}, 2); }) ==
          encode(with(kTmx, "0, 0, 0", "0, 2, 0")));
}

TEST_CASE("Objects are moved, deleted and added in the file's own layout") {
    const auto move = [](Map& map) { map.layers[1].objects[0].position.x = 32; };
    const auto drop = [](Map& map) { map.layers[1].objects.erase(map.layers[1].objects.begin()); };
    const auto add = [](Map& map) { map.layers[1].objects.push_back({.type = "exit", .position = {32, 0}}); };
    CHECK(savedAfter("a.tmx", kTmx, move) == with(kTmx, "'16.0'", "'32'"));
    CHECK(savedAfter("a.tmj", kTmj, move) == with(kTmj, "16.0", "32"));
    const auto between = [](std::string_view text, std::string_view first, std::string_view last) {
        return text.substr(text.find(first), text.find(last) - text.find(first));
    };
    CHECK(savedAfter("a.tmx", kTmx, drop) == with(kTmx, between(kTmx, "<object id=\"1", "<object id=\"2"), ""));
    CHECK(savedAfter("a.tmj", kTmj, drop) == with(kTmj, between(kTmj, "\"id\":1", "\"id\":2"), ""));
    CHECK(savedAfter("a.tmx", kTmx, add) ==
          with(with(kTmx, "nextobjectid=\"3", "nextobjectid=\"4"), "\t</objectgroup>",
               "\t\t<object id=\"3\" type=\"exit\" x=\"32\" y=\"0\"/>\n\t</objectgroup>"));
    CHECK_THAT(savedAfter("a.tmj", kTmj, add), ContainsSubstring(R"(
                }, 
                {
                 "id":3,
                 "type":"exit",
                 "x":32,)"));
}

TEST_CASE("A resized map keeps its rows on their own lines") {
    const auto widen = [](Map& map) { resize(map, {0, 0, 4, 2}); };
    CHECK_THAT(savedAfter("a.tmj", kTmj, widen), ContainsSubstring("[0, 0, 0, 0,\n            1, 1, 1, 0]"));
    CHECK_THAT(savedAfter("a.tmx", kTmx, widen), ContainsSubstring("0,0,0,0,\n1,1,1,0\n"));
    CHECK(savedAfter("a.txt", "-\r\nXXX", widen) == "----\r\nXXX-");
}

TEST_CASE("Painting an infinite map touches only the chunk that is painted") {
    const std::string text = R"(<map width="3" height="2" tilewidth="16" tileheight="16" infinite="1">
  <layer name="Ground">
    <data>
      <chunk x="0" y="0" width="2" height="1"><tile gid="1"/><tile/></chunk>
      <chunk x="4" y="0" width="2" height="1"><tile gid="1"/><tile gid="1"/></chunk>
    </data>
  </layer>
</map>)";
    CHECK(savedAfter("a.tmx", text, [](Map& map) { paint(map, 0, {0, 0}, 0); }) == with(text, " gid=\"1\"", ""));
    CHECK(savedAfter("a.tmx", text, [](Map& map) { paint(map, 0, {3, 0}, 2); }) ==
          with(text, "<chunk x=\"4\"",
               R"(<chunk x="2" y="0" width="2" height="1">
        <tile/>
        <tile gid="2"/>
      </chunk>
      <chunk x="4")"));
}

TEST_CASE("A save that changes nothing leaves the file alone") {
    const test::TempFolder folder;
    const auto file = folder.write("a.tmx", kTmx);
    const auto yesterday = last_write_time(file) - std::chrono::days(1);
    last_write_time(file, yesterday);
    saveMap(openMap(file).map, file);
    CHECK(last_write_time(file) == yesterday);
}

TEST_CASE("Text of several lines survives the way from JSON to TMX and back") {
    const std::string value = GENERATE("First line\nSecond <line>", "a\r\nb", "a\tb", "\n", " a\n\n b\n");
    const test::TempFolder folder;
    Json json = Json::parse(kTmj);
    json["properties"] = {{{"name", "intro"}, {"type", "string"}, {"value", value}},
                          {{"name", "sign"}, {"type", "class"}, {"value", {{"words", value}}}}};
    json["layers"][1]["objects"][0]["name"] = value;
    saveMap(openMap(folder.write("a.tmj", json.dump())).map, folder / "b.tmx");
    saveMap(openMap(folder / "b.tmx").map, folder / "c.tmj");
    const Json back = Json::parse(readFile(folder / "c.tmj"));
    CHECK(back["properties"] == json["properties"]);
    CHECK(back["layers"][1]["objects"][0]["name"] == value);
}

TEST_CASE("Saving to another folder rewrites relative paths, and no others") {
    const auto [path, saved] = GENERATE(table<std::string, std::string>({{"art/set.tsx", "../art/set.tsx"},
                                                                         {R"(art\set.tsx)", "../art/set.tsx"},
                                                                         {"https://example.invalid/set.tsx", ""},
                                                                         {"C:/Games/set.tsx", ""},
                                                                         {R"(d:\Games\set.tsx)", ""},
                                                                         {R"(\\studio\set.tsx)", ""},
                                                                         {"qrc:/set.tsx", ""},
                                                                         {":/set.tsx", ""},
                                                                         {"/art/set.tsx", ""}}));
    const auto mapWith = [](const std::string& reference) {
        return with(with(kTmx, "set.tsx", reference), "<properties>",
                    fmt::format(R"(<properties><property name="a" type="file" value="{}"/>)", reference));
    };
    const test::TempFolder folder;
    const OpenedMap opened = openMap(folder.write("a.tmx", mapWith(path)));
    CHECK((!saved.empty() || test::mentions(opened.warnings, ": " + path)));
    saveMap(opened.map, folder / "other/a.tmx");
    CHECK(readFile(folder / "other/a.tmx") == mapWith(saved.empty() ? path : saved));
}

TEST_CASE("A legend is found in the folder above, and is copied only to where it would not be") {
    const test::TempFolder folder;
    folder.write("game/Caves.json", R"({"tiles": {".": ["empty"], "#": ["solid"], "=": ["climbable"]}})");
    const Map map = openMap(folder.write("game/Processed/a.txt", ".=.\n###\n")).map;
    CHECK(flatten(map) == levelFromRows({"-H-", "XXX"}));
    saveMap(map, folder / "game/Processed/b.txt");
    CHECK_FALSE(exists(folder / "game/Processed/Caves.json"));
    remove_all(folder / "game");
    saveMap(map, folder / "elsewhere/a.txt");
    CHECK(test::levelIn(folder / "elsewhere/a.txt") == flatten(map));
}

TEST_CASE("Every sample map is saved byte for byte as it was") {
    const test::TempFolder folder;
    folder.copy(test::dataPath("map-formats"), "samples");
    int saved = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "samples")) {
        const std::string bytes = entry.is_regular_file() ? readFile(entry.path()) : "";
        if (!bytes.contains("\"orthogonal\"") && suffixOf(entry.path()) != ".ldtk") {
            continue;
        }
        if (suffixOf(entry.path()) != ".tsx") {
            INFO(entry.path());
            saveMap(openMap(entry.path()).map, entry.path());
            CHECK((readFile(entry.path()) == bytes));
            ++saved;
        }
    }
    CHECK(saved > 45);
}
