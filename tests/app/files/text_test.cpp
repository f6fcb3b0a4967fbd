#include "core/games/graph/game_file.h"
#include "core/io/files.h"
#include "core/io/xml.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

using namespace triptych;

namespace {

/// What the verbs that take on the user's locale, because they draw, write under this one.
std::vector<std::string> resultsUnder(const std::string& locale, const test::TempFolder& folder) {
    // The ledge is a strip only if its fractions are read, and the ladder is one only if I is a capital i.
    const auto map = folder.write("a.tmx", R"(<map width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1" type="CLIMBABLE"/>
<tile id="0"><objectgroup><object y="0" height="0.5"/></objectgroup></tile></tileset>
<layer opacity="0.5"><data encoding="csv">1,2</data></layer></map>)");
    const auto cards = folder.write("a.csv", "TITLE;RARITY;TYPE;MANA VALUE\nIşık;MYTHIC;INSTANT;2,0\n");
    const std::vector<std::vector<std::string>> verbs{{"level", "render", map, "-o", folder / "a.png"},
                                                      {"level", "convert", map, folder / "a.txt"},
                                                      {"card", "convert", cards, folder / "a.json"},
                                                      {"game", "export", "platformer", "-o", folder / "a.svg"}};
    std::vector<std::string> results;
    for (const auto& verb : verbs) {
        const auto outcome = test::runTriptych(verb, {.variables = {{"LC_ALL", locale}, {"LOCPATH", folder.path()}}});
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        CHECK_FALSE(outcome.errors.contains("locale"));
        results.push_back(readFile(verb.back()));
    }
    return results;
}

} // namespace

TEST_CASE("Files are read and written alike in Turkish, with its decimal comma and its dotless i") {
    const test::TempFolder folder;
    const std::string compile = fmt::format("localedef -i tr_TR -f UTF-8 '{}/tr_TR.UTF-8'", folder.path().string());
    if (std::system(compile.c_str()) != 0) { // NOLINT(bugprone-command-processor)
        SKIP("the system has no sources of locales");
    }
    const std::vector<std::string> plain = resultsUnder("C", folder);
    CHECK(plain.at(1) == "%H\n");
    CHECK((resultsUnder("tr_TR.UTF-8", folder) == plain));
}

TEST_CASE("Names stay text in SVG and XML") {
    const test::TempFolder folder;
    const std::string name = "<b>&amp;\"]]>";
    games::GameGraph game = *games::loadNamed("platformer").graph;
    game.name = game.credit = game.nodes[0].name = name + "\x07";
    games::saveGame(folder / "a.game", games::Game::from(game));
    REQUIRE(test::runTriptych({"game", "export", folder / "a.game", "-o", folder / "a.svg"}).status == 0);
    REQUIRE(test::runTriptych({"card", "convert", folder.write("a.txt", name + "\x07"), folder / "a.xml"}).status == 0);
    for (const auto& [file, path] : {std::pair("a.svg", "//title"), {"a.svg", "//desc"}, {"a.xml", "//card/name"}}) {
        const pugi::xml_document document = parseXml(readFile(folder / file), file);
        // XML has no way to hold a control character, and its readers refuse a file with one.
        CHECK(document.select_node(path).node().text().get() == name);
        CHECK(document.select_nodes("//b | //text()[contains(., '\x07')]").empty());
    }
}
