#include "core/io/files.h"
#include "core/levels/games/game_library.h"
#include "core/levels/games/learned_game.h"
#include "core/levels/map/editing.h"
#include "core/levels/solver/solver.h"
#include "core/play/reach.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"
#include <triptych/error.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;
using Catch::Matchers::ContainsSubstring;

namespace {

/// `rows` begin on line 3.
SharedDefinition gameWith(const test::TempFolder& folder, const std::string& rows, const std::string& hero = "") {
    writeFileAtomically(folder / "mine.json", R"({"format": "triptych-game-definition", "version": 1,)"
                                              "\n\"kinds\": [\n" +
                                                  rows + "],\n\"hero\": {" + hero + "}}");
    return loadDefinition((folder / "mine.json").string());
}

Level under(Level level, const SharedDefinition& game) {
    level.game = game;
    level.movement = game->movement;
    return level;
}

Level textUnder(const test::TempFolder& folder, const std::string& text, const SharedDefinition& game) {
    writeFileAtomically(folder / "level.txt", text);
    const OpenedMap opened = openMap(folder / "level.txt", {.game = game});
    CHECK(opened.warnings.empty());
    return flatten(opened.map);
}

} // namespace

TEST_CASE("The standard game gives the standard roles the traits that files and models take them to have") {
    for (int index = 0; index < kRoleCount; ++index) {
        const auto role = static_cast<Tile>(index);
        const Kind& kind = standardGame()->kind(role);
        CAPTURE(kind.key);
        CHECK(kind.has(Solid) == isSolid(role));
        CHECK(kind.has(Solid | OneWay) == isFloor(role));
        CHECK(kind.has(Moving) == isEnemy(role));
        CHECK(kind.has(Hidden) == isHidden(role));
        CHECK((kind.hop > 0) == isWinged(role));
    }
    CHECK(standardGame()->movement == Movement{});
    CHECK(standardGame()->ownKinds().front() == standardGame()->kindNamed("slope"));
    CHECK(loadDefinition("Classic") == standardGame());
}

TEST_CASE("A row of data is a new kind, and its traits decide the verdict") {
    const auto [row, verdict] = GENERATE(table<std::string, Beatable>({
        {R"({"key": "mist", "symbol": "~"})", Beatable::Yes},
        {R"({"key": "gem", "symbol": "~", "traits": ["collectable"]})", Beatable::Yes},
        {R"({"key": "acid", "symbol": "~", "traits": ["harmful"]})", Beatable::No},
        {R"({"key": "glass", "symbol": "~", "traits": ["solid"]})", Beatable::No},
        {R"({"key": "urchin", "symbol": "~", "like": "spiky", "speed": 0})", Beatable::No},
    }));
    const test::TempFolder folder;
    const Level level = textUnder(folder, "XXXXXXXXXX\nXM---~--FX\nXXXXXXXXXX\n", gameWith(folder, row));
    CAPTURE(row);
    CHECK(solve(level).beatable == verdict);
}

TEST_CASE("A game's own things move, and a standard one can be changed") {
    const test::TempFolder folder;
    const auto game =
        gameWith(folder, R"({"key": "wasp", "symbol": "w", "traits": ["moving", "flying", "harmful"], "speed": 15},
                                          {"key": "walker", "speed": 0})");
    const auto arena = *prepare(textUnder(folder, "--------w---\n------------\nM----g-----F\nXXXXXXXXXXXX\n", game));
    const auto world = arena->begin();
    world->hold({}, 4);
    std::vector<play::Thing> things;
    world->listThings(things);
    std::ranges::sort(things, {}, &play::Thing::y);
    REQUIRE(things.size() == 2);
    CHECK(things[0].position() == Position{136 - (4 * 8), 15});
    CHECK(things[1].x == 88);
}

TEST_CASE("A hero has only the moves that its game gives it") {
    const test::TempFolder folder;
    const Level gap = test::levelWith({25, 14, 8, 2}, Tile::Air);
    CHECK(solve(under(gap, gameWith(folder, "", R"("moves": ["run", "jump"])"))).beatable == Beatable::Yes);
    CHECK(solve(under(gap, gameWith(folder, "", R"("moves": ["jump"])"))).beatable == Beatable::No);
}

TEST_CASE("A bad definition is refused with its file, line and cause") {
    const auto [rows, hero, message] = GENERATE(table<std::string, std::string, std::string>({
        {R"({"key": "a"},)"
         "\n"
         R"({"key": "b", "traits": ["sloid"]})",
         "", R"(mine.json:4: kind "b": "sloid" is not one of solid)"},
        {R"({"key": "a", "sped": 1})", "", R"(mine.json:3: kind "a": "sped" means nothing here)"},
        {R"({"key": "a", "speed": -1})", "", R"(:3: kind "a": "speed" must be a number from 0 to 30, not -1)"},
        {R"({"key": "a", "speed": "fast"})", "", R"(must be a number)"},
        {R"({"label": "a"})", "", R"(:3: a kind needs a "key")"},
        {R"({"key": "a"}, {"key": "A"})", "", "on an earlier row"},
        {R"({"key": "a", "symbol": "X"})", "", R"(X is the symbol of "solid")"},
        {R"({"key": "a", "picture": "a.png"})", "", "a.png is missing"},
        {R"({"key": "a", "fires": "bolt"})", "", R"(there is no kind "bolt")"},
        {R"({"key": "a", "fires": "coin"})", "", "must be a kind that is moving"},
        {R"({"key": "a", "traits": ["stompable"]})", "", R"("stompable" needs "moving")"},
        {R"({"key": "a", "traits": ["solid", "bumpable"]})", "", R"(needs "becomes")"},
        {R"({"key": "solid", "traits": []})", "", "Add a kind of your own"},
        {"", R"("jump_height": 99)", R"(:4: hero: "jump_height" must be a number from 0.5 to 16)"},
        {"{", "", "mine.json:3:2: not valid JSON"},
    }));
    const test::TempFolder folder;
    CHECK_THROWS_WITH(gameWith(folder, rows, hero), ContainsSubstring(message));
    CHECK_THROWS_WITH(loadDefinition("clasic"), ContainsSubstring("The games are arcade, cavern, classic"));
}

TEST_CASE("Under every bundled game with one jump, the highest wall that can be climbed is what its hero's jump says") {
    for (const std::filesystem::path& file : knownGames()) {
        const SharedDefinition game = loadDefinition(file.stem().string());
        if (game->movement.can(Movement::DoubleJump | Movement::WallJump)) {
            continue;
        }
        const auto wall = [&](int height) {
            return under(test::levelWith({30, 14 - height, 2, height}, Tile::Block), game);
        };
        const int reach = static_cast<int>(play::measureAbilities(**prepare(wall(0))).jumpHeight);
        CAPTURE(game->name, reach);
        CHECK(solve(wall(reach)).beatable == Beatable::Yes);
        CHECK(solve(wall(reach + 1)).beatable == Beatable::No);
        CHECK(isExitOutOfReach(**prepare(wall(reach + 2))));
    }
    const Level three = test::levelWith({30, 11, 2, 3}, Tile::Block);
    CHECK(solve(under(three, loadDefinition("platformer"))).beatable == Beatable::Yes);
    CHECK(solve(under(three, loadDefinition("cavern"))).beatable == Beatable::No);
}

TEST_CASE("Spikes hurt under a learned game that never saw any") {
    const Level level = levelFromRows({"XXXXXXXXXXXX", "X----^-----X", "XM---^----FX", "XXXXXXXXXXXX"});
    CHECK(solve(under(level, loadDefinition("mr-rescue"))).beatable == Beatable::No);
}

TEST_CASE("A map remembers its game and that game's kinds, and loses nothing while the game is away") {
    const test::TempFolder folder;
    const std::string rows = R"({"key": "acid", "traits": ["harmful"]})";
    Map map = mapFromLevel(under(test::flatLevel(), gameWith(folder, rows, R"("jump_height": 2)")));
    placePiece(map, {9, 13}, "acid");
    map.roles["object:pool"] = "acid";
    const auto file = folder / "maps/one.tmx";
    saveMap(map, file);
    CHECK(readFile(folder / "maps/one.tmx.triptych").contains(R"("game": "../mine.json")"));

    std::filesystem::remove(folder / "mine.json");
    const OpenedMap orphan = openMap(file);
    CHECK(test::mentions(orphan.warnings, "mine.json"));
    saveMap(orphan.map, file);

    gameWith(folder, rows, R"("jump_height": 3)");
    const Map again = openMap(file).map;
    CHECK(again.movement.jumpHeight == 3);
    CHECK(again.game->kind(flatten(again).tiles[{9, 13}]).key == "acid");
    CHECK(again.roles.at("object:pool") == "acid");
}

TEST_CASE("A game that has no file goes wherever its level is saved") {
    const test::TempFolder folder;
    saveMap(mapFromLevel(under(test::flatLevel(), definitionOf(games::loadNamed("seahorse")))), folder / "a/level.tmx");
    const Map first = openMap(folder / "a/level.tmx").map;
    std::filesystem::remove_all(folder / "a");
    saveMap(first, folder / "b/other.txt");
    const OpenedMap second = openMap(folder / "b/other.txt");
    CHECK(second.warnings.empty());
    CHECK(second.map.game->engine != nullptr);
    CHECK(second.map.game->name == first.game->name);
}
