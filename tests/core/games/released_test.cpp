#include "core/games/graph/game_file.h"
#include "core/games/runtime/world.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <random>

using namespace triptych;
using namespace triptych::games;

namespace {

/// A floor with gaps, and every node of the game strewn over it. It owes nothing to the level sampler.
GameLevel obstacleCourse(const GameGraph& game, std::minstd_rand& dice) {
    GameLevel level{.columns = 60, .rows = 12, .start = {2, 10}, .goalColumn = 58};
    const auto ground =
        static_cast<NodeId>(std::ranges::find(game.nodes, Role::Ground, &Node::role) - game.nodes.begin());
    for (int column = 0; column < level.columns; ++column) {
        if (column % 23 != 22) {
            level.placements.push_back({ground, {column, 11}});
        }
        if (const auto node = static_cast<NodeId>(dice() % game.nodes.size()); column > 4 && node != game.player()) {
            level.placements.push_back({node, {column, 10 - static_cast<int>(dice() % 3)}});
        }
    }
    return level;
}

/// A hash of where everything is in every tick of many lives of random play.
std::uint64_t playHash(const GameGraph& game) {
    std::uint64_t hash = 0;
    const auto add = [&hash](float value) { hash = (hash ^ std::lround(16 * value)) * 0x100000001B3ULL; };
    for (unsigned life = 1; life <= 30; ++life) {
        std::minstd_rand dice(life);
        const Stage stage(game, obstacleCourse(game, dice));
        World world(stage);
        while (world.running() && world.tick() < 900) {
            const auto buttons = static_cast<Buttons>(dice() >> 8U);
            const Buttons held = dice() % 4 == 0 ? buttons : (buttons | play::kRight) & ~play::kLeft;
            for (int tick = 0; tick < 9; ++tick) {
                world.step(held);
                for (const Body& body : world.bodies()) {
                    std::ranges::for_each(std::array{body.x, body.y, world.camera().x, world.camera().y}, add);
                }
            }
        }
        add(static_cast<float>(world.tick()));
        add(world.outcome() == play::Outcome::Won ? 1 : 0);
    }
    return hash;
}

} // namespace

// The hashes are what the released interpreters gave, at commits 704da4e and 252363f alike.
TEST_CASE("Games of format 1 play tick for tick as they did when it was released") {
    const auto [name, hash] =
        GENERATE(table<std::string, std::uint64_t>({{"released/platformer-v1", 0xEE3972FCE64EEAC1ULL},
                                                    {"released/seahorse-v1", 0x494A66B2A500E961ULL},
                                                    {"released/mr-rescue-v1", 0xEFC7FE1ABEA3E049ULL},
                                                    {"released/which-way-is-up-v1", 0x77112FA85D491848ULL},
                                                    {"blend-v1", 0x1EE1046EBBE83544ULL}}));
    CAPTURE(name);
    const Game game = loadGame(test::fixturePath("core/games/fixtures/" + name + ".game"));
    CHECK(playHash(*game.graph) == hash);

    const test::TempFolder folder;
    saveGame(folder / "again.game", game);
    CHECK(playHash(*loadGame(folder / "again.game").graph) == hash);
}
