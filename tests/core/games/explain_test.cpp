#include "core/games/expansion/blend_space.h"
#include "core/games/expansion/edits.h"
#include "core/games/explain/description.h"
#include "core/games/explain/evidence.h"
#include "core/games/explain/naming.h"
#include "core/games/explain/relations.h"
#include "core/games/explain/session.h"
#include "core/games/explain/territory.h"
#include "core/games/explain/wording.h"
#include "core/io/json.h"
#include "tests/core/games/toy_blend.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::games;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("A blend's description credits each parent, and follows its rules") {
    const Game blend = toy::blend();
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
    const Game blend = withName(toy::blend(), coinName(toy::blend()));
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
        CHECK(textOf(*game, 3) == "0.142 s");
        CHECK(realSentence(*game, {toy::Hero, 3}).ends_with("horizontal speed halves every 0.142 s."));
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

TEST_CASE("A rule's history calls it a weighted mean only where it is one") {
    const Game blend = toy::blend();
    CHECK(ruleHistories(blend, toy::Hero)[0] == "Rich had 33.8 tiles/s² (62%), Plain had 67.5 tiles/s² (38%); "
                                                "their weighted mean is 46.4 tiles/s².");
    CHECK(ruleHistories(blend, toy::Hero)[1] == "As in Rich and Plain.");

    Blend scaled = *blend.recipe;
    Term& rich = scaled.nodes[toy::Hero].terms[0];
    Filter filter(filterSize(scaled.sourceOf(rich)), 1);
    filter[1] = 2; // gravity's number
    rich.filter = std::make_shared<const Filter>(filter);
    const Game searched = withRuleAdded(Game::from(scaled), toy::Hero, {{held(Button::Action)}, {{Change::SetX, 4}}});
    const std::vector<std::string> histories = ruleHistories(searched, toy::Hero);
    CHECK(histories.front().ends_with("their weighted mean is 46.4 tiles/s²; the search made it 67.5 tiles/s²."));
    CHECK(realSentence(*searched.graph, {toy::Hero, 0}) == "All the time, hero accelerates at 67.5 tiles/s² downward.");
    CHECK(histories.back() == "Your own rule.");
    CHECK(controlsOf(*searched.graph).back().action == "dash");
}

TEST_CASE("What differs from a parent is what was gained, retuned and lost, and at its corner nothing") {
    const Game blend = withRuleRemoved(toy::blend(), toy::Lift, 1);
    const Difference fromRich = differenceFrom(blend, 0);
    CHECK(fromRich.nodes[toy::Hero].rules[0] == Likeness::Retuned);
    CHECK(fromRich.nodes[toy::Walker].count(Likeness::New) == 1);
    CHECK(fromRich.nodes[toy::Lift].lost == std::vector<RuleRef>{{toy::Lift, 1}});
    CHECK_FALSE(fromRich.nodes[toy::Coin].differs());
    CHECK(differenceSummary(fromRich) == "3 things with other rules");
    CHECK(differenceFrom(blend, 1).nodes[toy::Spring].isNew);

    for (int parent = 0; parent < 2; ++parent) {
        const Game corner = Game::from(
            blendAt(*toy::blend().recipe, std::vector<float>{parent == 0 ? 1.0F : 0, parent == 1 ? 1.0F : 0}));
        CHECK(differenceSummary(differenceFrom(corner, parent)) == "no thing or rule differs");
    }
}

TEST_CASE("A parent's own mechanic holds on its side of the blend space") {
    const std::vector<std::vector<float>> points{{1, 0}, {0.5F, 0.5F}, {0, 1}};
    const std::vector<Territory> territories = territoriesOf(*toy::blend().recipe, points);
    const auto holdsOf = [&](std::string_view name) {
        return std::ranges::find(territories, name, &Territory::mechanic)->holds;
    };
    CHECK(holdsOf("climb") == std::vector{true, true, false});
    CHECK(holdsOf("stomp") == std::vector{false, true, true});
    CHECK_FALSE(std::ranges::contains(territories, "jump", &Territory::mechanic));
}

TEST_CASE("A session is saved beside its game, and a damaged one is refused by name") {
    const test::TempFolder folder;
    const Game blend = toy::blend();
    const Blend first = *withTermWeight(blend, toy::Walker, 1, 0.9F).recipe;
    GameLevel level = toy::level({"--------", "M--w--o-", "XXXXXXXX"});
    level.goal = {5, 0, 2, 2};
    const SearchRecord search{
        7, "", {0.25F, 0.5F, 1}, {{first, 0.5F}, {*blend.recipe, 0.25F, toy::Walker, "lightened it"}}};
    saveWithSession(folder / "blend.game", {blend, {~0ULL, level, std::make_shared<const SearchRecord>(search), 1}});

    const auto [game, session] = loadWithSession(folder / "blend.game");
    CHECK(*game.graph == *loadGame(folder / "blend.game").graph);
    CHECK(session.levelSeed == ~0ULL);
    CHECK(session.level == level);
    CHECK(session.step == 1);
    CHECK(searchSummary(*session.search) ==
          "Invented from seed 7 in 1 step, weighing novelty 25%, surprise 50% and value 100%.");
    CHECK(stepText(session.search->path.at(1)) == "In walker, the search lightened it.");
    CHECK(session.search->path[0].blend.nodes[toy::Walker].terms[1].weight == 0.9F);

    const Archive whole = readZip(folder / "blend.game");
    for (const auto& [place, value] : {std::pair("/level/pieces/0/node", 99),
                                       {"/level/rows", 0},
                                       {"/level/start/x", 8},
                                       {"/search/step", 2},
                                       {"/level_seed", -1},
                                       {"/search/path", 3}}) {
        Archive damaged = whole;
        Json json = parseJson(damaged["session.json"], {});
        json[Json::json_pointer(place)] = value;
        damaged["session.json"] = dumpJson(json);
        writeZip(folder / "damaged.game", damaged);
        CHECK_THROWS_WITH(loadWithSession(folder / "damaged.game"), ContainsSubstring("session.json"));
    }
}
