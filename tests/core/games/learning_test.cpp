#include "core/games/graph/game_file.h"
#include "core/games/learning/rules/prediction.h"
#include "core/games/level_model/level_model.h"
#include "core/games/level_model/sampling.h"
#include "core/games/runtime/world.h"
#include "core/io/text.h"
#include "tests/core/games/toy_film.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include <set>

using namespace triptych;
using namespace triptych::games;
using Catch::Approx;

namespace {

const Node& named(const GameGraph& game, const std::string& name) {
    const auto node = std::ranges::find(game.nodes, name, &Node::name);
    REQUIRE(node != game.nodes.end());
    return *node;
}

void checkMovesLikeTheToy(const GameGraph& game, double tolerance) {
    const Abilities truth = measureAbilities(toy::game());
    const Abilities learned = measureAbilities(game);
    CHECK(learned.topSpeed == Approx(truth.topSpeed).epsilon(tolerance));
    CHECK(learned.jumpHeight == Approx(truth.jumpHeight).epsilon(tolerance));
    CHECK(learned.jumpLength == Approx(truth.jumpLength).epsilon(tolerance));
}

} // namespace

TEST_CASE("Known rules are recovered from film, and predict another clip from its past alone") {
    const test::TempFolder folder;
    const GameGraph game =
        learnGame(toy::footageOf(toy::save(toy::play(600, 1), folder / "a.mkv")), "Toy", 0, {}).graph;
    checkMovesLikeTheToy(game, 0.1);
    CHECK(contactOf(named(game, "Ground").rules) == kBlocks);
    CHECK(contactOf(named(game, "Ledge").rules) == kCarries);
    CHECK(named(game, "Coin").role == Role::Pickup);
    CHECK(std::ranges::contains(named(game, "Walker").rules, Rule{{when(Fact::FacingWall)}, {{Change::Turn}}}));

    const auto shots = toy::play(300, 5);
    const Prediction whole = predict(game, toy::footageOf(toy::save(shots, folder / "b.mkv")), 15, {});
    CHECK(whole.windows > 250);
    CHECK(whole.playerError < 0.15 * whole.constantVelocityError);
    const Prediction start =
        predict(game, toy::footageOf(toy::save(std::span(shots).first(150), folder / "c.mkv")), 15, {});
    CHECK(traceCsv(whole).starts_with(traceCsv(start)));
}

TEST_CASE("Without a log, and with a stutter, the player still runs, jumps and lands") {
    const test::TempFolder folder;
    auto shots = toy::play(500, 1);
    for (int frame = 450; frame > 0; frame -= 50) {
        shots.insert(shots.begin() + frame, toy::Shot(shots[frame]));
    }
    const GameGraph game = learnGame(toy::footageOf(toy::save(shots, folder / "a.mkv", false)), "Toy", 0, {}).graph;
    checkMovesLikeTheToy(game, 0.2);
    CHECK(join(game.report, " ").contains("no button log"));
}

TEST_CASE("A short clip gives a graph, and says what it did not show") {
    const test::TempFolder folder;
    const std::vector shots(30, toy::play(1, 0).front());
    const GameGraph game =
        learnGame(toy::footageOf(toy::save(shots, folder / "a.mkv"), {{toy::Hero}}), "Toy", 0, {}).graph;
    CHECK(game.edgeCount() > 0);
    CHECK(join(game.report, " ").contains("very little footage"));
    CHECK(join(game.report, " ").contains("if the game has them: jumping"));
}

TEST_CASE("Sampled levels are playable, repeatable, and no copies") {
    GameGraph game = toy::game();
    const std::vector<Chunk> filmed = chunksOf(game, toy::longLevel());
    learnLevelModel(game, filmed);
    CHECK(sampleLevel(game, 1).level == sampleLevel(game, 1).level);
    std::set<std::vector<Placement>> distinct;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        const Trial trial = sampleLevel(game, seed);
        CHECK(trial.playable);
        CHECK(trial.level.goalColumn - trial.level.start.column >= 2 * game.screenColumns);
        CHECK(std::ranges::search(filmed, chunksOf(game, trial.level), {}, &Chunk::placements, &Chunk::placements)
                  .empty());
        distinct.insert(trial.level.placements);
    }
    CHECK(distinct.size() == 5);
}

TEST_CASE("Every bundled game has all five kinds of edge, a credit, and a playable level") {
    REQUIRE(bundledGames().size() == 4);
    for (const std::filesystem::path& file : bundledGames()) {
        const GameGraph game = *loadGame(file).graph;
        CAPTURE(game.name);
        for (int type = 0; type < kEdgeTypeCount; ++type) {
            CHECK(std::ranges::any_of(bundleEdges(game),
                                      [type](const Bundle& bundle) { return bundle.counts.at(type) > 0; }));
        }
        CHECK_FALSE(game.credit.empty());
        CHECK(sampleLevel(game, 0).playable);
    }
}

TEST_CASE("Real footage without a log gives a player who runs, jumps and lands") {
    const std::filesystem::path data = test::dataPath("games/smb_nes");
    const SpriteSet sprites(readSprites(data / "sprites_recoloured"));
    const Footage footage = analyse(sprites, loadClips(std::array{data / "world-1-1.gif"}, sprites, {}, {}), {}, {});
    const Abilities can = measureAbilities(learnGame(footage, "Game", 0, {}).graph);
    CHECK(can.topSpeed > 5);
    CHECK((can.jumpHeight > 3 && can.jumpHeight < 7));
    CHECK(can.airTime > 0);
}
