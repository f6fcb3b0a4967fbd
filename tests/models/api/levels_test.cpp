#include "core/io/files.h"
#include "core/io/resources.h"
#include "core/io/text.h"
#include "tests/models/api/checks.h"
#include "tests/support/files.h"
#include <triptych/levels.h>

#include <catch2/generators/catch_generators.hpp>

#include <future>

namespace triptych::test {
namespace {

std::string meadowFile() {
    return resourcePath("examples/levels/meadow.txt").string();
}

std::vector<std::string> rowsIn(const std::filesystem::path& file) {
    const std::string text = readFile(file);
    const auto lines = split(trim(text), '\n');
    return {lines.begin(), lines.end()};
}

/// A floor with a wall of this height across it.
Level walled(int height, const Game& game = {}) {
    Level level(30, 14, game);
    for (int x = 0; x < level.columns(); ++x) {
        level.set(x, 13, "solid");
    }
    for (int y = 13 - height; y < 13; ++y) {
        level.set(15, y, "block");
    }
    level.set(1, 12, "start");
    level.set(28, 12, "exit");
    return level;
}

TEST_CASE("A grid in memory is solved, rated and simulated as its file is") {
    const std::string game = GENERATE("classic", "explorer", "platformer");
    CAPTURE(game);
    const Level level = Level::fromRows(rowsIn(meadowFile()), Game(game));
    const LevelAssistant assistant;

    const Json solved = resultOf({"level", "solve", meadowFile(), "--game", game, "--route"});
    const Route route = solve(level);
    CHECK((route.beatable == Beatable::Yes) == (solved["beatable"] == "yes"));
    CHECK(route.inputs.size() == solved["inputs"].size());
    CHECK(route.warnings == solved["warnings"].get<std::vector<std::string>>());
    CHECK(std::abs((16 * route.path.back().x) - solved["path"].back()[0].get<double>()) < 0.01);

    const Json rated = resultOf({"level", "rate", meadowFile(), "--game", game});
    const LevelReport report = assistant.rate(level);
    for (const auto& [key, gauge] :
         {std::pair("difficulty", report.difficulty), {"fun", report.fun}, {"aesthetics", report.aesthetics}}) {
        CHECK_THAT(gauge.value, roundsTo(rated[key]["value"]));
        CHECK_THAT(gauge.high, roundsTo(rated[key]["high"]));
        CHECK(gauge.why == rated["why"][key].get<std::string>());
        CHECK(gauge.curve.size() == rated["curves"][key].size());
    }
    CHECK(report.beatable == route.beatable);
    CHECK(report.warnings == rated["warnings"].get<std::vector<std::string>>());
    CHECK_THAT(assistant.rateQuickly(level).difficulty.value, roundsTo(rated["quick"]["difficulty"]));

    const Json tried = resultOf(
        {"level", "simulate", meadowFile(), "--game", game, "--skill", "novice", "--runs", "20", "--seed", "4"});
    const PlaytestReport played = assistant.simulate(level, {Skill::Novice, 20, 4});
    CHECK(played.clearRate == tried["clear_rate"].get<double>());
    CHECK(played.deaths == tried["deaths"].get<std::vector<int>>());
}

TEST_CASE("An opened map keeps what a grid cannot say, through an edit and a save") {
    const std::string file = resourcePath("examples/levels/waterworks.tmx").string();
    Level level = Level::open(file);
    CHECK(solve(level).inputs.size() == resultOf({"level", "solve", file})["ticks"].get<std::size_t>());

    const Level before = level;
    level.set(3, 1, "coin");
    CHECK(before.kindAt(3, 1) == "none");
    const TempFolder folder;
    level.save(folder / "edited.tmx");
    const Level saved = Level::open(folder / "edited.tmx");
    CHECK(saved.kindAt(3, 1) == "coin");
    CHECK(saved.toRows() == level.toRows());
    CHECK(solve(saved).inputs.size() == solve(before).inputs.size());
}

TEST_CASE("An engine's tile numbers make the same level as symbols do") {
    Level level = Level::fromCells(3, {0, 7, 0, -1, -1, -1}, {{0, "none"}, {7, "start"}, {-1, "solid"}});
    CHECK(level.toRows() == std::vector<std::string>{"-M-", "XXX"});
    level.set(0, 0, "start");
    CHECK(level.toRows() == Level::fromRows({"M  ", "XXX"}).toRows());
}

TEST_CASE("Every kind that a game lists can be placed, and is kept by a file") {
    const TempFolder folder;
    for (const std::string& name : Game::names()) {
        const Game game(name);
        const std::vector<Kind> kinds = game.kinds();
        Level level(static_cast<int>(kinds.size()), 4, game);
        for (int x = 0; x < level.columns(); ++x) {
            level.set(x, 2, kinds[x].key);
        }
        level.save(folder / "kinds.tmx");
        const Level saved = Level::open(folder / "kinds.tmx");
        CHECK(saved.game().name() == game.name());
        for (int x = 0; x < level.columns(); ++x) {
            CAPTURE(name, x);
            CHECK(saved.kindAt(x, 2) == kinds[x].key);
        }
    }
}

TEST_CASE("The game decides whether a wall can be passed") {
    const Route stopped = solve(walled(6));
    CHECK(stopped.beatable == Beatable::No);
    REQUIRE(stopped.stuckAt);
    CHECK(stopped.stuckAt->x == 14);
    CHECK(solve(walled(6).under(Game("moonwalk"))).beatable == Beatable::Yes);
    CHECK(solve(walled(6, Game().withMoves({"double-jump"}))).beatable == Beatable::Yes);
    CHECK(solve(walled(6, Game().withMeasures({{"jump_height", 7}}))).beatable == Beatable::Yes);

    const TempFolder folder;
    const auto file = folder.write("flea.json", R"({"format": "triptych-game-definition", "version": 1,
        "name": "Flea", "hero": {"jump_height": 7}})");
    CHECK(solve(walled(6, Game(file.string()))).beatable == Beatable::Yes);
}

TEST_CASE("A door in a grid is shut until its key is taken") {
    Level level = walled(0);
    for (int y = 0; y < 13; ++y) {
        level.set(15, y, y < 12 ? "block" : "door");
    }
    Level lockedOut = level;
    level.set(5, 12, "key");
    lockedOut.set(20, 12, "key");
    CHECK(solve(level).beatable == Beatable::Yes);
    CHECK(solve(lockedOut).beatable != Beatable::Yes);
}

TEST_CASE("Levels generated from a grid are those of the command line") {
    const TempFolder folder;
    const Level example = Level::fromRows(rowsIn(meadowFile()));
    example.save(folder / "example.tmx");
    const Json made = resultOf({"level", "generate", "--like", (folder / "example.tmx").string(), "--columns", "50",
                                "--seed", "3", "-o", (folder / "made").string()});
    const auto levels = LevelAssistant().generate({example}, {.seed = 3, .columns = 50});
    REQUIRE(levels.size() == 1);
    CHECK(levels.front().columns() == 50);
    CHECK(levels.front().toRows() == Level::open(made["file"].get<std::string>()).toRows());
    CHECK(solve(levels.front()).beatable == Beatable::Yes);
}

TEST_CASE("Refilling changes only its region") {
    const Level example = Level::fromRows(rowsIn(meadowFile()));
    std::vector<std::string> before = example.toRows();
    std::vector<std::string> after =
        LevelAssistant().generate({example}, {.refill = Region{50, 0, 20, example.rows()}}).at(0).toRows();
    CHECK(after != before);
    for (std::size_t y = 0; y < before.size(); ++y) {
        CHECK(after[y].erase(50, 20) == before[y].erase(50, 20));
    }
}

TEST_CASE("One assistant serves several threads") {
    const LevelAssistant assistant;
    const Level level = walled(3);
    const auto rate = [&] { return assistant.rate(level).difficulty.value; };
    auto first = std::async(std::launch::async, rate);
    auto second = std::async(std::launch::async, rate);
    const double own = rate();
    CHECK(first.get() == own);
    CHECK(second.get() == own);
}

TEST_CASE("A monitor hears of progress, and stops work that has begun") {
    const Level example = Level::fromRows(rowsIn(meadowFile()));
    int heard = 0;
    const Monitor monitor([&](double) {
        if (++heard == 2) {
            monitor.stop();
        }
    });
    CHECK_THROWS_AS(LevelAssistant().generate({example}, {.count = 5}, monitor), Stopped);
    CHECK(heard == 2);
    CHECK_THROWS_AS(solve(example, monitor), Stopped);
}

TEST_CASE("A level with nothing to stand on is answered, not refused") {
    const Level empty(1, 1);
    const LevelAssistant assistant;
    CHECK(solve(empty).reason.contains("nothing to stand on"));
    CHECK(assistant.rate(empty).beatable == Beatable::Unknown);
    const PlaytestReport played = assistant.simulate(empty);
    CHECK(played.stuckRate == 1);
    CHECK(played.warnings.size() == 1);
}

TEST_CASE("A bad grid is refused with its place and cause") {
    CHECK_THROWS_MATCHES(Level::fromRows({"---", "--", "XXX"}), Error, says("row 1 has 2 tiles, and row 0 has 3"));
    CHECK_THROWS_MATCHES(Level::fromRows({"---", "-~-"}), Error, says("\"~\" at x 1, y 1"));
    CHECK_THROWS_MATCHES(Level::fromRows({"-é-"}), Error, says("\"\\xc3\" at x 1, y 0"));
    CHECK_THROWS_MATCHES(Level::fromRows({}), Error, says("empty"));
    CHECK_THROWS_MATCHES(Level::fromRows({std::string(10'001, 'X')}), Error, says("limit is 10000 x 512"));
    CHECK_THROWS_MATCHES(Level(10, 513), Error, says("limit is 10000 x 512"));
    CHECK_THROWS_MATCHES(Level(-1, 5), Error, says("empty"));
    CHECK_THROWS_MATCHES(Level::fromCells(0, {0}, {{0, "none"}}), Error, says("empty"));
    CHECK_THROWS_MATCHES(Level::fromCells(2, {0, 0, 0}, {{0, "none"}}), Error, says("ragged"));
    CHECK_THROWS_MATCHES(Level::fromCells(2, {0, 4}, {{0, "none"}}), Error, says("tile 4, at x 1, y 0"));
    CHECK_THROWS_MATCHES(Level::fromCells(1, {0}, {{0, "lava"}}), Error, says("\"lava\" is not a kind"));
    CHECK_THROWS_MATCHES(Level(2, 2).set(0, 0, "bullet"), Error, says("Those are none, solid"));
    CHECK_THROWS_MATCHES(Level(2, 2).set(2, 0, "coin"), Error, says("outside the level"));
    CHECK_THROWS_MATCHES(Level(2, 2).kindAt(0, -1), Error, says("outside the level"));
}

TEST_CASE("A bad game or option is refused with what would be right") {
    CHECK_THROWS_MATCHES(Game("chess"), Error, says("The games are"));
    CHECK_THROWS_MATCHES(Game().withMoves({"fly"}), Error, says("double-jump"));
    CHECK_THROWS_MATCHES(Game().withMeasures({{"height", 2}}), Error, says("jump_height"));
    CHECK_THROWS_MATCHES(Game().withMeasures({{"jump_height", std::nan("")}}), Error, says("from 0.5 to 16"));
    CHECK_THROWS_MATCHES(Game("seahorse").withMoves({"dash"}), Error, says("its own rules"));

    const LevelAssistant assistant;
    const Level level = walled(1);
    CHECK_THROWS_MATCHES(assistant.simulate(level, {.runs = 0}), Error, says("runs is 0"));
    CHECK_THROWS_MATCHES(assistant.generate({}), Error, says("at least one level"));
    CHECK_THROWS_MATCHES(assistant.generate({level}, {.columns = 10'001}), Error, says("to 10000"));
    CHECK_THROWS_MATCHES(assistant.generate({level}, {.difficulty = 10}), Error, says("from 1 to 9"));
    CHECK_THROWS_MATCHES(assistant.generate({level}, {.refill = Region{25, 0, 6, 1}}), Error, says("from 1 to 5"));
    CHECK_THROWS_AS(assistant.generate({Level(1, 1)}), Error);
}

} // namespace
} // namespace triptych::test
