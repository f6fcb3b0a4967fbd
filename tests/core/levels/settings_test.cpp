#include "core/io/files.h"
#include "core/levels/formats/settings/stored_settings.h"
#include "core/levels/formats/settings_file.h"
#include "core/levels/games/game_library.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

using Catch::Matchers::ContainsSubstring;

namespace {

/// A game with two levels in folders of their own.
struct Game {
    void setProject(const std::string& keys) const {
        folder.write("game/project.triptych", R"({"format": "triptych-project-settings", "version": 1,)" + keys + "}");
    }
    void setFirst(const std::string& keys) const {
        writeFileAtomically(settingsFileFor(first),
                            R"({"format": "triptych-level-settings", "version": 1,)" + keys + "}");
    }
    static Settings settingsOf(const std::filesystem::path& level) { return Settings::of(openMap(level).map); }

    test::TempFolder folder;
    std::filesystem::path first = folder.write("game/hills/one.txt", "M-S-F\nXXXXX\n");
    std::filesystem::path second = folder.write("game/caves/two.txt", "M-S-F\nXXXXX\n");
    std::filesystem::path project = folder / "game/project.triptych";
};

constexpr auto kProject = R"("movement": {"jump_height": 2, "run_speed": 8, "moves": ["jump", "dash"]},
    "win": "collect-all", "roles": {"tile:text/S": "hazard"})";

} // namespace

TEST_CASE_METHOD(Game, "A project's settings hold for the levels below it, unless a level says otherwise") {
    setProject(kProject);
    setFirst(R"("movement": {"jump_height": 3}, "roles": {"tile:text/S": "coin"})");
    const Movement shared{.jumpHeight = 2, .runSpeed = 8, .moves = Movement::Jump | Movement::Dash};
    CHECK(settingsOf(second) == Settings{standardGame(), shared, Win::CollectAll, {{"tile:text/S", "hazard"}}});
    const Settings own = settingsOf(first);
    CHECK((own.movement.jumpHeight == 3 && own.movement.runSpeed == 8 && own.win == Win::CollectAll));
    CHECK(test::levelIn(first).tiles[{2, 0}] == Tile::Coin);

    const SharedDefinition other = loadDefinition("moonwalk");
    CHECK(openMap(second, {.game = other}).map.movement == other->movement);
    setProject(R"("game": "Moonwalk", "movement": {"player_height": 2})");
    CHECK((settingsOf(second).game->name == other->name && settingsOf(second).movement.playerHeight == 2));
}

TEST_CASE_METHOD(Game, "A side file of the first release hides the project's movement only if it has another") {
    setProject(kProject);
    setFirst(R"("movement": {"player_width": 0.5, "player_height": 0.75, "jump_height": 4.15, "jump_distance": 10.9})");
    CHECK(settingsOf(first) == settingsOf(second));
    setFirst(R"("movement": {"player_width": 0.5, "player_height": 0.75, "jump_height": 3, "jump_distance": 6})");
    CHECK(settingsOf(first).movement == Movement{.jumpHeight = 3, .jumpDistance = 6});
    const std::string before = readFile(settingsFileFor(first));
    saveMap(openMap(first).map, first);
    CHECK(readFile(settingsFileFor(first)) == before);
}

TEST_CASE_METHOD(Game, "Saving leaves the project's file alone, and takes along what would be lost") {
    setProject(kProject);
    const std::string before = readFile(project);
    Map map = openMap(first).map;
    saveMap(map, first);
    CHECK_FALSE(exists(settingsFileFor(first)));

    saveMap(map, folder / "away/one.txt");
    CHECK(settingsOf(folder / "away/one.txt") == Settings::of(map));
    map.movement.jumpHeight = 5;
    saveMap(map, folder / "game/copy.txt");
    CHECK(settingsOf(folder / "game/copy.txt") == Settings::of(map));
    CHECK_THAT(readFile(folder / "game/copy.txt.triptych"), !ContainsSubstring("roles") && !ContainsSubstring("win"));

    saveMap(mapFromLevel(test::flatLevel()), folder / "game/new.tmx");
    CHECK(settingsOf(folder / "game/new.tmx") == settingsOf(second));
    CHECK(readFile(project) == before);
}

TEST_CASE_METHOD(Game, "An impossible setting is refused with its file, line and cause") {
    const auto [keys, cause] = GENERATE(table<std::string, std::string>({
        {R"("movement": {"gravity": -3})", "gravity must be from 0 to 500, not -3"},
        {R"("movement": {"jump_height": "high"})", "jump_height must be from"},
        {R"("movement": {"jump_hieght": 3})", R"(has no "jump_hieght")"},
        {R"("movement": {"moves": ["fly"]})", R"("fly" is none of run, jump)"},
        {R"("movement": {"gravity": 500, "jump_height": 0.5})", "would last"},
        {R"("movement": 3)", "should be an object"},
        {R"("win": "never")", R"("never" is none of exit)"},
        {R"("roles": {"layer:a": "cheese"})", R"("cheese" is not a role)"},
    }));
    setProject("\n\n" + keys);
    CHECK_THROWS_WITH(openMap(first), ContainsSubstring("project.triptych:3:") && ContainsSubstring(cause));
}

TEST_CASE_METHOD(Game, "An edit of the settings can be taken back, and spares what others have stored since") {
    setFirst(R"("movement": {"jump_height": 3})");
    const Settings before = settingsOf(first);
    const Settings wanted{.movement = {.jumpHeight = 6}, .win = Win::CollectAll};
    const SettingsEdit edit(first, "", folder / "game", [&](StoredSettings& stored) { stored.setForProject(wanted); });
    edit.apply();
    CHECK((settingsOf(first) == wanted && settingsOf(second) == wanted));
    CHECK_FALSE(exists(settingsFileFor(first)));
    edit.revert();
    CHECK(settingsOf(first) == before);
    CHECK_FALSE(exists(project));

    edit.apply();
    SettingsEdit(second, "", {}, [](StoredSettings& stored) {
        stored.setRole("layer:a", "ladder", true);
        stored.setRole("one:7", "exit", true);
    }).apply();
    edit.revert();
    CHECK(settingsOf(first).roles == Roles{{"layer:a", "ladder"}});
    CHECK(settingsOf(second) == Settings{.roles = {{"layer:a", "ladder"}, {"one:7", "exit"}}});
}

TEST_CASE_METHOD(Game, "A level can insist on the default movement against its project") {
    setProject(kProject);
    SettingsEdit(first, "", {}, [](StoredSettings& stored) { stored.setForLevel({}, true); }).apply();
    saveMap(openMap(first).map, first);
    CHECK((settingsOf(first).movement == Movement{} && settingsOf(first).win == Win::Exit));
}

TEST_CASE_METHOD(Game, "A project's file is first made where the game begins") {
    CHECK(proposeProjectFolder(first) == first.parent_path());
    CHECK(proposeProjectFolder(first, folder / "game") == folder / "game");
    CHECK(proposeProjectFolder(first, folder / "game/caves") == first.parent_path());
    folder.write("all.tiled-project", "{}");
    CHECK(proposeProjectFolder(first) == folder.path());
    setProject(kProject);
    CHECK(proposeProjectFolder(first) == folder / "game");
}
