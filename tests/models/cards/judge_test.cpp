#include "core/cards/completion/completer.h"
#include "core/cards/magic/judge/strength.h"
#include "core/cards/magic/keys.h"
#include "core/common/mapped.h"
#include "models/cards/lstm_card_model.h"
#include "tests/core/cards/samples.h"
#include "tests/models/cards/shipped.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::faceOf;
using test::shipped;

namespace {

Verdict verdictOf(std::string_view card) {
    return verdictOn(shipped(), faceOf(card)).value();
}

std::vector<Face> completed(decltype(Face::fields) given, int count = 3) {
    return mapped(completeCard(shipped(), {.given = {.fields = std::move(given)}, .count = count}), &Completion::face);
}

} // namespace

TEST_CASE("A card far off its cost is called so, and is fair at the cost offered") {
    const auto [card, balance] = GENERATE(table<std::string, Balance>({
        {"A R\nCreature - Dragon (R)\nFlying\n5/5", Balance::Strong},
        {"A U\nInstant (C)\nDraw four cards.", Balance::Strong},
        {"A 5GG\nCreature - Bear (C)\n2/2", Balance::Weak},
        {"A RRRRRRR\nInstant (C)\n~ deals 2 damage to any target.", Balance::Weak},
    }));
    INFO(card);
    Face face = faceOf(card);
    const Verdict before = verdictOn(shipped(), face).value();
    CHECK(before.balance == balance);
    face.fields[key::kManaCost] = before.fairCost;
    const Verdict after = verdictOn(shipped(), face).value();
    CHECK(after.balance == Balance::Fair);
    CHECK((after.strength.value < before.strength.value) == (balance == Balance::Strong));
}

TEST_CASE("A land that does too much is strong, and has no cost to offer") {
    for (const std::string text : {"{T}: Add {B}{B}{B}.", "{T}: Create a 2/2 white Soldier creature token."}) {
        const Verdict verdict = verdictOf("A\nLand (U)\n" + text);
        CHECK(verdict.balance == Balance::Strong);
        CHECK(verdict.fairCost.empty());
    }
    CHECK(verdictOf("A\nLand (C)\n~ enters tapped.\n{T}: Add {B} or {G}.").balance == Balance::Fair);
}

TEST_CASE("Vetting gives the same alarms as judging") {
    const std::vector faces{faceOf("A G\nInstant (C)\nCounter target spell.\nDraw two cards.")};
    const Verdict quick = shipped().language().judge->vet(shipped(), faces).front();
    const Verdict full = shipped().language().judge->judge(shipped(), faces).front();
    CHECK(quick.balance == Balance::Strong);
    CHECK(quick.fairCost == full.fairCost);
    CHECK(quick.offColor.size() == full.offColor.size());
}

TEST_CASE("A cost keeps its colours and its X at any mana value") {
    CHECK(costWithValue("{X}{1}{R}", 4) == "{X}{3}{R}");
    CHECK(costWithValue("{3}{G}{G}{G}", 2) == "{G}{G}");
    CHECK(costWithValue("{2}{W}{U}", 0) == "{W}{U}");
    CHECK(costWithValue("{4}", 0) == "{0}");
}

TEST_CASE("A bomb is stronger than a filler, each within its interval, and its ability is the reason") {
    const std::string bomb = "A 3WW\nCreature - Angel (R)\nFlying, lifelink\nWhen ~ enters, create two 1/1 white "
                             "Soldier creature tokens.\n4/4";
    const Strength high = verdictOf(bomb).strength;
    const Strength low = verdictOf("A 4W\nCreature - Ox (C)\n3/5").strength;
    CHECK(high.value > low.value + 1);
    CHECK(low.low < low.value);
    CHECK(low.value < low.high);
    const auto reasons = shipped().language().judge->explain(shipped(), faceOf(bomb));
    CHECK(std::ranges::any_of(
        reasons, [](const Reason& reason) { return reason.what.contains("Soldier") && reason.change > 0; }));
}

TEST_CASE("An effect in the wrong colour is named, with the colour that gets it") {
    const auto [wrong, right, text] = GENERATE(table<char, char, std::string>({
        {'G', 'U', "Counter target spell"},
        {'U', 'R', "~ deals 3 damage to any target"},
        {'W', 'B', "Target opponent discards two cards"},
    }));
    const auto found = verdictOf(std::string("A 1") + wrong + "\nInstant (C)\n" + text + ".").offColor;
    REQUIRE(found.size() == 1);
    CHECK(found[0].effect == text);
    CHECK(found[0].colors.starts_with(right));
    CHECK(verdictOf(std::string("A ") + wrong + right + "\nInstant (C)\n" + text + ".").offColor.empty());
}

TEST_CASE("Tokens, cards without a type and unreadable costs get no verdict") {
    CHECK_FALSE(verdictOn(shipped(), faceOf("Token Creature - Bird\nFlying\n1/1")));
    CHECK_FALSE(verdictOn(shipped(), {}));
    CHECK_FALSE(verdictOn(shipped(), {.fields = {{key::kTypes, "Instant"}, {key::kManaCost, "{q"}}}));
}

TEST_CASE("Strength is learned from the scores that it is given") {
    std::vector<Face> faces;
    std::vector<double> scores;
    for (const std::string size : {"1/1", "2/1", "1/3", "2/2", "3/2", "2/4", "3/3", "4/3", "4/4", "5/5"}) {
        for (const bool flies : {false, true}) {
            faces.push_back(
                faceOf(std::string("A 2W\nCreature - Ox (C)\n") + (flies ? "Flying\n" : "Vigilance\n") + size));
            scores.push_back(flies ? -1 : 1);
        }
    }
    JudgeTables tables;
    const Appraiser appraiser(shipped().language().judge->tables());
    learnStrength(appraiser.appraise(shipped(), faces), scores, std::vector(faces.size(), 0), Evidence::Full, tables);
    const auto unseen = appraiser.appraise(shipped(), std::vector{faceOf("A 2U\nCreature - Crab (C)\nFlying\n2/3"),
                                                                  faceOf("A 2U\nCreature - Crab (C)\nVigilance\n2/3")});
    CHECK(predictScore(tables, unseen[0], 3) < -0.3);
    CHECK(predictScore(tables, unseen[1], 3) > 0.3);
    tables.numbers["places"].pop_back();
    CHECK_THROWS_WITH(predictScore(tables, unseen[0], 3), ContainsSubstring("places"));
}

TEST_CASE("Names that the game's makers coined are known") {
    const Judge& judge = *shipped().language().judge;
    CHECK(judge.hasCoinedWord("Maw of Gix"));
    CHECK(judge.hasCoinedWord("Urza's Vampire"));
    CHECK(judge.hasCoinedWord("Storm Fleet Vampire"));
    CHECK_FALSE(judge.hasCoinedWord("Midnight Stalker"));
}

TEST_CASE("Completions raise none of the judge's alarms") {
    for (const Face& face : completed({{key::kTypes, "Creature"}, {key::kManaCost, "{1}{G}"}}, 8)) {
        INFO(test::printed({{face}}));
        CHECK_FALSE(verdictOn(shipped(), face)->raisesAlarm());
    }
}
