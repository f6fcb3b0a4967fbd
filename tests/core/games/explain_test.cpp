#include "core/games/expansion/edits.h"
#include "core/games/explain/description.h"
#include "core/games/explain/naming.h"
#include "core/games/explain/relations.h"
#include "core/games/explain/wording.h"
#include "core/games/graph/units.h"
#include "tests/core/games/toy_game.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::games;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Plain stomps, and its walkers hop; Rich climbs and shoots. Their first five nodes are paired, with Rich's heavier.
Game toyBlend() {
    GameGraph plain = toy::game();
    plain.name = "Plain";
    plain.nodes[toy::Hero].rules.front().effects.front().value = 1.2F;
    plain.nodes[toy::Hero].rules.push_back({{meeting(Fact::LandsOn, toy::Walker)}, {{Change::Remove, 0, toy::Walker}}});
    plain.nodes[toy::Walker].rules.push_back({{when(Fact::Standing)}, {{Change::SetY, -3}}});
    GameGraph rich = toy::richGame();
    rich.name = "Rich";
    Blend blend{.name = "Toy blend"};
    blend.sources = {Game::from(inStandardUnits(rich)).graph, Game::from(inStandardUnits(plain)).graph};
    for (NodeId id = 0; id < rich.nodeCount(); ++id) {
        blend.nodes.push_back({.role = rich.nodes[id].role, .terms = {{0, id}}});
        if (id < plain.nodeCount()) {
            blend.nodes.back().terms.push_back({1, id, 0.6F});
        }
    }
    return Game::from(std::move(blend));
}

} // namespace

TEST_CASE("A blend's description credits each parent, and follows its rules") {
    const Game blend = toyBlend();
    const Description description = describeGame(blend);
    CHECK(description.lineage == "A blend of Rich and Plain");
    CHECK_THAT(description.paragraph, ContainsSubstring("climbs, shoots") && ContainsSubstring("like Rich") &&
                                          ContainsSubstring("it stomps like Plain") &&
                                          ContainsSubstring("walker now hops") && ContainsSubstring("thorn"));
    CHECK(inOneLine(description.controls) == "← → run · ↑ climb · Space jump · X shoot");

    const std::string without = describeGame(withTermWeight(withTermWeight(blend, 0, 1, 0.2F), 1, 1, 0.2F)).paragraph;
    CHECK_THAT(without, ContainsSubstring("Unlike Plain, it never stomps.") && !ContainsSubstring("hops"));
    CHECK(describeGame(Game::from(GameGraph{})).paragraph == "It has no player.");
}

TEST_CASE("A coined name takes a word from each parent, and stays true unless the user chose it") {
    const Game blend = withName(toyBlend(), coinName(toyBlend()));
    CHECK(blend.graph->name.ends_with("dart Stomper"));
    CHECK(coinName(blend, std::array{blend.graph->name}) != blend.graph->name);

    const auto unstomp = [](const Game& game) { return withNameKeptTrue(game, withTermWeight(game, 0, 1, 0.2F)); };
    CHECK_THAT(unstomp(blend).graph->name, !ContainsSubstring("Stomp"));
    CHECK(unstomp(withName(blend, "My Stomper")).graph->name == "My Stomper");
}

TEST_CASE("Real units do not depend on a game's tile size or tick rate") {
    const GameGraph slow = toy::game();
    const GameGraph standard = inStandardUnits(slow);
    const auto textOf = [](const GameGraph& game, int rule) {
        const Effect& effect = game.rule({toy::Hero, rule}).effects.front();
        return realText(game, effect.value, wordFor(effect.change));
    };
    for (const GameGraph* game : {&slow, &standard}) {
        CHECK(textOf(*game, 0) == "33.8 tiles/s² downward");
        CHECK(textOf(*game, 3) == "½ every 0.142 s");
        CHECK(textOf(*game, 4) == "14.1 tiles/s upward");
    }
}

TEST_CASE("Rules are grouped by what they do, and found under what they concern") {
    const GameGraph game = toy::richGame();
    std::size_t grouped = 0;
    for (const RuleGroup& group : groupedRules(game, toy::Hero)) {
        grouped += group.rules.size();
        CHECK((group.topic != Topic::Climbing || group.rules.size() == 5));
    }
    CHECK(grouped == game.nodes[toy::Hero].rules.size());
    CHECK(topicOf(game, {toy::Hero, 0}) == Topic::Falling);
    CHECK(topicOf(game, {toy::Hero, 4}) == Topic::Jumping);
    CHECK(rulesConcerning(game, toy::Brute).size() == 2);
    CHECK(rulesConcerning(game, toy::Ladder).size() == 5);

    std::vector<std::string> said;
    for (const Relation& r : relationsOf(game)) {
        said.push_back(game.nodes[r.rule.node].name + ' ' + std::string(r.verb) + ' ' + game.nodes[r.other].name);
    }
    for (const char* expected : {"hero collects coin", "hero is hurt by thorn", "hero is killed by brute",
                                 "hero fires dart", "hero rides lift", "hero bounces off spring", "hero wins at flag",
                                 "dart hits brute", "brute turns into coin", "hero powers up by star"}) {
        CHECK(std::ranges::contains(said, expected));
    }
}

TEST_CASE("What a game was learned from is saved with it") {
    const test::TempFolder folder;
    Game game = Game::from(toy::game());
    saveGame(folder / "bare.game", game);
    CHECK(loadGame(folder / "bare.game").lesson == nullptr);
    game.lesson = std::make_shared<const Archive>(Archive{{"clips/0.json", "{}"}});
    saveGame(folder / "taught.game", game);
    CHECK(*loadGame(folder / "taught.game").lesson == *game.lesson);
}
