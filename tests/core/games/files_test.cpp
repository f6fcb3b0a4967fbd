#include "core/games/expansion/edits.h"
#include "core/games/expansion/expand.h"
#include "core/games/graph/graph_json.h"
#include "core/games/graph/layout.h"
#include "core/games/graph/sentences.h"
#include "core/games/graph/stand_in.h"
#include "core/io/archive.h"
#include "tests/core/games/toy_game.h"
#include "tests/support/files.h"
#include <triptych/error.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include <set>

using namespace triptych;
using namespace triptych::games;
using Catch::Matchers::ContainsSubstring;

namespace {

std::filesystem::path frozenBlend() {
    return test::fixturePath("core/games/fixtures/blend-v1.game");
}

/// Replaces one value anywhere in the tree with one of another kind or size.
void damage(Json& json, Random& random) {
    Json* place = &json;
    while (place->is_structured() && !place->empty() && !random.chance(0.1)) {
        place = &*std::next(place->begin(), static_cast<int>(random.below(place->size())));
    }
    static const std::array<Json, 10> values{nullptr, -1, 0, 3, 63, 9999, 1e30, "x", Json::array(), Json::object()};
    *place = random.pick(values);
}

} // namespace

TEST_CASE("A saved game reads back as the same rules, level model and recipe") {
    const test::TempFolder folder;
    const Game learned = loadNamed("seahorse");
    saveGame(folder / "learned.game", learned);
    CHECK(*loadGame(folder / "learned.game").graph == *learned.graph);

    const Game blend = withRuleRemoved(withPin(loadGame(frozenBlend()), 0, true), 0, 1);
    saveGame(folder / "blend.game", blend);
    const Game again = loadGame(folder / "blend.game");
    CHECK(*again.graph == *blend.graph);
    CHECK(Realiser(*again.recipe).graph() == *blend.graph);
    CHECK(again.recipe->nodes[0].pinned);
}

TEST_CASE("A blend is the same after any edits are written and read") {
    const test::TempFolder folder;
    Random random(3);
    Game game = loadGame(frozenBlend());
    for (int round = 0; round < 8; ++round) {
        const auto anyNode = [&] { return static_cast<NodeId>(random.below(game.graph->nodes.size())); };
        game = withSourceShare(game, random.between(0, 1), static_cast<float>(random.uniform(0.1, 0.9)));
        game = withTermWeight(game, anyNode(), 0, static_cast<float>(random.uniform(0.1, 2)));
        game = withRuleAdded(game, anyNode(), random.pick(game.graph->nodes[0].rules));
        game = withNodeRenamed(game, anyNode(), random.pick(std::array{"\"", "é\n", "<b>", "../a"}));
        saveGame(folder / "a.game", game);
        const Game read = loadGame(folder / "a.game");
        CHECK(*read.graph == *game.graph);
        CHECK(Realiser(*read.recipe).graph() == *game.graph);
    }
}

TEST_CASE("The first version of the format still opens, and a newer one is refused") {
    const Game frozen = loadGame(frozenBlend());
    REQUIRE(frozen.recipe);
    CHECK(frozen.recipe->sources.size() == 2);
    CHECK(sampleLevel(*frozen.graph, 0).playable);

    Json json = toJson(toy::game());
    json["version"] = 3;
    CHECK_THROWS_WITH(graphFromJson(json, "toy.game"), ContainsSubstring("toy.game") && ContainsSubstring("version 3"));
    const test::TempFolder folder;
    Archive newer = readZip(frozenBlend());
    newer["blend.json"] = R"({"format": "triptych-blend", "version": 2})";
    writeZip(folder / "a.game", newer);
    CHECK_THROWS_WITH(loadGame(folder / "a.game"), ContainsSubstring("blend.json") && ContainsSubstring("version 2"));
    json["version"] = 1;
    json["edges"][2]["from"] = 99;
    CHECK_THROWS_WITH(graphFromJson(json, "toy.game"), ContainsSubstring("toy.game: edge 2: \"from\" must be"));
}

TEST_CASE("A damaged game file is refused, or else can be run and blended") {
    const test::TempFolder folder;
    const Archive whole = readZip(frozenBlend());
    Random random;
    int refused = 0;
    constexpr int kTrials = 60;
    for (int trial = 0; trial < kTrials; ++trial) {
        Archive archive = whole;
        std::string& text = archive.at(random.pick(std::array{"graph.json", "blend.json", "sources/0/graph.json"}));
        Json json = Json::parse(text);
        damage(json, random);
        text = dumpJson(json);
        writeZip(folder / "damaged.game", archive);
        try {
            const Game game = loadGame(folder / "damaged.game");
            sampleLevel(trial % 2 == 0 ? *game.graph : Realiser(*game.recipe).graph(), 0, {}, 1);
        } catch (const Error& error) {
            CHECK_THAT(error.what(), ContainsSubstring("damaged.game"));
            ++refused;
        }
    }
    CHECK((refused > 0 && refused < kTrials));
}

TEST_CASE("Stand-in art keeps sizes, and the original sprites can be attached again") {
    GameGraph original = toy::game();
    for (Node& node : original.nodes) {
        node.poses = {{node.name, fingerprint(node.picture)}};
    }
    GameGraph game = withStandInArt(original);
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        CHECK(game.nodes[id].picture != original.nodes[id].picture);
        CHECK(game.nodes[id].picture.pixels.size() == original.nodes[id].picture.pixels.size());
    }
    CHECK(attachSprites(game, toy::sprites()) == game.nodeCount());
    CHECK(game.nodes == original.nodes);
}

TEST_CASE("Stand-in art does not fade when it is drawn from stand-in art") {
    const GameGraph once = *loadNamed("mr-rescue").graph;
    const GameGraph twice = withStandInArt(once);
    for (const auto& [before, after] : std::views::zip(once.nodes, twice.nodes)) {
        if (before.role == Role::Scenery) {
            INFO(before.name);
            CHECK(luma(paletteOf(after.picture).front().colour) >= luma(paletteOf(before.picture).front().colour) - 4);
        }
    }
}

TEST_CASE("A sentence names its subject again after another thing, and shows a factor that is nearly 1") {
    const GameGraph game = toy::game();
    const Rule fatal{{{.fact = Fact::BumpsInto, .other = toy::Walker}}, {{Change::Vanish}}};
    CHECK(sentence(game, toy::Hero, fatal) == fmt::format("When {0} bumps into {1}, {0} is gone.",
                                                          game.nodes[toy::Hero].name, game.nodes[toy::Walker].name));
    CHECK(numberText(0.9997F, Unit::Factor) == "0.9997");
}

TEST_CASE("A game is laid out alike each time, whatever was laid out before") {
    const auto placesIn = [](const char* name) {
        std::vector<std::pair<float, float>> places;
        for (const Spot spot : layOut(*loadNamed(name).graph)) {
            places.emplace_back(spot.x, spot.y);
        }
        return places;
    };
    for (const char* name : {"seahorse", "mr-rescue", "platformer"}) {
        const auto first = placesIn(name);
        placesIn("which-way-is-up");
        CHECK(placesIn(name) == first);
    }
}

TEST_CASE("Layout gives every node its own place, and DOT quotes names") {
    GameGraph game = *loadNamed("seahorse").graph;
    std::set<std::pair<float, float>> places;
    for (const Spot spot : layOut(game)) {
        places.emplace(spot.x, spot.y);
    }
    CHECK(places.size() == game.nodes.size());
    game.nodes[0].name = R"(a "b" \)";
    CHECK_THAT(toDot(game), ContainsSubstring(R"([label="a \"b\" \\"])"));
}
