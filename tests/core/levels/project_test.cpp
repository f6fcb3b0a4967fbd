#include "core/io/files.h"
#include "core/levels/project/listing.h"
#include "core/levels/project/report_page.h"
#include "core/levels/project/try_out.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

using Catch::Matchers::ContainsSubstring;
using Titles = std::vector<std::string>;

namespace {

Titles titlesIn(const std::filesystem::path& path) {
    Titles titles;
    std::ranges::transform(listLevels(path).levels, std::back_inserter(titles), &ListedLevel::title);
    return titles;
}

std::vector<LevelSummary> withDifficulties(const std::vector<float>& difficulties) {
    std::vector<LevelSummary> levels;
    for (const float difficulty : difficulties) {
        levels.emplace_back().scores.emplace()[Aspect::Difficulty].value = difficulty;
    }
    return levels;
}

} // namespace

TEST_CASE("A folder's levels are listed in natural order, without the other things that a game has") {
    const test::TempFolder folder;
    for (const char* name : {"maps/level10.tmx", "maps/Level2.tmx", "maps/level2-b.tmx", "maps/secret/cave.tmj",
                             "maps/.old/level1.tmx", "maps/walls.tmx", "maps/tiles.tsx"}) {
        folder.write(name, "damaged");
    }
    folder.write("maps/level3.txt", "M---F\nXX-XX\n");
    folder.write("maps/level3.json", R"({"tilewidth": 16, "layers": []})");
    folder.write("maps/rules.txt", "# Walls first\n\nwalls.tmx\n");
    folder.write("maps/tiles.json", R"({"tilewidth": 16, "type": "tileset"})");
    folder.write("README.txt", "Run the game with the arrow keys.\nHave fun.\n");
    folder.write("VERSION.txt", "1.0.2\n");
    std::error_code refusal; // Windows lets few users make links.
    create_directory_symlink(folder.path(), folder / "maps/loop", refusal);
    CHECK(titlesIn(folder.path()) ==
          Titles{"Level2", "level2-b", "level3.json", "level3.txt", "level10", "secret/cave"});
    CHECK_THROWS_WITH(listLevels(folder / "absent"), ContainsSubstring("absent: cannot be read"));
}

TEST_CASE("A Tiled project lists its own folders, and names one that is missing") {
    const test::TempFolder folder;
    for (const char* name : {"late/a.tmx", "early/b.tmx", "drafts/c.tmx"}) {
        folder.write(name, "");
    }
    const auto project = folder.write("game.tiled-project", R"({"folders": ["late", "early", "gone", "late"]})");
    CHECK(titlesIn(project) == Titles{"late/a", "early/b"});
    CHECK(test::mentions(listLevels(project).warnings, "gone: cannot be read"));
    CHECK_THROWS_WITH(listLevels(folder.write("bad.tiled-project", "{\n[")), ContainsSubstring("bad.tiled-project:2"));
}

TEST_CASE("A Tiled world lists its maps in its own order, and then those that its patterns match") {
    const test::TempFolder folder;
    for (const char* name : {"z.tmx", "a.tmx", "room-10-0.tmx", "room-9-0.tmx", "room-9-0.tmx.triptych", "other.tmx"}) {
        folder.write(name, "");
    }
    const auto world = folder.write("all.world", R"({"maps": [{"fileName": "z.tmx"}, {"fileName": "gone.tmx"},
        {"fileName": "a.tmx"}], "patterns": [{"regexp": "room-(\\d+)-(\\d+)\\.tmx"}], "type": "world"})");
    CHECK(titlesIn(world) == Titles{"z", "gone", "a", "room-9-0", "room-10-0"});
    CHECK_THROWS_WITH(listLevels(folder.write("bad.world", R"({"patterns": [{"regexp": "("}]})")),
                      ContainsSubstring("bad.world") && ContainsSubstring("no regular expression"));
}

TEST_CASE("An LDtk project lists its levels, alone or in a folder") {
    const test::TempFolder folder;
    const std::string project = readFile(test::fixturePath("core/levels/fixtures/rooms.ldtk"));
    CHECK(titlesIn(folder.write("rooms.ldtk", project)) == Titles{"Caves/Hall", "Sky/Roof"});
    folder.write("rooms/backups/monday/rooms.ldtk", project);
    folder.write("torn.ldtk", "{");
    CHECK(titlesIn(folder.path()) == Titles{"rooms/Caves/Hall", "rooms/Sky/Roof", "torn"});
}

TEST_CASE("A spike is a rise over the levels before, and neither a slow climb nor the return from a breather") {
    CHECK(findSpikes(withDifficulties({3, 3.5, 6, 4, 4.5})) == std::vector<float>{0, 0, 2.5, 0, 0});
    CHECK(findSpikes(withDifficulties({2, 2.75, 3.5, 4.25, 5})) == std::vector<float>(5));
    CHECK(findSpikes(withDifficulties({5, 5, 2, 5})) == std::vector<float>(4));
    auto levels = withDifficulties({3, 9, 5});
    levels[1] = {.error = "torn"};
    CHECK(findSpikes(levels) == std::vector<float>{0, 0, 2});
    CHECK(Tally::of(levels).inWords() == "3 levels: 0 beatable, 2 unknown, 1 unreadable, 1 spike in difficulty");
}

TEST_CASE("The report keeps a designer's text as text") {
    auto levels = withDifficulties({3, 6, 4});
    const std::string hostile = R"(<script>"{0}&)";
    levels[0].title = levels[1].reason = levels[2].error = hostile;
    levels[1].notes = {hostile};
    const std::string page = reportPage(hostile, levels, Skill::Novice);
    CHECK_THAT(page, !ContainsSubstring("<script") && ContainsSubstring("&lt;script&gt;&quot;{0}&amp;"));
    CHECK_THAT(page, ContainsSubstring("Spike, +3.0") && ContainsSubstring("novice"));
}

TEST_CASE("The arcs of a hero are as high and as long as its movement says") {
    const Movement movement{.jumpHeight = 3, .jumpDistance = 7};
    const std::vector<Arc> arcs = traceArcs(standardGame(), movement);
    REQUIRE(arcs.size() == 2);
    CHECK(arcs[0].height() == Catch::Approx(3).margin(0.15));
    CHECK(arcs[0].length() == Catch::Approx(7).margin(0.6));
    CHECK(arcs[1].height() < arcs[0].height() / 1.2);
    CHECK(solve(tryOutRoom(standardGame(), movement)).beatable == Beatable::Yes);
}

TEST_CASE("A double jump and a dash have arcs of their own") {
    const Movement movement{
        .jumpHeight = 3, .runSpeed = 8, .gravity = 60, .moves = Movement::Jump | Movement::DoubleJump | Movement::Dash};
    const std::vector<Arc> arcs = traceArcs(standardGame(), movement);
    REQUIRE(arcs.size() == 4);
    CHECK(arcs[0].length() == Catch::Approx(movement.completed().jumpDistance).margin(0.4));
    CHECK(arcs[2].height() > 1.5 * arcs[0].height());
    CHECK(arcs[3].length() > arcs[0].length() + 3);
}
