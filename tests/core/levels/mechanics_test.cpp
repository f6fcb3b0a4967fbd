#include "core/common/random.h"
#include "core/play/abilities.h"
#include "core/play/player/route_follower.h"
#include "core/play/reach.h"
#include "tests/core/levels/rooms.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

using namespace triptych;
using namespace triptych::levels;
using Catch::Approx;
using test::piece;
using test::properties;
using test::roomWith;

namespace {

/// As far and as high as the classic hero, but without its momentum.
constexpr Movement kBrisk{.runSpeed = 12, .gravity = 40};

const std::string kStart = piece("start", 2, 19);
const std::string kFloor = piece("solid", 0, 20, 48, 4) + kStart;
/// The exit is on a cliff, seven tiles up.
const std::string kCliff = kFloor + piece("solid", 30, 13, 18, 7) + piece("exit", 44, 12);

std::string gapOf(double tiles) {
    return piece("solid", 0, 20, 14, 4) + piece("solid", 14 + tiles, 20, 34 - tiles, 4) + kStart +
           piece("exit", 46, 19);
}

Level with(Level level, const Movement& movement, Movement::Moves moves = 0) {
    level.movement = movement;
    level.movement.moves |= moves;
    return level;
}

/// The two differ in one mechanic, which decides them for the solver, reachability and the simulated player.
void checkPair(const Level& without, const Level& level) {
    CHECK(solve(without).beatable == Beatable::No);
    const Solution solution = solve(level);
    REQUIRE(solution.beatable == Beatable::Yes);
    CHECK(test::replaysToAWin(level, solution.inputs));
    const auto arena = *prepare(level);
    CHECK_FALSE(isExitOutOfReach(*arena));
    const Playtest played = followRoute(*arena, solution.inputs, {.skill = Skill::Expert, .runs = 10});
    CHECK(played.rateOf(Fate::Cleared) >= 0.5);
    for (const play::Run& run : played.runs) {
        CHECK(test::replaysToAWin(level, run.inputs) == (run.fate == Fate::Cleared));
    }
}

} // namespace

TEST_CASE("Each mechanic of a level decides a room, under either feel") {
    const Movement movement = GENERATE(Movement{}, kBrisk);
    CAPTURE(movement.runSpeed);
    const auto check = [&](const std::string& room, const std::string& mechanic) {
        checkPair(with(roomWith(room), movement), with(roomWith(room + mechanic), movement));
    };
    const auto isOutOfReach = [&](const std::string& room) {
        return isExitOutOfReach(**prepare(with(roomWith(room), movement)));
    };
    SECTION("a slope, as a polygon") {
        check(kCliff, piece("slope", 16, 20, 0, 0, R"(<polygon points="0,0 224,-112 224,0"/>)"));
    }
    SECTION("a slope, as a box") {
        check(kCliff, piece("slope", 23, 13, 7, 7));
    }
    SECTION("a moving platform") {
        check(gapOf(26), piece("moving-platform", 15, 20, 3, 0.5, properties({{"dx", "336"}, {"seconds", "5"}})));
        CHECK(isOutOfReach(gapOf(26) +
                           piece("moving-platform", 15, 20, 3, 0.5, properties({{"dx", "32"}, {"seconds", "1"}}))));
    }
    SECTION("a lift") {
        check(kCliff, piece("moving-platform", 26, 19, 3, 0.5, properties({{"dy", "-96"}, {"seconds", "3"}})));
    }
    SECTION("a lift that has to be waited for") {
        check(kFloor + piece("solid", 14, 7, 34, 13) + piece("exit", 44, 6),
              piece("moving-platform", 11, 18, 3, 1, properties({{"dy", "-176"}, {"seconds", "3"}})));
    }
    SECTION("a platform on a path") {
        check(gapOf(26), piece("moving-platform", 15, 20, 3, 0.5, properties({{"path", "9"}, {"speed", "64"}})) +
                             test::object(R"(id="9")", 16, 20, 0, 0, R"(<polyline points="0,0 160,-64 336,0"/>)"));
    }
    SECTION("falling platforms") {
        check(gapOf(26), piece("falling-platform", 20, 20, 3, 1) + piece("falling-platform", 29, 20, 4, 1));
    }
    SECTION("a spring") {
        check(kCliff, piece("spring", 27, 19, 1, 1, properties({{"height", "9"}})));
        CHECK(isOutOfReach(kCliff + piece("spring", 27, 19, 1, 1, properties({{"height", "5"}}))));
    }
    SECTION("water") {
        check(kCliff, piece("water", 22, 13, 8, 7));
    }
    SECTION("a key") {
        const std::string locked = kFloor + piece("exit", 44, 19) + piece("solid", 30, 0, 1, 18) +
                                   piece("door", 30, 18, 1, 2) + piece("key", 40, 19);
        check(locked, piece("key", 10, 16));
        CHECK(isOutOfReach(locked));
    }
    SECTION("collecting all") {
        const auto collecting = [&](const std::string& coins) {
            Level level = with(roomWith(kFloor + piece("exit", 20, 19) + piece("coin", 40, 17) + coins), movement);
            level.win = Win::CollectAll;
            return level;
        };
        checkPair(collecting(piece("coin", 10, 8)), collecting(piece("coin", 10, 17)));
        CHECK(solve(collecting("")).path.back().x < 22 * kTileSize);
        CHECK(std::ranges::max(solve(collecting("")).path, {}, &Position::x).x > 39 * kTileSize);
    }
}

TEST_CASE("Each move decides a room, under either feel") {
    const Movement movement = GENERATE(Movement{}, kBrisk);
    CAPTURE(movement.runSpeed);
    const auto check = [&](const std::string& room, Movement::Moves move) {
        checkPair(with(roomWith(room), movement), with(roomWith(room), movement, move));
    };
    const auto verdict = [&](const std::string& room, Movement::Moves move) {
        return solve(with(roomWith(room), movement, move)).beatable;
    };
    const std::string tower =
        kFloor + piece("solid", 30, 6, 18, 14) + piece("solid", 25, 4, 1, 13) + piece("exit", 44, 5);
    SECTION("a double jump") {
        check(kCliff, Movement::DoubleJump);
        CHECK(verdict(tower, Movement::DoubleJump | Movement::Dash) == Beatable::No);
    }
    SECTION("a wall jump") {
        check(tower, Movement::WallJump);
        CHECK(verdict(gapOf(26), Movement::WallJump) == Beatable::No);
    }
    SECTION("a dash") {
        check(gapOf(15), Movement::Dash);
        CHECK(verdict(gapOf(19), Movement::Dash) == Beatable::No);
    }
    SECTION("dropping through a platform") {
        check(piece("one-way", 0, 12, 48, 1) + piece("start", 2, 11) + piece("solid", 0, 20, 48, 4) +
                  piece("exit", 20, 19),
              Movement::DropThrough);
    }
    SECTION("a jump that can be cut short") {
        const Level low = roomWith(gapOf(2) + piece("hazard", 0, 15, 48, 1));
        Movement slow = movement;
        slow.jumpDistance = 4;
        slow.runSpeed /= 4;
        checkPair(with(low, slow, Movement::FixedJump), with(low, slow));
    }
    SECTION("coyote time") {
        Movement forgiving = movement;
        forgiving.coyoteTime = 0.25;
        checkPair(with(roomWith(gapOf(12.25)), movement), with(roomWith(gapOf(12.25)), forgiving));
    }
}

TEST_CASE("Sliding down a wall gives time that falling does not") {
    const std::string shaft =
        piece("solid", 0, 4, 4, 20) + piece("start", 2, 3) + piece("solid", 5, 0, 1, 24) + piece("exit", 44, 19);
    const auto ticksToFall = [&](Movement::Moves moves) {
        const auto arena = *prepare(with(roomWith(shaft), kBrisk, moves));
        const auto world = arena->begin();
        world->hold(play::kRight, 1000);
        return world->tick();
    };
    CHECK(ticksToFall(Movement::WallSlide) > 3 * ticksToFall(0));
}

TEST_CASE("An exit is reached to the left, above and below, and only by touching it") {
    const auto verdict = [](const std::string& room) { return solve(roomWith(room)).beatable; };
    CHECK(verdict(piece("solid", 0, 20, 48, 4) + piece("start", 40, 19) + piece("exit", 1, 19)) == Beatable::Yes);
    CHECK(verdict(kFloor + piece("exit", 20, 0, 3, 1)) == Beatable::No);
    CHECK(verdict(kFloor + piece("exit", 20, 0, 3, 1) + piece("ladder", 21, 1, 1, 19)) == Beatable::Yes);
    CHECK(verdict(piece("solid", 0, 20, 20, 4) + kStart + piece("exit", 20, 23, 3, 1)) == Beatable::Yes);
    CHECK(verdict(piece("solid", 0, 20, 48, 1) + kStart + piece("exit", 20, 23, 3, 1)) == Beatable::No);
}

TEST_CASE("In Mario AI Framework text, the exit's column wins at any height") {
    const test::TempFolder folder;
    writeFileAtomically(folder / "a.txt", "--------\n--------\n-M---XXX\nXXXXXXFX\nXXXXXXXX\n");
    CHECK(solve(test::levelIn(folder / "a.txt")).beatable == Beatable::Yes);
    saveMap(openMap(folder / "a.txt").map, folder / "a.tmx");
    CHECK(solve(test::levelIn(folder / "a.tmx")).beatable == Beatable::Yes);
}

TEST_CASE("A falling platform does not wait, a moving one carries, and a moving hazard hurts") {
    const auto afterWaiting = [](const std::string& room) {
        const auto arena = *prepare(roomWith(room + piece("exit", 46, 19)));
        const auto world = arena->begin();
        world->hold({}, 2 * play::kBeatsPerSecond);
        return std::pair(world->outcome(), world->hero().position());
    };
    CHECK(afterWaiting(piece("start", 2, 19) + piece("falling-platform", 2, 20)).first == Outcome::Fell);
    const auto [outcome, place] = afterWaiting(
        kStart + piece("moving-platform", 1, 20, 3, 1, properties({{"dx", "160"}, {"dy", "-64"}, {"seconds", "2"}})));
    CHECK(outcome == Outcome::Running);
    CHECK(place.x == Approx(40 + 160).margin(6));
    CHECK(place.y == Approx(319 - 64).margin(1));
    CHECK(afterWaiting(kFloor + piece("hazard", 8, 19, 1, 1, properties({{"dx", "-128"}, {"seconds", "2"}}))).first ==
          Outcome::Killed);
    CHECK(afterWaiting(kFloor + piece("hazard", 8, 19)).first == Outcome::Running);
}

TEST_CASE("A hero walks up and down a slope without leaving the ground") {
    const auto arena = *prepare(with(roomWith(kFloor + piece("exit", 46, 19) +
                                              piece("solid", 10, 20, 0, 0, R"(<polygon points="0,0 96,-96 288,0"/>)")),
                                     kBrisk));
    const auto world = arena->begin();
    float highest = world->hero().y;
    for (world->step(0), world->step(0); world->running() && world->tick() < 300;
         highest = std::min(highest, world->hero().y)) {
        world->step(play::kRight);
        REQUIRE(world->hero().onGround);
    }
    CHECK(world->outcome() == Outcome::Won);
    CHECK(highest == Approx((14 * 16) - 1).margin(2));
}

TEST_CASE("A door that names its key opens for that one alone") {
    const auto verdict = [](const char* colour) {
        return solve(roomWith(kFloor + piece("exit", 44, 19) + piece("solid", 30, 0, 1, 18) +
                              piece("door", 30, 18, 1, 2, properties({{"needs", "red"}})) +
                              piece("key", 40, 19, 1, 1, properties({{"colour", "red"}})) +
                              piece("key", 10, 19, 1, 1, properties({{"colour", colour}}))))
            .beatable;
    };
    CHECK(verdict("red") == Beatable::Yes);
    CHECK(verdict("blue") == Beatable::No);
}

TEST_CASE("A door stays shut when its key is missing, and a plain one waits for any") {
    const auto verdict = [](const std::string& door, const std::string& key) {
        return solve(roomWith(kFloor + piece("exit", 44, 19) + piece("solid", 30, 0, 1, 18) + door + key)).beatable;
    };
    const std::string redKey = piece("key", 10, 19, 1, 1, properties({{"color", "red"}}));
    CHECK(verdict(piece("door", 30, 18, 1, 2, properties({{"color", "blue"}})), redKey) == Beatable::No);
    CHECK(verdict(piece("door", 30, 18, 1, 2), redKey) == Beatable::Yes);
    CHECK(verdict(test::object(R"(type="door" name="red_door")", 30, 18, 1, 2),
                  test::object(R"(type="key" name="blue_key")", 10, 19)) == Beatable::No);
}

TEST_CASE("There is no way up a cliff, through a thin hazard or over a map's top") {
    const auto verdict = [](const std::string& room, Movement::Moves moves) {
        return solve(with(roomWith(room), kBrisk, moves)).beatable;
    };
    CHECK(verdict(kCliff + piece("solid", 29.5, 20, 0, 0, R"(<polygon points="0,0 8,-112 8,0"/>)"), 0) == Beatable::No);
    const std::string hall = kFloor + piece("exit", 20, 19);
    CHECK(verdict(hall + piece("hazard", 12, 0, 0.125, 20), Movement::Dash) != Beatable::Yes);
    CHECK(verdict(hall + piece("solid", 12, 0, 1, 20), Movement::WallJump) != Beatable::Yes);
    CHECK(verdict(hall + piece("solid", 12, 2, 1, 18), Movement::WallJump) == Beatable::Yes);
}

TEST_CASE("Of two exits, either wins") {
    CHECK(solve(roomWith(kCliff + piece("exit", 20, 19))).beatable == Beatable::Yes);
}

TEST_CASE("A hero given by speed and gravity moves as those say") {
    const Movement movement =
        GENERATE(kBrisk, Movement{.jumpHeight = 3.4, .runSpeed = 6.25, .gravity = 18.75, .fallSpeed = 4.69},
                 Movement{.jumpHeight = 0.85, .jumpDistance = 1.9, .runSpeed = 2.43});
    const play::Abilities can = play::measureAbilities(**prepare(with(test::flatLevel(), movement)));
    CHECK(can.topSpeed == Approx(movement.runSpeed).epsilon(0.01));
    CHECK(can.jumpHeight == Approx(movement.jumpHeight).margin(0.02));
    CHECK(can.jumpLength == Approx(movement.completed().jumpDistance).epsilon(0.06));
    CHECK(Movement{.runSpeed = 1, .gravity = 0.01}.problem().value_or("").contains("would last"));
}

TEST_CASE("Whatever the mechanics and the moves, no room that the search wins is proved out of reach") {
    constexpr std::array kTypes{"solid",  "one-way", "slope",           "slope-down",       "spring", "water",
                                "ladder", "hazard",  "moving-platform", "falling-platform", "key",    "door"};
    Random random(3);
    int won = 0;
    int proved = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::string room = random.chance(0.5) ? gapOf(random.between(8, 28))
                                              : kFloor + piece("solid", 30, 11, 18, 9) + piece("exit", 44, 10);
        for (int count = 0; count < 4; ++count) {
            room += piece(kTypes[random.below(kTypes.size())], random.between(12, 36), random.between(12, 19),
                          random.between(1, 3), random.between(1, 2));
        }
        const Level level = with(roomWith(room), random.chance(0.5) ? kBrisk : Movement{.coyoteTime = 0.1},
                                 random.chance(0.5) ? 0 : Movement::FixedJump << random.below(6));
        const Solution solution = solve(level, Thoroughness::Quick);
        const bool isOutOfReach = isExitOutOfReach(**prepare(level));
        CAPTURE(room, level.movement.moves);
        CHECK_FALSE((isOutOfReach && solution.beatable == Beatable::Yes));
        won += solution.beatable == Beatable::Yes ? 1 : 0;
        proved += isOutOfReach ? 1 : 0;
    }
    CHECK(won > 60);
    CHECK(proved > 30);
}
