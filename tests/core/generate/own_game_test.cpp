#include "core/io/files.h"
#include "core/levels/games/game_library.h"
#include "core/levels/map/auto_rules.h"
#include "core/levels/map/movers.h"
#include "tests/core/generate/fixtures.h"
#include "tests/core/levels/rooms.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/ranges.h>

using namespace triptych;
using namespace triptych::levels;
using namespace triptych::test;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr int kColumns = 60;
constexpr int kRows = 12;

/// Maps of a made-up game. Its collision is rectangles, its trees are three tiles wide and two high, and each of its
/// crabs names the point that it walks to.
class Grove {
public:
    Map map(const std::string& name, std::uint64_t seed, int firstId = 1,
            const std::string& image = "grove.png") const {
        folder_.write("maps" / std::filesystem::path(image), readFile(resourcePath("art/levels/triptych-tiles.png")));
        Random random(seed);
        Grid<int> earth(kColumns, kRows);
        Grid<int> trees(kColumns, kRows);
        std::string walls = piece("Wall", 0, 10, kColumns, 2);
        std::string things = piece("Player", 1, 9) + piece("Exit", kColumns - 2, 9);
        earth.fill({0, 10, kColumns, 2}, firstId);
        for (int x = 6, id = 100; x < kColumns - 9; x += random.between(7, 9), id += 2) {
            if (random.chance(0.5)) {
                const int height = random.between(1, 2);
                earth.fill({x, 10 - height, 3, height}, firstId);
                walls += piece("Wall", x, 10 - height, 3, height);
            } else {
                things +=
                    object(fmt::format(R"(id="{}" type="Enemy" name="crab")", id), x, 9, 1, 1,
                           fmt::format(R"(<properties><property name="target" type="object" value="{}"/></properties>)",
                                       id + 1)) +
                    object(fmt::format(R"(id="{}")", id + 1), x + 2.5, 9.5, 0, 0);
            }
            Area{x + 3, 8, 3, 2}.forEach([&](Cell cell) { trees[cell] = firstId + (3 * cell.y) + cell.x - x - 19; });
        }
        const auto layer = [](const char* title, const Grid<int>& cells) {
            return fmt::format(R"(<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>)",
                               title, kColumns, kRows, fmt::join(cells.values(), ","));
        };
        return openMap(
                   folder_.write(
                       "maps" / std::filesystem::path(name),
                       fmt::format(
                           R"(<map width="{}" height="{}" tilewidth="16" tileheight="16">)"
                           R"(<tileset firstgid="{}" name="{}" tilewidth="16" tileheight="16"><image source="{}"/></tileset>)"
                           R"({}{}<objectgroup name="Collision">{}</objectgroup><objectgroup name="Things">{}</objectgroup></map>)",
                           kColumns, kRows, firstId, image, image, layer("Background", trees), layer("Art", earth),
                           walls, things)))
            .map;
    }

    /// As it is when it has been saved in another folder, and opened again.
    OpenedMap reopened(const Map& map, const std::string& name) const {
        saveMap(map, folder_ / "out" / name);
        return openMap(folder_ / "out" / name);
    }

private:
    TempFolder folder_;
};

void checkCrabs(const Map& map) {
    std::set<std::string> numbers;
    for (const MapObject& thing : map.layers.back().objects) {
        CHECK(numbers.insert(thing.uid).second);
        if (thing.name == "crab") {
            CHECK(pathObjectOf(map, thing).value().second->position == thing.position + MapPoint{40, 8});
        }
    }
}

} // namespace

TEST_CASE_METHOD(Grove,
                 "A new level is in the first example's tiles, layers and objects, however the others number them") {
    const std::vector examples{map("a.tmx", 1), map("b.tmx", 2, 500), map("c.tmx", 3, 40)};
    const Generator generator(examples, NewLevel{90});
    CHECK(generator.notes().empty());
    for (const Suggestion& each : generator.propose({.count = 4}, EnemyCounter())) {
        const OpenedMap opened = reopened(each.map, "new.tmx");
        CHECK(opened.warnings.empty());
        CHECK(flatten(opened.map).tiles == flatten(each.map).tiles);
        CHECK(isBeatable(opened.map));
        CHECK(opened.map.layers.size() == 4);
        CHECK_FALSE(generate::BreakFinder(examples).breaksIn(opened.map).any());
        checkCrabs(opened.map);
        const TileGrid tiles = flatten(opened.map).tiles;
        tiles.area().forEach(
            [&](Cell cell) { CHECK((tiles[cell] == Tile::Ground) == (opened.map.layers[1].cells.at(cell) == 1)); });
        const std::vector<MapObject>& walls = opened.map.layers[2].objects;
        for (const MapObject& wall : walls) { // Those that meet have become one.
            CHECK(std::ranges::none_of(walls, [&](const MapObject& next) {
                return next.position == wall.position + MapPoint{wall.size.x, 0} && next.size.y == wall.size.y;
            }));
        }
    }
}

TEST_CASE_METHOD(Grove, "A continuation moves the level's own exit, and spares what is before it") {
    const Map level = map("a.tmx", 1);
    const Map longer = reopened(proposals({level}, Continuation{.length = 40})[0].map, "longer.tmx").map;
    const std::vector<MapObject>& things = longer.layers.back().objects;
    CHECK(std::ranges::count(things, "Exit", &MapObject::type) == 1);
    CHECK(things[1].position.x > (longer.width - 4) * 16);
    CHECK(tilesIn(longer, {0, 0, 45, kRows}) == tilesIn(level, {0, 0, 45, kRows}));
    CHECK(isBeatable(longer));
    checkCrabs(longer);
}

TEST_CASE_METHOD(Grove, "Examples that share no tileset are named") {
    const std::vector examples{map("a.tmx", 1), map("cave.tmx", 2, 1, "cave.png"), meadow(), map("b.tmx", 2)};
    CHECK_THROWS_WITH(requireSharedTiles(std::span(examples).first(3)),
                      ContainsSubstring("share no tileset") && ContainsSubstring("cave.tmx"));
    CHECK_NOTHROW(requireSharedTiles(examples));
    const Generator generator(examples, NewLevel{});
    CHECK(generator.sources() == std::vector<std::string>{"a.tmx", "b.tmx"});
    CHECK(mentions(generator.notes(), "cave.tmx was left out: it shares no tileset with a.tmx"));
}

TEST_CASE_METHOD(Grove, "Suggestions add a game's own things, by their names") {
    const Map level = map("a.tmx", 2);
    const auto found = suggest(level, {.goal = ShiftScore{Aspect::Difficulty, 2}, .count = 2}, EnemyCounter());
    REQUIRE_FALSE(found.empty());
    for (const Suggestion& each : found) {
        CHECK(each.summary.starts_with("+ crab"));
        CHECK(each.map.layers.size() == level.layers.size());
        checkCrabs(reopened(each.map, "harder.tmx").map);
    }
}

TEST_CASE("Under a game with enemies of its own, suggestions add none of the classic game's things") {
    Level level = flatLevel();
    level.game = loadDefinition("cavern");
    level.movement = level.game->movement;
    const auto found =
        suggest(mapFromLevel(level), {.goal = ShiftScore{Aspect::Difficulty, 2}, .count = 3}, EnemyCounter());
    REQUIRE_FALSE(found.empty());
    for (const Suggestion& each : found) {
        const TileGrid tiles = flatten(each.map).tiles;
        CHECK(std::ranges::none_of(tiles.values(),
                                   [](Tile tile) { return isEnemy(tile) || isPipe(tile) || isCannon(tile); }));
    }
}

TEST_CASE("A new LDtk level is a project of its own, drawn by the project's rules") {
    const std::filesystem::path project = dataPath("levels/real-maps/nuclear-blaze/res/levels/world.ldtk");
    std::vector<Map> examples;
    for (const char* part : {"Title", "Intro", "Level_2"}) {
        examples.push_back(openMap(project, {.part = part}).map);
    }
    const Map made = proposals(examples, NewLevel{60}, {})[0].map;
    const TempFolder folder;
    for (int time = 0; time < 2; ++time) {
        saveMap(made, folder / "new.ldtk");
    }
    const OpenedMap opened = openMap(folder / "new.ldtk");
    CHECK(opened.parts.size() == 1);
    CHECK(opened.map.width == 60);
    CHECK(flatten(opened.map).tiles == flatten(made).tiles);
    const Layer& walls = *std::ranges::find(opened.map.layers, "Collisions", &Layer::name);
    CHECK(walls.rules->stored.size() > 500);
}
