#include "core/io/resources.h"
#include "core/levels/evaluation/arena_checks.h"
#include "models/player/player_model.h"
#include "models/rating/rating_model.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

const RatingModel& shipped() {
    static const RatingModel kModel(RatingModel::shippedWeights(), Device::Cpu);
    return kModel;
}

Rating judged(const Level& level) {
    static const PlayerModel kPlayer(PlayerModel::shippedWeights(), Device::Cpu);
    return judge(level, solve(level), shipped(), kPlayer);
}

float quick(const Level& level, Aspect aspect = Aspect::Difficulty) {
    return rate(level, shipped()).overall[aspect].value;
}

/// Gaps from column 40 on, with six columns between them.
Level withGaps(int count, int width, int columns = 200) {
    Level level = test::flatLevel(columns);
    for (int gap = 0; gap < count; ++gap) {
        level.tiles.fill({40 + (gap * (width + 6)), 14, width, 2}, Tile::Air);
    }
    return level;
}

Level meadow(int times = 1) {
    const TileGrid once = test::levelIn(resourcePath("examples/levels/meadow.txt")).tiles;
    Level level{.tiles = TileGrid(times * once.width(), once.height())};
    level.tiles.area().forEach([&](Cell cell) {
        const Tile tile = once[{cell.x % once.width(), cell.y}];
        const bool isInside = tile == Tile::Start ? cell.x >= once.width() : cell.x < (times - 1) * once.width();
        level.tiles[cell] = isMarker(tile) && isInside ? Tile::Air : tile;
    });
    return level;
}

} // namespace

TEST_CASE("More gaps, wider gaps and more of the same make a long level harder") {
    CHECK(quick(withGaps(0, 0)) < 1.2F);
    CHECK(quick(withGaps(10, 4)) > quick(withGaps(5, 4)) + 0.5F);
    CHECK(quick(withGaps(10, 5)) > quick(withGaps(10, 4)) + 0.2F);
    CHECK(quick(meadow(3)) > quick(meadow()) + 0.5F);
}

TEST_CASE("A level is no easier than its hardest stretch") {
    Level level = test::flatLevel(240);
    level.tiles.fill({20, 13, 8, 1}, Tile::Spiky);
    const float alone = quick(level);
    level.tiles[{220, 10}] = Tile::Coin;
    CHECK(alone > 4);
    CHECK(quick(level) > alone - 0.3F);
}

TEST_CASE("Gaps are measured by the hero's own jump, in either direction") {
    Level level = withGaps(8, 3);
    const float classic = quick(level);
    std::swap(level.tiles[{1, 13}], level.tiles[{198, 13}]);
    CHECK(quick(level) == Approx(classic).margin(0.05));
    level.movement = {.jumpHeight = 2, .jumpDistance = 4, .runSpeed = 5};
    CHECK(quick(level) > classic + 1.5F);
}

TEST_CASE("The curve peaks at the obstacles, and is low on bare ground") {
    for (const Rating& rating : {rate(withGaps(4, 5), shipped()), judged(withGaps(4, 5))}) {
        const std::vector<float> curve = rating.curve(Aspect::Difficulty, 200);
        const auto peak = std::ranges::max_element(curve);
        CHECK(*peak > 5);
        CHECK(peak - curve.begin() == Approx(59).margin(20));
        CHECK(std::max(curve[20], curve[100]) < 1.5F);
    }
}

TEST_CASE("Empty canvas behind the exit, or before the start, changes nothing") {
    const Level level = meadow();
    const Scores played = judged(level).scores();
    for (const Area area : {Area{0, 0, 110, 16}, Area{0, 0, 200, 16}, Area{-30, 0, 134, 16}}) {
        const Level wider{.tiles = level.tiles.cropped(area)};
        for (const Aspect aspect : kAspects) {
            CHECK(quick(wider, aspect) == Approx(quick(level, aspect)).margin(1e-4));
            CHECK((area.x < 0 || judged(wider).scores()[aspect] == Approx(played[aspect]).margin(0.02)));
        }
    }
}

TEST_CASE("Repetition and junk out of reach cost a long level fun") {
    Level same = test::flatLevel(208);
    for (int column = 8; column < 200; column += 8) {
        same.tiles.fill({column, 12, 2, 2}, Tile::Pipe);
    }
    CHECK(quick(same, Aspect::Fun) < quick(meadow(2), Aspect::Fun) - 1);
    CHECK_THAT(judged(same).reasons[Aspect::Fun], ContainsSubstring("repetition"));
    Level littered = same;
    for (int column = 9; column < 200; column += 3) {
        littered.tiles[{column, 1 + (column % 2)}] = Tile::Coin;
    }
    CHECK(quick(littered, Aspect::Fun) < quick(same, Aspect::Fun));
}

TEST_CASE("Playing corrects the quick difficulty, and says where the runs end") {
    const Rating rating = judged(withGaps(2, 8));
    CHECK(rating.overall[Aspect::Difficulty].value > quick(withGaps(2, 8)) + 0.3F);
    CHECK_THAT(rating.reasons[Aspect::Difficulty],
               ContainsSubstring("jump") && ContainsSubstring(" at columns 4") && ContainsSubstring("runs in 10"));

    const Rating blocked = judged(test::levelWith({30, 2, 2, 12}, Tile::Block));
    CHECK(blocked.reasons[Aspect::Difficulty] == "No player gets past column 29.");
    CHECK(judged(test::flatLevel()).reasons[Aspect::Difficulty] == "Little on the way can cost a life.");
    CHECK_THAT(judged(test::levelWith({20, 13, 4, 1}, Tile::Walker)).reasons[Aspect::Fun],
               ContainsSubstring("Enemies"));
}

TEST_CASE("The whole-level model learns what kills and what wins votes, and reloads exactly") {
    std::vector<PlayedLevel> levels;
    std::vector<Observed> observed;
    for (int index = 0; index < 30; ++index) {
        const int gaps = index % 10;
        levels.push_back({.group = std::to_string(index % 3),
                          .level = withGaps(gaps, 4),
                          .died = {gaps, 4},
                          .won = {10 - gaps, gaps}});
        levels.back().level.tiles[{190, 10}] = levels.back().level.tiles[{10, 10}] = Tile::Coin;
        observed.push_back(Observed::of(levels.back(), {.beatable = Beatable::Yes}, {}, shipped()));
    }
    const WholeLevelModel model = fitWholeLevelModel(observed);
    CHECK(model.oddsOfFailing(observed[8].dangers) == Approx(2).margin(0.4));
    std::map<std::string, Finding> findings;
    scoreGauges(levels, observed, shipped(), [&](const Finding& finding) { findings[finding.subject] = finding; });
    CHECK(findings.at("quick, new generator").figures.at(0).second > 0.65);
    CHECK(findings.at("quick, new generator").figures.at(1).second > 0.75);

    const test::TempFolder folder;
    RatingModel own(RatingModel::shippedWeights(), Device::Cpu);
    own.setWholeLevel(model);
    own.save(folder / "own.safetensors");
    const Scores reloaded = rate(meadow(2), RatingModel(folder / "own.safetensors", Device::Cpu)).scores();
    CHECK(reloaded == rate(meadow(2), own).scores());
    CHECK(reloaded != rate(meadow(2), shipped()).scores());
}

TEST_CASE("A team's own ratings of long levels overrule the whole-level model") {
    std::vector<RatedLevel> levels;
    for (int gaps = 6; gaps < 14; ++gaps) {
        levels.push_back({.level = withGaps(gaps, 5), .ratings = {{1.5F, 8.0F, 5.0F}}});
    }
    RatingModel own(RatingModel::shippedWeights(), Device::Cpu);
    own.train(levels, {.epochs = 2});
    const Scores scores = rate(withGaps(11, 6), own).scores();
    CHECK(scores[Aspect::Difficulty] < 2.5F);
    CHECK(scores[Aspect::Fun] > 7);
}

TEST_CASE("A table of plays is read with its counts, or refused with the line and the cause") {
    const test::TempFolder folder;
    saveMap(mapFromLevel(test::flatLevel()), folder / "a.txt");
    std::string table = "File;Completed;Deaths;Won;Lost\r\n";
    for (int row = 0; row < 10; ++row) {
        table += "a.txt;1;2;3;\r\n";
    }
    const PlayedLevel first = readPlayedLevels(folder.write("plays.csv", table).parent_path()).front();
    CHECK(std::array{first.died.no, first.died.yes, first.won.yes, first.won.no} == std::array{1, 2, 3, 0});
    CHECK_THROWS_WITH(readPlayedLevels(folder.write("bad.csv", table + "a.txt;1;-2;3;4")),
                      ContainsSubstring("12") && ContainsSubstring("Deaths is -2"));
    CHECK_THROWS_WITH(readPlayedLevels(folder.write("lost.csv", table + "b.txt;1;2;3;4")), ContainsSubstring("b.txt"));
}

TEST_CASE("The area under the curve counts ties as half") {
    const std::array<HeadCount, 3> counts{{{0, 2}, {1, 1}, {1, 0}}};
    CHECK(areaUnderCurve(std::array{1.0, 2.0, 3.0}, counts) == Approx(5.5 / 6));
}
