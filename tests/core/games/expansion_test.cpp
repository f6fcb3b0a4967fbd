#include "core/games/expansion/edits.h"
#include "core/games/expansion/evaluation.h"
#include "core/games/expansion/expand.h"
#include "core/games/expansion/first_mapping.h"
#include "core/games/expansion/matching.h"
#include "core/games/graph/conflicts.h"
#include "core/games/graph/units.h"
#include "tests/core/games/toy_blend.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

using namespace triptych;
using namespace triptych::games;
using Catch::Approx;

namespace {

SharedGraph bundled(const char* name) {
    return Game::from(inStandardUnits(*loadNamed(name).graph)).graph;
}

/// The toy's hero, mixed with one under twice the gravity that can also fly.
Game twoHeroes(float weight) {
    GameGraph heavy = toy::game();
    heavy.nodes[toy::Hero].rules = {{{}, {{Change::AddY, 1.2F}}}, {{held(Button::Up)}, {{Change::SetY, -1}}}};
    return Game::from(Blend{"Mix",
                            {Game::from(toy::game()).graph, Game::from(heavy).graph},
                            {{.role = Role::Player, .terms = {{0, toy::Hero, 1}, {1, toy::Hero, weight}}}}});
}

float gravityOf(const Game& game) {
    const std::vector<Rule>& rules = game.graph->nodes[0].rules;
    return std::ranges::find(rules, "add_y ", signature)->effects.front().value;
}

} // namespace

TEST_CASE("The distance is zero to itself, and asymmetric") {
    const GameGraph game = toy::game();
    GameGraph part = game;
    part.nodes.resize(1);
    CHECK(graphDistance(game, game) == 0);
    CHECK(graphDistance(part, game) == 0);
    CHECK(graphDistance(game, part) > 0.3);
    CHECK(graphDistance(game, {}) == 1);
    CHECK(graphDistance(part, game, Half::Both, Sides::Both) == Approx(graphDistance(game, part) / 2));
}

TEST_CASE("Shared rules average by weight, and others come in from half weight") {
    const Game light = twoHeroes(0.25F);
    CHECK(gravityOf(light) == Approx(0.72));
    CHECK(Realiser(*light.recipe).fatesOf(0)[1].rules == std::vector{Fate::Scaled, Fate::Dropped});
    const Game even = withTermWeight(light, 0, 1, 1);
    CHECK(gravityOf(even) == Approx(0.9));
    CHECK(Realiser(*even.recipe).fatesOf(0)[1].rules == std::vector{Fate::Scaled, Fate::Kept});
    CHECK(gravityOf(withSourceShare(even, 1, 1)) == Approx(1.2));
}

TEST_CASE("The user's rules survive a change of weights") {
    Game game = withRuleReplaced(twoHeroes(1), 0, 0, {{}, {{Change::AddY, 0.1F}}});
    const int rules = game.graph->ruleCount();
    game = withRuleRemoved(game, 0, 0);
    game = withTermWeight(game, 0, 1, 0.6F);
    CHECK(gravityOf(game) == 0.1F);
    CHECK(game.graph->ruleCount() == rules - 1);
}

TEST_CASE("Inventing gives a playable game with rules from both, unlike either") {
    const auto [first, second] =
        GENERATE(std::pair("platformer", "mr-rescue"), std::pair("seahorse", "which-way-is-up"));
    const Expansion result = expand({{bundled(first), bundled(second)}}, {});
    CHECK(result.trial.playable);
    CHECK(result.novelty > 0.01);
    const Blend& blend = result.path.back().blend;
    for (const auto& [source, taken] : std::views::zip(blend.sources, rulesTakenFrom(blend))) {
        CHECK((taken > 0 && taken <= source->ruleCount()));
    }
    CHECK(std::ranges::count(result.graph.nodes, Role::Player, &Node::role) == 1);
    CHECK(std::ranges::is_sorted(result.path, std::greater{}, &SearchStep::score));
    CHECK_FALSE(dangersIn(result.graph, result.trial.level).empty());
    for (const Heritage& parent : result.appraisal.parents) {
        CHECK(parent.used.empty() == parent.own.empty());
    }
}

TEST_CASE("A blend is worth less for losing a parent's own move, its dangers or its handling") {
    const Game blend = toy::blend();
    const Yardstick yardstick(blend.recipe->sources);
    const float whole = yardstick.promiseOf(*blend.graph);
    const MechanicNames all = mechanicNamesOf(*blend.graph);
    const auto worthWithout = [&](const MechanicNames& lost) {
        MechanicNames rest = all;
        std::erase_if(rest, [&](std::string_view name) { return std::ranges::contains(lost, name); });
        return yardstick.worthOf(*blend.graph, rest, true);
    };
    CHECK(worthWithout({"climb"}) < worthWithout({"score"}));
    CHECK(worthWithout({"score"}) < whole);
    CHECK(worthWithout({"stomp", "hopping-enemies"}) < whole / 2); // All that is Plain's.
    CHECK(yardstick.worthOf(*blend.graph, all, false) < whole / 2);

    GameGraph floaty = *blend.graph;
    floaty.nodes[toy::Hero].rules.front().effects.front().value /= 4;
    CHECK(yardstick.promiseOf(floaty) < whole / 2);
}

TEST_CASE("The first mapping leaves no contradiction that mixing made") {
    GameGraph stomper = toy::game();
    stomper.nodes[toy::Hero].rules.push_back(
        {{meeting(Fact::LandsOn, toy::Walker)}, {{Change::Remove, 0, toy::Walker}}});
    const std::vector sources{Game::from(inStandardUnits(stomper)).graph,
                              Game::from(inStandardUnits(toy::richGame())).graph};
    Random random(GENERATE(0, 1, 2, 3));
    const Blend blend = inventMapping(sources, random);
    CHECK(conflictsOf(Realiser(blend).graph()).empty());
    CHECK(takesAfterAll(blend));
}

TEST_CASE("A seed repeats, and a search leaves pinned nodes alone") {
    ExpansionRequest request{{bundled("platformer"), bundled("mr-rescue"), bundled("which-way-is-up")},
                             bundled("seahorse")};
    const Expansion result = expand(request, {});
    REQUIRE(result.path.size() > 1);
    CHECK(expand(request, {}).graph == result.graph);

    request.start = result.path.front().blend;
    request.start->nodes[result.path[1].changed].pinned = true;
    CHECK_FALSE(std::ranges::contains(expand(request, {}).path, result.path[1].changed, &SearchStep::changed));
}

TEST_CASE("Scoring one changed node agrees with scoring the whole blend") {
    const GameGraph goal = halfOf(*bundled("which-way-is-up"), Half::Levels);
    Random random;
    MatchHeuristic quick(goal, Half::Levels);
    const Blend start =
        mapOnto(goal, Half::Levels, {bundled("platformer"), bundled("seahorse")}, kMatchingOptions, random);
    const std::vector<SearchStep> path = climb(start, quick, kMatchingOptions, random, {});
    REQUIRE(path.size() > 1);
    WholeDistance plain(goal, Half::Levels);
    for (const SearchStep& step : path) {
        CHECK(step.score == Approx(plain.consider(step.blend, kNoNode)).margin(1e-6));
    }
}

TEST_CASE("No method sees the withheld half") {
    const Method method = GENERATE(from_range(kMethods));
    const Half given = GENERATE(Half::Levels, Half::Rules);
    const std::vector sources{bundled("platformer"), bundled("mr-rescue")};
    const GameGraph goal = *bundled("which-way-is-up");
    GameGraph blinded = halfOf(goal, given);
    for (Node& node : blinded.nodes) {
        node.role = Role::Scenery;
    }
    Random first;
    Random second;
    CHECK(reconstruct(method, sources, goal, given, first, {}) ==
          reconstruct(method, sources, blinded, given, second, {}));
}
