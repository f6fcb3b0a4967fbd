#include "core/levels/generate/taste_file.h"
#include "core/levels/generate/trial/baselines.h"
#include "core/levels/generate/trial/trial.h"
#include "tests/core/generate/fixtures.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;
using namespace triptych::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("New levels are whole, beatable, different and no copies") {
    const std::vector examples{meadow()};
    const int columns = GENERATE(40, 150, 600);
    const auto found = proposals(examples, NewLevel{columns});
    REQUIRE(found.size() == 3);
    const std::vector originals{flatten(examples[0]).tiles};
    for (const Suggestion& each : found) {
        const TileGrid tiles = flatten(each.map).tiles;
        CHECK(tiles.area() == Area{0, 0, columns, 16});
        CHECK(isBeatable(each.map));
        CHECK(std::ranges::count(tiles.values(), Tile::Start) == 1);
        CHECK(findMarker(tiles, Tile::Exit).value().x > columns - 6);
        CHECK(generate::CopyFinder(originals).copiedShare(tiles) <= 0.1);
        CHECK_FALSE(generate::BreakFinder(examples).breaksIn(each.map).any());
        CHECK(std::ranges::count(found, each.map, &Suggestion::map) == 1);
    }
}

TEST_CASE("A seed gives the same levels again, and another gives others") {
    const auto tilesFor = [](std::uint64_t seed) {
        return flatten(proposals({meadow()}, NewLevel{}, {.seed = seed})[0].map).tiles;
    };
    CHECK(tilesFor(1) == tilesFor(1));
    CHECK(tilesFor(1) != tilesFor(2));
}

TEST_CASE("A pipe that is broken in an example is not handed on") {
    Map map = meadow();
    for (const Cell cell : {Cell{52, 13}, {52, 12}, {68, 13}}) {
        map.layers[0].cells.set(cell, 't');
    }
    const std::vector examples{map};
    REQUIRE(generate::BreakFinder(examples).breaksIn(map).pipes == 3);
    for (const Suggestion& each : proposals(examples, NewLevel{300})) {
        CHECK(generate::BreakFinder(examples).breaksIn(each.map).pipes == 0);
    }
}

TEST_CASE("A fill changes only its area, and leaves no half of a pipe at its border") {
    const std::vector examples{meadow()};
    const Area area = GENERATE(Area{21, 0, 23, 16}, Area{50, 0, 30, 16}, Area{48, 5, 24, 9}, Area{0, 0, 30, 16});
    for (const Suggestion& each : proposals(examples, Refill{area})) {
        TileGrid before = flatten(examples[0]).tiles;
        TileGrid after = flatten(each.map).tiles;
        CHECK(before != after);
        CHECK(isBeatable(each.map));
        CHECK(std::ranges::count(after.values(), Tile::Start) == 1);
        CHECK_FALSE(generate::BreakFinder(examples).breaksIn(each.map).any());
        before.fill(area, Tile::Air);
        after.fill(area, Tile::Air);
        CHECK(before == after);
    }
}

TEST_CASE("A fill bridges a hole that nobody could cross") {
    Map map = meadow();
    const Area hole{50, 0, 30, 16};
    hole.forEach([&](Cell cell) { map.layers[0].cells.set(cell, 0); });
    REQUIRE_FALSE(isBeatable(map));
    CHECK(isBeatable(proposals({map}, Refill{hole})[0].map));
}

TEST_CASE("A continuation keeps what came before, and takes the exit to its end") {
    const Map map = meadow();
    const auto [task, kept, width] = GENERATE(
        table<Continuation, int, int>({{{}, 99, 147}, {{Cell{60, 0}}, 60, 104}, {{Cell{60, 0}, 100}, 60, 160}}));
    for (const Suggestion& each : proposals({map}, task)) {
        const TileGrid tiles = flatten(each.map).tiles;
        CHECK(each.map.width == width);
        CHECK(tilesIn(each.map, {0, 0, kept, 16}) == tilesIn(map, {0, 0, kept, 16}));
        CHECK(findMarker(tiles, Tile::Exit).value().x > width - 6);
        CHECK(isBeatable(each.map));
    }
}

TEST_CASE("Locked columns stay") {
    Map map = meadow();
    for (int column = 28; column < 40; ++column) {
        map.lockedColumns.insert(column);
    }
    const Task task = GENERATE(Task{NewLevel{}}, Task{Refill{{10, 0, 60, 16}}}, Task{Continuation{Cell{12, 0}}});
    for (const Suggestion& each : proposals({map}, task)) {
        CHECK(tilesIn(each.map, {28, 0, 12, 16}) == tilesIn(map, {28, 0, 12, 16}));
        CHECK(tilesIn(each.map, {40, 0, 30, 16}) != tilesIn(map, {40, 0, 30, 16}));
    }
    CHECK_THROWS_WITH(proposals({map}, Refill{{30, 0, 5, 16}}), ContainsSubstring("locked"));
}

TEST_CASE("A goal steers the generator") {
    const auto bestFor = [](const Goal& goal) { return proposals({meadow()}, NewLevel{200}, {.goal = goal})[0].map; };
    const auto enemiesIn = [](const Map& map, int first, int count) {
        return amountIn(map, Ingredient::Enemies, {first, 0, count, 16});
    };
    CHECK(enemiesIn(bestFor(ShiftScore{Aspect::Difficulty, 2}), 0, 200) >
          2 * enemiesIn(bestFor(ShiftScore{Aspect::Difficulty, -2}), 0, 200));
    const Map rising = bestFor(FollowCurve{{1.0F, 8.0F}});
    CHECK(enemiesIn(rising, 100, 100) > 2 * enemiesIn(rising, 0, 100));
}

TEST_CASE("What is accepted comes more often, and what is rejected or undone less") {
    const std::vector examples{meadow()};
    const Generator generator(examples, NewLevel{120});
    const auto pipesWith = [&](const Taste& taste) {
        float pipes = 0;
        for (const Suggestion& each : generator.propose({.count = 6, .taste = taste}, EnemyCounter())) {
            pipes += amountIn(each.map, Ingredient::Pipes, each.map.area());
        }
        return pipes;
    };
    Mix manyPipes;
    manyPipes[Ingredient::Pipes] = 0.8F;
    const auto taught = [&](std::initializer_list<Reaction> reactions) {
        Taste taste;
        for (int round = 0; round < 5; ++round) {
            std::ranges::for_each(reactions, [&](Reaction reaction) { taste.learn(manyPipes, reaction); });
        }
        return taste;
    };
    const float usual = pipesWith({});
    CHECK(pipesWith(taught({Reaction::Accepted})) > usual);
    CHECK(pipesWith(taught({Reaction::Rejected})) < usual);
    CHECK(taught({Reaction::Accepted}).summary() == "more pipes");
    CHECK(taught({Reaction::Accepted, Reaction::Undone}).summary() == "fewer pipes");
}

TEST_CASE("A taste is stored, and a damaged one is refused with its cause") {
    const TempFolder folder;
    Taste taste{.reactions = 3};
    taste.weights[Ingredient::Gaps] = -0.5F;
    CHECK(readTaste(folder / "taste.json") == Taste{});
    writeTaste(taste, folder / "taste.json");
    CHECK(readTaste(folder / "taste.json") == taste);
    const auto read = [&](const std::string& weights) {
        return readTaste(folder.write("bad.json", R"({"format": "triptych-level-taste", "version": 1, "weights": )" +
                                                      weights + "}"));
    };
    CHECK_THROWS_WITH(read(R"({"dragons": 1})"), ContainsSubstring("bad.json") && ContainsSubstring("dragons"));
    CHECK_THROWS_WITH(read(R"({"gaps": "many"})"), ContainsSubstring("must be a number"));
    CHECK_THROWS_WITH(read("[]"), ContainsSubstring("must be an object"));
}

TEST_CASE("Examples that are too small are refused") {
    const Map tiny = mapFromLevel(levelFromRows({"-----", "--o--", "M-g-F", "XXXXX"}));
    CHECK_THROWS_WITH(proposals({tiny}, NewLevel{}), ContainsSubstring("too small"));
    CHECK_THROWS_WITH(proposals({mapFromLevel(flatLevel(200))}, NewLevel{}), ContainsSubstring("too small"));
    CHECK_THROWS_WITH(proposals({mapFromLevel({.tiles = TileGrid(40, 16)})}, NewLevel{}),
                      ContainsSubstring("too small"));
    CHECK_THROWS_WITH(proposals({meadow()}, NewLevel{5}), ContainsSubstring("at least"));
    CHECK_THROWS_WITH(proposals({meadow()}, NewLevel{10'001}), ContainsSubstring("limit"));
}

TEST_CASE("The measures tell copies and strangers") {
    const std::vector originals{flatten(meadow()).tiles};
    const TileGrid shifted = originals[0].cropped({10, -4, 60, 20});
    CHECK(generate::CopyFinder(originals).copiedShare(shifted) == 1);
    const std::vector flat{flatLevel().tiles};
    CHECK(generate::CopyFinder(originals).copiedShare(flat[0]) == 0);
    const generate::Patterns own(originals);
    CHECK(own.divergenceFrom(own) == 0);
    CHECK(generate::Patterns(std::vector{originals[0].cropped({0, 0, 60, 16})}).divergenceFrom(own) <
          generate::Patterns(flat).divergenceFrom(own));
}

TEST_CASE("The trial reports every method") {
    const std::vector<generate::Source> sources{{"meadow", {meadow()}}};
    std::set<std::string> methods;
    compareGenerators(sources, {.sets = 1, .levels = 1}, EnemyCounter(),
                      [&](const Finding& finding) { methods.insert(finding.subject); });
    CHECK(methods.contains("Generator, as drawn"));
    for (const generate::Baseline& baseline : generate::baselines()) {
        CHECK(methods.contains(std::string(baseline.name)));
    }
}
