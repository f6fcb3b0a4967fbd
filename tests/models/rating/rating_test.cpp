#include "core/io/resources.h"
#include "core/levels/evaluation/rater_checks.h"
#include "core/levels/evaluation/rating_tables.h"
#include "core/levels/player/practice.h"
#include "core/levels/rating/assessment.h"
#include "core/levels/rating/explanation.h"
#include "core/levels/rating/rating.h"
#include "core/levels/rating/remembering_rater.h"
#include "models/rating/rating_model.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

const RatingModel& shipped() {
    static const RatingModel kModel(RatingModel::shippedWeights(), Device::Cpu);
    return kModel;
}

Level meadow() {
    return test::levelIn(resourcePath("examples/levels/meadow.txt"));
}

Estimate difficultyOf(const Level& level) {
    return rate(level, shipped()).overall[Aspect::Difficulty];
}

/// Levels rated by a team who find coins hard.
std::vector<RatedLevel> coinRatings() {
    std::vector<RatedLevel> levels;
    for (int index = 0; index < 40; ++index) {
        const int coins = index % 8;
        RatedLevel rated{.level = test::levelWith({20, 12 - (index / 8), 2 * coins, 1}, Tile::Coin)};
        rated.ratings.values.fill(static_cast<float>(1 + coins));
        levels.push_back(rated);
    }
    return levels;
}

} // namespace

TEST_CASE("Enemies raise difficulty, wider gaps do not lower it, and padding moves nothing") {
    Behaviour behaviour;
    Random random(1);
    Level level = meadow();
    level.tiles = level.tiles.cropped({0, 0, 44, 16});
    for (int trial = 0; trial < 100; ++trial) {
        behaviour.addTrials(trial % 2 == 0 ? level : meadow(), shipped(), random);
    }
    CHECK(Behaviour::shareAbove(behaviour.enemyAdded, 0) >= 0.95);
    CHECK(meanOf(behaviour.enemyAdded) > Behaviour::kVisibleRise);
    CHECK(Behaviour::shareAbove(behaviour.gapWidened, 0) >= 0.95);
    CHECK(meanOf(behaviour.gapWidened) > 0);
    CHECK(behaviour.paddingShift <= 0.3F);
}

TEST_CASE("A level is rated alike with 14, 15 or 16 rows, and without markers") {
    const float plain = difficultyOf(meadow()).value;
    for (const Area area : {Area{0, 1, 104, 15}, Area{0, 1, 104, 14}, Area{0, 2, 104, 14}}) {
        Level level{.tiles = meadow().tiles.cropped(area)};
        level.tiles.area().forEach(
            [&](Cell cell) { level.tiles[cell] = isMarker(level.tiles[cell]) ? Tile::Air : level.tiles[cell]; });
        CHECK(difficultyOf(level).value == Catch::Approx(plain).margin(0.05));
    }
}

TEST_CASE("The curve of a long level rises where the enemies are, and remembering changes no score") {
    Level level = test::flatLevel(240);
    level.tiles[{10, 10}] = Tile::Coin;
    const RememberingRater remembering(shipped());
    for (int column = 170; column < 200; column += 4) {
        level.tiles[{column, 13}] = Tile::Spiky;
        CHECK(rate(level, remembering).overall[Aspect::Difficulty].value == Catch::Approx(difficultyOf(level).value));
    }
    const std::vector<float> curve = rate(level, shipped()).curve(Aspect::Difficulty, 240);
    CHECK(curve[185] > curve[60] + 2);
}

TEST_CASE("A tall level is rated along its route") {
    Level tower{.tiles = TileGrid(16, 60)};
    for (int row = 59; row > 4; row -= 3) {
        tower.tiles.fill({0, row, 16, 1}, row == 59 ? Tile::Ground : Tile::Platform);
    }
    tower.tiles[{2, 58}] = Tile::Start;
    tower.tiles[{12, 4}] = Tile::Exit;
    const Rating rating = rate(tower, shipped());
    CHECK(rating.sections.front().area.contains({2, 58}));
    CHECK(rating.sections.back().area.contains({12, 4}));
    CHECK(test::mentions(rating.warnings, "taller"));
}

TEST_CASE("Beyond what people rated, there is a warning and a wider interval") {
    const Rating usual = rate(test::levelWith({25, 14, 3, 2}, Tile::Air), shipped());
    const Rating wide = rate(test::levelWith({25, 14, 7, 2}, Tile::Air), shipped());
    const auto reach = [](const Rating& rating) {
        return rating.overall[Aspect::Fun].high - rating.overall[Aspect::Fun].value;
    };
    CHECK(usual.warnings.empty());
    CHECK(test::mentions(wide.warnings, "7 tiles wide"));
    CHECK(reach(wide) > 1.1F * reach(usual));
    CHECK(test::mentions(rate(test::levelWith({20, 13, 20, 1}, Tile::Walker), shipped()).warnings, "20 enemies"));
}

TEST_CASE("An enemy's contribution is the difficulty that it adds, and filters have favourite patches") {
    const Level level = test::levelWith({30, 13, 1, 1}, Tile::Spiky);
    const Grid<Scores> shares = contributions(level, shipped());
    CHECK(shares[{30, 13}][Aspect::Difficulty] > 0.2F);
    CHECK(shares[{30, 5}] == Scores{});
    const auto patches = excitingPatches(std::vector{meadow()}, shipped(), 2);
    REQUIRE(patches.size() == 16);
    CHECK(std::ranges::any_of(
        patches, [](const auto& best) { return best.size() == 2 && best[0].response >= best[1].response; }));
}

TEST_CASE("Training on a team's ratings lowers held-out error, and the weights reload exactly") {
    const std::vector<RatedLevel> levels = coinRatings();
    const Split split = Split::random(levels.size(), 0);
    RatingModel model(RatingModel::shippedWeights(), Device::Cpu);
    Assessment before;
    before.add(select(levels, split.test), model);
    model.train(select(levels, split.train), {.epochs = 5});
    Assessment after;
    after.add(select(levels, split.test), model);
    CHECK(after.accuracy(Aspect::Difficulty).meanError < 0.6 * before.accuracy(Aspect::Difficulty).meanError);

    const test::TempFolder folder;
    model.save(folder / "own.safetensors");
    CHECK(rate(meadow(), RatingModel(folder / "own.safetensors", Device::Cpu)).scores() ==
          rate(meadow(), model).scores());
    CHECK_THROWS_WITH(RatingModel(folder.write("bad.safetensors", "nonsense"), Device::Cpu),
                      Catch::Matchers::ContainsSubstring("bad.safetensors"));
}

TEST_CASE("The baselines learn what their inputs show, and no more") {
    const std::vector<RatedLevel> levels = coinRatings();
    const Benchmark benchmark(levels, 1, 0);
    std::map<std::string, double> fits;
    const Report report = [&](const Finding& finding) { fits[finding.subject] = finding.figures.at(2).second; };
    scoreBaselines(benchmark, report);
    CHECK(fits["ridge"] > 0.9);
    CHECK(fits["enemy count"] <= 0);
}
