#include "core/io/resources.h"
#include "core/levels/solver/solver.h"
#include "core/levels/suggest/suggestions.h"
#include "models/rating/rating_model.h"
#include "tests/core/levels/samples.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// Suggestions, checked for what all of them promise.
std::vector<Suggestion> soundSuggestions(const Level& level, const Request& request, const LevelRater& rater) {
    const std::vector<Suggestion> found = suggest(mapFromLevel(level), request, rater);
    REQUIRE(std::ssize(found) == request.count);
    for (const Suggestion& suggestion : found) {
        const Level edited = flatten(suggestion.map);
        INFO(suggestion.summary);
        CHECK(solve(edited).beatable == Beatable::Yes);
        CHECK(std::ranges::count(found, suggestion.changed, &Suggestion::changed) == 1);
        edited.tiles.area().forEach([&](Cell cell) {
            if (const Tile tile = edited.tiles[cell]; tile != level.tiles[cell]) {
                CHECK_FALSE(request.lockedColumns.contains(cell.x));
                const bool mustStand = isPipe(tile) || isCannon(tile) || (isEnemy(tile) && !isWinged(tile));
                CHECK((!mustStand || isFloor(edited.tiles.at({cell.x, cell.y + 1}))));
            }
        });
    }
    return found;
}

} // namespace

TEST_CASE("Suggestions") {
    const RatingModel model(RatingModel::shippedWeights(), Device::Cpu);
    const Level meadow = test::levelIn(resourcePath("examples/levels/meadow.txt"));
    const Scores before = rate(meadow, model).scores();

    SECTION("land near the difficulty asked for, outside the locked columns") {
        const float change = GENERATE(1.5F, -1.5F);
        const auto found =
            soundSuggestions(meadow, {ShiftScore{Aspect::Difficulty, change}, {14, 15, 16, 17, 18, 90, 91}, 3}, model);
        CHECK(found[0].rating.scores()[Aspect::Difficulty] ==
              Catch::Approx(before[Aspect::Difficulty] + change).margin(0.5));
    }
    SECTION("raise fun and aesthetics") {
        const Aspect aspect = GENERATE(Aspect::Fun, Aspect::Aesthetics);
        const auto found = soundSuggestions(test::flatLevel(44), {ShiftScore{aspect, 1}, {}, 2}, model);
        CHECK(found[0].rating.scores()[aspect] > rate(test::flatLevel(44), model).scores()[aspect] + 0.5F);
    }
    SECTION("follow a curve") {
        FollowCurve rising{std::vector<std::optional<float>>(104, 2.0F)};
        std::fill(rising.difficulty.begin() + 52, rising.difficulty.end(), 6.0F);
        const std::vector<float> curve =
            soundSuggestions(meadow, {rising}, model)[0].rating.curve(Aspect::Difficulty, 104);
        CHECK(curve[90] > curve[10] + 2.5F);
    }
    SECTION("fill a selection and nothing else") {
        const Area area{20, 0, 22, 16};
        for (const Suggestion& suggestion :
             soundSuggestions(test::levelWith(area, Tile::Air), {FillArea{area}, {}, 2}, model)) {
            CHECK(std::ranges::all_of(suggestion.changed, [&](Cell cell) { return area.contains(cell); }));
        }
    }
    SECTION("get the player past a chasm and a wall") {
        Level level = test::levelWith({12, 14, 16, 2}, Tile::Air);
        level.tiles.fill({40, 5, 2, 9}, Tile::Block);
        soundSuggestions(level, {MakeBeatable{}, {}, 2}, model);
        CHECK_THROWS_WITH(suggest(mapFromLevel(meadow), {MakeBeatable{}}, model),
                          Catch::Matchers::ContainsSubstring("already"));
    }
    SECTION("repeat with the seed") {
        const Request request{.goal = ShiftScore{Aspect::Difficulty, 0.5F}, .seed = 4};
        CHECK(soundSuggestions(meadow, request, model)[0].changed ==
              soundSuggestions(meadow, request, model)[0].changed);
    }
}
