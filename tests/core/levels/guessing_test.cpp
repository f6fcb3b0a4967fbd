#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/map/editing.h"
#include "core/levels/roles/guesses.h"
#include "tests/core/levels/rooms.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <bit>
#include <ranges>

using namespace triptych;
using namespace triptych::levels;
using test::mapWith;
using test::object;
using test::piece;
using test::properties;

namespace {

const std::string kFloor = piece("solid", 0, 20, 48, 4);
const std::string kWalledOff = kFloor + piece("start", 2, 19) + piece("solid", 30, 10, 18, 10) + piece("exit", 44, 9);

/// A tile layer with one tile along some rows.
std::string layerOf(std::string_view name, Area cells) {
    std::string csv;
    Area{0, 0, 48, 24}.forEach([&](Cell cell) { csv += cells.contains(cell) ? ",1" : ",0"; });
    return fmt::format(R"(<layer name="{}" width="48" height="24"><data encoding="csv">{}</data></layer>)", name,
                       csv.substr(1));
}

const std::string kTileset =
    R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="a.png" width="64" height="16"/></tileset>)";

std::pair<std::optional<Cell>, std::optional<Cell>> markersOf(const Map& map) {
    const Level level = flatten(map);
    return {findMarker(level.tiles, Tile::Start), findMarker(level.tiles, Tile::Exit)};
}

/// Rooms of 6 by 4 cells in one LDtk world. S and E in a plan are entities.
void writeWorld(const std::filesystem::path& file, const std::vector<std::pair<Cell, std::string>>& rooms) {
    Json levels = Json::array();
    for (const auto& [place, plan] : rooms) {
        Json cells = Json::array();
        Json entities = Json::array();
        for (int index = 0; index < 24; ++index) {
            cells.push_back(plan[index] == 'X' ? 1 : 0);
            if (plan[index] == 'S' || plan[index] == 'E') {
                entities.push_back({{"__identifier", plan[index] == 'S' ? "Player" : "Exit"},
                                    {"defUid", plan[index] == 'S' ? 3 : 4},
                                    {"px", {index % 6 * 16, index / 6 * 16}}});
            }
        }
        levels.push_back(
            {{"identifier", fmt::format("Room{}", levels.size())},
             {"worldX", place.x * 96},
             {"worldY", place.y * 64},
             {"pxWid", 96},
             {"pxHei", 64},
             {"layerInstances",
              {{{"__identifier", "Things"}, {"__type", "Entities"}, {"__gridSize", 16}, {"entityInstances", entities}},
               {{"__identifier", "Collisions"},
                {"__type", "IntGrid"},
                {"__gridSize", 16},
                {"__cWid", 6},
                {"__cHei", 4},
                {"layerDefUid", 2},
                {"intGridCsv", cells}}}}});
    }
    Json project = Json::parse(
        R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 2, "intGridValues": [{"value": 1, "identifier": "wall"}]}], "tilesets": [],
        "entities": [{"uid": 3, "identifier": "Player", "width": 16, "height": 16}, {"uid": 4, "identifier": "Exit", "width": 16, "height": 16}]}})");
    project["levels"] = levels;
    writeFileAtomically(file, project.dump());
}

} // namespace

TEST_CASE("A doubtful guess turns no into unknown, until it is confirmed") {
    CHECK(solve(flatten(mapWith(kWalledOff))).beatable == Beatable::No);
    Map map = mapWith(kWalledOff + piece("Geyser", 27, 19));
    const Solution unsure = solve(flatten(map));
    CHECK(unsure.beatable == Beatable::Unknown);
    CHECK(unsure.reason.contains("Confirm the objects \"Geyser\""));
    const RoleGuess first = listGuesses(map).front();
    CHECK((first.doubtful && first.label == "Geyser" && first.cells == std::vector<Cell>{{27, 19}}));

    map.roles[first.key] = "none";
    CHECK(solve(flatten(map)).beatable == Beatable::No);
    CHECK(std::ranges::none_of(listGuesses(map), &RoleGuess::doubtful));
    map.roles[first.key] = "spring";
    map.movement.moves |= Movement::DoubleJump;
    CHECK(solve(flatten(map)).beatable == Beatable::Yes);
}

TEST_CASE("Among doors, the start is the way in and the exit the farthest way out, unless one is given its own role") {
    const auto door = [](const char* attributes, int column, const std::string& inside = "") {
        return object(fmt::format(R"(type="door" {})", attributes), column, 18, 1, 2, inside);
    };
    Map map =
        mapWith(kFloor + door(R"(id="1")", 46, properties({{"map", "town"}})) + door(R"(id="2" name="entrance")", 44) +
                door(R"(id="3")", 10, properties({{"map", "cave"}})) + door(R"(id="4")", 2) + piece("exitSign", 0, 19) +
                piece("spawn", 20, 19, 1, 1, properties({{"enemyType", "bat"}})));
    CHECK(markersOf(map) == std::pair(std::optional(Cell{44, 19}), std::optional(Cell{10, 19})));
    CHECK(solve(flatten(map)).beatable == Beatable::Yes);
    map.roles = {{"one:4", "start"}, {"one:1", "exit"}};
    CHECK(markersOf(map) == std::pair(std::optional(Cell{2, 19}), std::optional(Cell{46, 19})));
}

TEST_CASE("An object keeps the role that it was given before it was first saved") {
    const test::TempFolder folder;
    Map map = mapWith(kFloor);
    placePiece(map, {9, 19}, Tile::Coin);
    map.roles[ownRoleKeyOf(map.layers.back().objects.back())] = "exit";
    saveMap(map, folder / "saved.tmx");
    CHECK(markersOf(openMap(folder / "saved.tmx").map).second == Cell{9, 19});
}

TEST_CASE("A layer's name can mark the start or the exit, and a last checkpoint stands in for an exit") {
    const std::string player = R"(<objectgroup name="Player">)" + object("", 3, 19) + "</objectgroup>";
    const auto expected = std::pair(std::optional(Cell{3, 19}), std::optional(Cell{40, 19}));
    CHECK(markersOf(mapWith(kFloor, kTileset + player + layerOf("Goal", {40, 19, 1, 1}))) == expected);
    CHECK(markersOf(mapWith(kFloor + piece("Checkpoint", 20, 19) + piece("Checkpoint", 40, 19), player)) == expected);
}

TEST_CASE("Without a start, a wide map is played from the far side of its exit") {
    const Solution solution = solve(test::roomWith(kFloor + piece("ladder", 20, 10, 1, 10) + piece("exit", 2, 19)));
    CHECK((solution.beatable == Beatable::Yes && solution.ends->startAssumed && solution.ends->start.x == 47));
}

TEST_CASE("A property that names what is missing, or holds no usable number, gets a warning with its place") {
    const auto [thing, cause] = GENERATE(table<std::string, std::string>({
        {piece("moving-platform", 5, 9, 1, 1, properties({{"path", "77"}})),
         R"(its path names the object "77", which the map lacks)"},
        {piece("moving-platform", 5, 9, 1, 1, properties({{"dx", "far"}})), R"(its dx must be a number, not "far")"},
        {piece("moving-platform", 5, 9, 1, 1, properties({{"seconds", "0"}})), "its seconds must be a number above 0"},
        {piece("spring", 5, 9, 1, 1, properties({{"height", "-3"}})), "its height must be a number above 0"},
        {piece("Thing", 5, 9, 1, 1, properties({{"role", "sprnig"}})), R"(its role "sprnig" is no kind of Classic)"},
    }));
    const OpenedMap opened = test::openRoom(kWalledOff + thing);
    REQUIRE(opened.warnings.size() == 1);
    CHECK(opened.warnings[0].starts_with("room.tmx: "));
    CHECK(opened.warnings[0].contains(R"(in column 5, row 9 of the layer "Things": )" + cause));
    CHECK(solve(flatten(opened.map)).beatable == Beatable::Unknown);
}

TEST_CASE("An art layer is not solid where a collision layer exists") {
    const std::string art = kTileset + layerOf("Ground", {0, 19, 48, 5}) + layerOf("Walls", {20, 5, 1, 14});
    CHECK(flatten(mapWith("", art)).tiles[{20, 10}] == Tile::Ground);
    const Level level = flatten(mapWith("", art + layerOf("Collision", {0, 20, 48, 4})));
    CHECK((level.tiles[{20, 10}] == Tile::Air && level.tiles[{5, 19}] == Tile::Air &&
           level.tiles[{5, 20}] == Tile::Ground));
    CHECK(test::mentions(level.doubts, "Walls"));
    CHECK_FALSE(test::mentions(level.doubts, "Ground"));
}

TEST_CASE("What is guessed or corrected of a class leaves alone a stated role, and the door that is the exit") {
    const auto stating = [](const char* role, int column) {
        return object("", column, 19, 1, 1, properties({{"role", role}}));
    };
    CHECK(test::roomWith(object(R"(name="saw")", 9, 9, 1, 1, properties({{"end_angle", "90"}}))).tiles[{9, 9}] ==
          Tile::Spikes);
    CHECK(test::roomWith(kFloor + stating("door", 5) + stating("hazard", 9)).tiles[{9, 19}] == Tile::Spikes);
    Map map = mapWith(kFloor + piece("gate", 9, 19) + piece("gate", 40, 19));
    map.roles["object:gate"] = "none";
    CHECK(markersOf(map).second == Cell{40, 19});
}

TEST_CASE("Where some tiles say that they collide, the rest do not, whatever their layer is called") {
    const std::string tileset =
        R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="a.png" width="32" height="16"/>
        <tile id="0"><properties><property name="blocked" value=""/></properties></tile></tileset>)";
    std::string layer = layerOf("Ground", {0, 20, 48, 4});
    layer[layer.find("csv") + 5] = '2';
    const Level level = flatten(mapWith("", tileset + layer));
    CHECK((level.tiles[{0, 0}] == Tile::Air && level.tiles[{0, 20}] == Tile::Ground));
}

TEST_CASE("A tile's collision polygon makes a slope, which flips with the tile") {
    const std::string tileset =
        R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="a.png" width="16" height="16"/>
        <tile id="0"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile></tileset>)";
    Map map = mapWith("", tileset + layerOf("Main", {3, 3, 1, 1}));
    map.layers.front().cells.set({5, 3}, 1 | kFlippedAcross);
    const auto fragments = flatten(map).fixtures.fragments;
    const auto& rising = fragments.at({3, 3}).mask.columns;
    CHECK((std::popcount(rising[2]) <= 3 && std::popcount(rising[13]) >= 13));
    CHECK(fragments.at({5, 3}).mask == fragments.at({3, 3}).mask.flipped(true, false, false));
}

TEST_CASE("Rooms that join are played from the border where they are entered to the one where they are left") {
    const test::TempFolder folder;
    const auto file = folder / "world.ldtk";
    const auto verdictOf = [&](const char* room) { return solve(flatten(openMap(file, {.part = room}).map)).beatable; };
    const std::string hall = "XXXXXX......"
                             "....X."
                             "XXXXX.";
    const std::string cellar = "XXXXX.X....."
                               "XE....XXXXXX";
    writeWorld(file, {{{0, 0},
                       "XXXXXXX....."
                       "XS....XXXXXX"},
                      {{1, 0}, hall},
                      {{1, 1}, cellar}});
    CHECK((verdictOf("Room0") == Beatable::Yes && verdictOf("Room1") == Beatable::Yes &&
           verdictOf("Room2") == Beatable::Yes));
    const Solution down = solve(flatten(openMap(file, {.part = "Room1"}).map));
    CHECK((down.ends->start == Cell{0, 2} && cellAt(down.path.back().x, down.path.back().y).x == 5));

    writeWorld(file, {{{0, 0},
                       "XXXXXXX....X"
                       "XS...XXXXXXX"},
                      {{1, 0}, hall},
                      {{1, 1}, cellar}});
    CHECK(verdictOf("Room0") == Beatable::No);
}

TEST_CASE("With their heroes' size, jump and moves, real games' levels are beaten from their starts to their exits") {
    const auto folder = test::dataPath("levels/real-maps");
    const std::map<std::string, Movement> heroes{{"flame-simple-platformer", {1, 1, 3.4, 9}},
                                                 {"fxgl-mario",
                                                  {.playerWidth = 0.34,
                                                   .playerHeight = 0.53,
                                                   .jumpHeight = 0.85,
                                                   .jumpDistance = 1.9,
                                                   .moves = Movement::Jump | Movement::DoubleJump}},
                                                 {"hawkthorne", {0.58, 1.7, 4.3, 7.7}},
                                                 {"nuclear-blaze", {0.4, 0.9, 3.3, 3.5}},
                                                 {"super-pirate-world",
                                                  {.playerWidth = 0.53,
                                                   .playerHeight = 0.94,
                                                   .jumpHeight = 4.9,
                                                   .jumpDistance = 4.3,
                                                   .moves = Movement::Jump | Movement::WallJump}}};
    int levels = 0;
    int won = 0;
    const std::string table = readTextFile(folder / "levels.csv");
    for (const std::string_view line : splitLines(table) | std::views::drop(1)) {
        const auto row = split(line, ',');
        CAPTURE(line);
        Map map = openMap(folder / row[0] / row[1], {.part = std::string(row[2])}).map;
        map.movement = heroes.at(std::string(row[0]));
        const Level level = flatten(map);
        const auto isNear = [&](Area area, std::string_view x, std::string_view y) {
            return Area{area.x - 1, area.y - 1, area.width + 2, area.height + 2}.contains(
                {static_cast<int>(*parseNumber(x)), static_cast<int>(*parseNumber(y))});
        };
        const Cell start = findEnds(level)->start;
        CHECK((row[4].empty() || isNear(Area::spanning(start, start), row[4], row[5])));
        CHECK(isNear(*level.fixtures.exit, row[6], row[7]));
        const Beatable verdict = solve(level).beatable;
        CHECK(verdict != Beatable::No);
        won += verdict == Beatable::Yes ? 1 : 0;
        ++levels;
    }
    CHECK(won >= 0.85 * levels);
}
