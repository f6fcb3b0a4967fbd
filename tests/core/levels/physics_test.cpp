#include "core/io/table.h"
#include "core/levels/formats/rated_levels.h"
#include "core/levels/physics/world.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include <iostream>

using namespace triptych;
using namespace triptych::levels;
using Catch::Approx;

namespace {

using play::kJump;
using play::kRight;
constexpr Buttons kRunRight = kRight | play::kRun;

/// A level in play, settled on its feet.
struct Stage {
    explicit Stage(const std::vector<std::string>& rows, Movement movement = {})
        : course({levelFromRows(rows).tiles, movement}, *findEnds(levelFromRows(rows))), world(course) {
        hold({}, 3);
    }

    void hold(Buttons buttons, int ticks) { world.hold(buttons, ticks); }

    std::vector<play::Thing> things() const {
        std::vector<play::Thing> all;
        world.listThings(all);
        return all;
    }

    bool has(std::string_view kind) const {
        return std::ranges::contains(things(), std::to_underlying(*course.game().kindNamed(kind)), &play::Thing::kind);
    }

    Course course;
    World world;
};

/// The rise and the length of a running jump.
Position measureJump(int ticksHeld, Movement movement = {}) {
    Stage stage({"M" + std::string(199, '-'), std::string(200, 'X')}, movement);
    stage.hold(kRunRight, 90);
    const Position start = stage.world.hero().position();
    float top = start.y;
    int tick = 0;
    do {
        stage.world.step(kRunRight | bit(Button::Jump, tick++ < ticksHeld));
        top = std::min(top, stage.world.hero().y);
    } while (!stage.world.hero().onGround);
    return {stage.world.hero().x - start.x, start.y - top};
}

/// The share of recorded ticks in which the player is within a pixel of the reference.
double agreementWith(const std::filesystem::path& folder) {
    int close = 0;
    int ticks = 0;
    for (int number = 1; number <= 15; ++number) {
        const Level level = readLevels({folder / fmt::format("lvl-{}.txt", number)}).front();
        const Course course(level, *findEnds(level));
        const Table table = readTable(folder / fmt::format("lvl-{}.csv", number));
        World world(course);
        for (const Table::Row& row : table.rows) {
            const auto at = [&](std::string_view name) { return table.number(row, table.requireColumn({name})); };
            if (at("tick") == 0) {
                world = World(course);
            }
            world.step(bit(Button::Left, at("left") != 0) | bit(Button::Right, at("right") != 0) |
                       bit(Button::Run, at("run_button") != 0) | bit(Button::Jump, at("jump") != 0));
            close += std::hypot(world.hero().x - at("x"), world.hero().y - at("y")) <= 1 ? 1 : 0;
            ++ticks;
        }
    }
    std::cout << fmt::format("{}: {} of {} ticks within 1 px\n", folder.filename().string(), close, ticks);
    return static_cast<double>(close) / ticks;
}

} // namespace

TEST_CASE("Replaying the reference's buttons gives the reference's path", "[tables]") {
    const auto traces = test::dataPath("levels/physics-traces");
    CHECK(agreementWith(traces / "terrain") == 1);
    CHECK(agreementWith(traces / "enemies") == 1);
}

TEST_CASE("Jumps rise and carry as in the reference") {
    const auto [held, rise, length] =
        GENERATE(table<int, float, float>({{1, 26.1F, 98.2F}, {4, 53.9F, 141.8F}, {20, 66.5F, 174.5F}}));
    CHECK(measureJump(held).y == Approx(rise).margin(0.1));
    CHECK(measureJump(held).x == Approx(length).margin(0.2));
}

TEST_CASE("A movement profile sets the jump's height and length") {
    const Position jump = measureJump(20, {.jumpHeight = 2.5, .jumpDistance = 5});
    CHECK(jump.y / kTileSize == Approx(2.5).margin(0.05));
    CHECK(jump.x / kTileSize == Approx(5).margin(0.05));
}

TEST_CASE("A tall player does not fit where a short one does") {
    const std::vector<std::string> rows{"---XX---", "---XX---", "M------F", "XXXXXXXX"};
    for (const double height : {0.75, 1.0, 1.5}) {
        Stage stage(rows, {.playerHeight = height});
        stage.hold(kRunRight, 60);
        CHECK((stage.world.outcome() == Outcome::Won) == (height <= 1));
    }
}

TEST_CASE("Walking into an enemy or onto spikes kills, and so does a pit") {
    const auto [row, floor, outcome] =
        GENERATE(table<std::string, std::string, Outcome>({{"M----g---F", "XXXXXXXXXX", Outcome::Killed},
                                                           {"M----^---F", "XXXXXXXXXX", Outcome::Killed},
                                                           {"M--------F", "XX-------X", Outcome::Fell},
                                                           {"M----o---F", "XXXXXXXXXX", Outcome::Won}}));
    Stage stage({row, floor, floor});
    stage.hold(kRight, 90);
    CHECK(stage.world.outcome() == outcome);
}

TEST_CASE("What a stomp does depends on the enemy") {
    const auto dropOn = [](char enemy, auto check) {
        Stage stage({"XMX-F", "X-X--", "X-X--", "X-X--", fmt::format("X{}X--", enemy), "XXXXX"});
        while (stage.world.running() && stage.world.hero().vy > 0) {
            stage.hold({}, 1);
        }
        check(stage);
    };
    dropOn('g', [](const Stage& stage) { CHECK((stage.world.kills() == 1 && stage.things().empty())); });
    dropOn('k', [](const Stage& stage) { CHECK(stage.has("shell")); });
    dropOn('G', [](const Stage& stage) { CHECK(stage.has("walker")); });
    dropOn('y', [](const Stage& stage) { CHECK(stage.world.outcome() == Outcome::Killed); });
}

TEST_CASE("A shell guard keeps to its ledge, and a shell enemy walks off") {
    for (const char enemy : {'r', 'k'}) {
        Stage stage({fmt::format("M------{}----F", enemy), "X-----XXX---X"});
        stage.hold({}, 120);
        CHECK(stage.things().empty() == (enemy == 'k'));
    }
}

TEST_CASE("Platforms let the player up and then hold") {
    Stage stage({"---", "%%-", "---", "M-F", "XXX"});
    stage.hold(kJump, 30);
    CHECK(stage.world.hero().cell() == Cell{0, 0});
}

TEST_CASE("A power-up makes the player big, who then breaks bricks and survives a hit") {
    Stage stage({"X----------------------", "X@--S------------------", "X----------------------",
                 "X----------------------", "XM---X----------------F", "XXXXXXXXXXXXXXXXXXXXXXX"});
    stage.hold(kJump, 12);
    CHECK(stage.world.terrain().at({1, 1}) == Tile::UsedBox);
    stage.hold({}, 120);
    REQUIRE(stage.world.hero().power == 1);
    stage.hold(kRight, 40);
    stage.hold(kJump, 10);
    CHECK(stage.world.terrain().at({4, 1}) == Tile::Air);
    CHECK(stage.course.tileAt({4, 1}) == Tile::Brick);
}

TEST_CASE("Cannons fire at the player, and flowers stay down while the player is beside them") {
    Stage cannon({"M------*--F", "XXXXXXXXXXX"});
    cannon.hold({}, World::kCannonPeriod);
    REQUIRE(cannon.has("bullet"));
    cannon.hold({}, 40);
    CHECK(cannon.world.outcome() == Outcome::Killed);

    Stage flower({"--------", "-TT-----", "-TT-----", "MTT----F", "XXXXXXXX"});
    flower.hold(kRight, 400);
    CHECK(flower.things()[0].y > 2 * kTileSize);
}

TEST_CASE("Ladders go up and down") {
    Stage stage({"---F", "XHXX", "-H--", "-H--", "-H--", "-H--", "-H--", "MH--", "XXXX"});
    stage.hold(kRight, 6);
    stage.hold(play::kUp, 60);
    CHECK((stage.world.hero().cell() == Cell{1, 0} && stage.world.hero().onGround));
    stage.hold(play::kDown, 60);
    CHECK(stage.world.hero().cell() == Cell{1, 7});
}

TEST_CASE("A copy of the world goes its own way") {
    Stage stage({"M-oo----F", "XXXXXXXXX"});
    const World before = stage.world;
    stage.hold(kRunRight, 12);
    CHECK(stage.world.coins() == 2);
    CHECK((before.coins() == 0 && before.terrain().at({2, 0}) == Tile::Coin));
}
