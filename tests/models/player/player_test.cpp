#include "core/io/resources.h"
#include "core/levels/evaluation/player_checks.h"
#include "core/levels/games/game_library.h"
#include "core/levels/solver/solver.h"
#include "models/player/player_model.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

using namespace triptych;
using namespace triptych::levels;
using play::Observation;
using play::Run;

namespace {

const PlayerModel& shipped() {
    static const PlayerModel kModel(PlayerModel::shippedWeights(), Device::Cpu);
    return kModel;
}

Playtest tryOut(const Level& level, Skill skill, int runs = 100) {
    return simulate(level, shipped(), {.skill = skill, .runs = runs}).value();
}

} // namespace

TEST_CASE("The clear rate falls with skill, and every run replays to its fate") {
    const Level meadow = test::levelIn(resourcePath("examples/levels/meadow.txt"));
    const Playtest novice = tryOut(meadow, Skill::Novice);
    const double expert = tryOut(meadow, Skill::Expert).rateOf(Fate::Cleared);
    CHECK(expert >= 0.9);
    CHECK(novice.rateOf(Fate::Cleared) < expert - 0.1);
    CHECK(std::ranges::fold_left(novice.deaths, 0, std::plus()) ==
          std::ranges::count(novice.runs, Fate::Died, &Run::fate));
    CHECK(tryOut(meadow, Skill::Novice).tension == novice.tension);
    const auto arena = *prepare(meadow);
    for (const Run& run : novice.runs) {
        const auto world = arena->begin();
        world->replay(run.inputs);
        CHECK((world->outcome() == Outcome::Won) == (run.fate == Fate::Cleared));
    }
}

TEST_CASE("A wider gap is cleared less often, and the player concentrates before it") {
    const Playtest wide = tryOut(gapProbe(8), Skill::Average);
    CHECK(wide.rateOf(Fate::Cleared) < tryOut(gapProbe(2), Skill::Average).rateOf(Fate::Cleared) - 0.05);
    const auto peak = [&](int first) { return std::ranges::max(std::span(wide.tension).subspan(first, 8)); };
    CHECK(peak(kProbeColumn - 6) > peak(kProbeColumn + 22) + 0.2F);
}

TEST_CASE("The novice takes the safe upper route that the solver passes under") {
    CHECK_FALSE(takesUpperRoute(solve(forkProbe()).inputs));
    CHECK(std::ranges::count_if(tryOut(forkProbe(), Skill::Novice).runs,
                                [](const Run& run) { return takesUpperRoute(run.inputs); }) > 10);
}

TEST_CASE("A player who cannot get on is stuck, and not dead") {
    CHECK(tryOut(test::levelWith({20, 0, 2, 14}, Tile::Block), Skill::Average, 10).rateOf(Fate::Stuck) == 1);
}

TEST_CASE("The simulated player plays under a learned game, at that game's own rate") {
    Level level = test::flatLevel();
    level.game = loadDefinition("seahorse");
    const Playtest flat = tryOut(level, Skill::Expert, 10);
    CHECK(flat.rateOf(Fate::Cleared) >= 0.9);
    const auto arena = *prepare(level);
    const auto world = arena->begin();
    world->replay(flat.runs.front().inputs);
    CHECK(world->outcome() == Outcome::Won);
    level.tiles.fill({20, 0, 2, 14}, Tile::Block);
    CHECK(tryOut(level, Skill::Expert, 10).rateOf(Fate::Stuck) == 1);
}

TEST_CASE("The network runs and jumps under another hero, in either direction, and the script climbs") {
    Level level = test::flatLevel(90);
    level.movement = {.playerHeight = 1.5, .jumpHeight = 3.2, .runSpeed = 7, .gravity = 45};
    level.tiles.fill({15, 14, 3, 2}, Tile::Air);
    level.tiles.fill({30, 12, 2, 2}, Tile::Block);
    if (GENERATE(false, true)) {
        std::swap(level.tiles[{1, 13}], level.tiles[{88, 13}]);
    }
    const auto alone = [&] {
        return simulate(level, shipped(), {.skill = Skill::Expert, .runs = 10, .pilot = play::Pilot::Learned}).value();
    };
    CHECK(alone().rateOf(Fate::Cleared) >= 0.9);

    level.tiles.fill({50, 4, 2, 10}, Tile::Block);
    level.tiles.fill({49, 4, 1, 10}, Tile::Ladder);
    level.tiles.fill({52, 4, 1, 10}, Tile::Ladder);
    CHECK(alone().rateOf(Fate::Stuck) == 1);
    const Playtest both = tryOut(level, Skill::Expert, 10);
    CHECK(both.rateOf(Fate::Cleared) >= 0.9);
    CHECK(both.scriptedShare() == Catch::Approx(0.4).margin(0.3));
    const auto arena = *prepare(level);
    for (const Run& run : both.runs) {
        const auto world = arena->begin();
        world->replay(run.inputs);
        CHECK((world->outcome() == Outcome::Won) == (run.fate == Fate::Cleared));
    }
}

TEST_CASE("Where the network gets no further, the script helps it on") {
    Level level = test::levelWith({30, 9, 2, 5}, Tile::Block); // Too high without a bounce.
    level.tiles[{28, 13}] = Tile::ShellEnemy;
    level.tiles[{22, 13}] = Tile::Block;
    const auto stuckWith = [&](play::Pilot pilot) {
        return simulate(level, shipped(), {.skill = Skill::Expert, .runs = 10, .pilot = pilot})->rateOf(Fate::Stuck);
    };
    CHECK(stuckWith(play::Pilot::Both) < stuckWith(play::Pilot::Learned));
}

TEST_CASE("Training changes the player, and its checkpoint reloads exactly") {
    const test::TempFolder folder;
    const std::vector<Observation> seen(1);
    PlayerModel model(1, Device::Cpu);
    const auto untrained = model.evaluate(seen);
    model.train({}, {.updates = 50}, folder / "player.safetensors", {});
    CHECK(model.evaluate(seen) != untrained);
    CHECK(PlayerModel(folder / "player.safetensors", Device::Cpu).evaluate(seen) == model.evaluate(seen));
}
