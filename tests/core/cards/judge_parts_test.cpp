#include "core/cards/magic/judge/abilities.h"
#include "core/cards/magic/judge/appraisal.h"
#include "core/cards/magic/judge/familiarity.h"
#include "core/cards/magic/judge/forest.h"
#include "tests/core/cards/samples.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::faceOf;

namespace {

float worthOf(const std::string& text) {
    return std::ranges::fold_left(abilitiesOf(faceOf("A 2G\nCreature - Elf\n" + text + "\n2/2")), 0.F,
                                  [](float sum, const Ability& ability) { return sum + ability.worth(); });
}

} // namespace

TEST_CASE("An ability is worth more for doing more, more often, more surely or for less") {
    const auto [less, more] = GENERATE(table<std::string, std::string>({
        {"When ~ enters, draw a card.", "When ~ enters, draw three cards."},
        {"When ~ enters, draw a card.", "At the beginning of your upkeep, draw a card."},
        {"When ~ enters, if you control a Goblin, draw a card.", "When ~ enters, draw a card."},
        {"When ~ enters, target opponent draws a card.", "When ~ enters, scry 1."},
        {"{4}, {T}: Draw a card.", "{T}: Draw a card."},
        {"{T}: Draw a card.", "{0}: Draw a card."},
        {"When ~ dies, create a 1/1 white Bird creature token.",
         "When ~ dies, create a 1/1 white Bird creature token with flying."},
        {"When ~ enters, destroy target creature you control.", "When ~ enters, destroy target creature."},
        {"When ~ enters, choose one —\n• Draw a card.\n• You gain 3 life.",
         "When ~ enters, draw a card and you gain 3 life."},
        {"Muster 2", "Muster 2 (When this creature enters, create two 1/1 red Soldier creature tokens.)"},
        {"When ~ enters, ponder.", "When ~ enters, ponder. (Draw a card.)"},
    }));
    INFO(less << " against " << more);
    CHECK(worthOf(less) < worthOf(more));
}

TEST_CASE("Text of any shape has an anatomy of one size") {
    const Anatomy plain(faceOf("A 2G\nCreature - Elf\n2/2"));
    const std::string text =
        GENERATE(as<std::string>(), "(", "• <>)", "When", "{99999999999}: {", "Equip 2147483647",
                 "Create 2147483647 2147483647/2147483647 tokens for each /", "<x>\n(abcde)(", std::string(5000, '/'));
    const Anatomy odd(Face{.fields = {{key::kText, text}}});
    CHECK(odd.details().size() == plain.details().size());
    CHECK(odd.totalsAt(3).size() == plain.totalsAt(3).size());
    CHECK(std::ranges::all_of(odd.totalsAt(3), [](float total) { return std::abs(total) < 20; }));
}

TEST_CASE("Prices are learned from the costs of the cards given") {
    std::vector<Face> faces;
    const auto ox = [](int cost, const char* keyword, int size) {
        return faceOf(fmt::format("A {0}\nCreature - Ox (C)\n{1}\n{2}/{2}", cost, keyword, size));
    };
    for (const int size : {1, 2, 4, 5}) {
        faces.append_range(std::vector(60, ox(size, "Flying", size)));
        faces.append_range(std::vector(60, ox(size + 3, "Vigilance", size)));
    }
    JudgeTables tables;
    const auto [offers, manaValues] = offersOf(*test::magic(), faces);
    learnPriceNetwork(offers, manaValues, tables);
    const auto unseen = offersOf(*test::magic(), std::vector{ox(1, "Flying", 3), ox(1, "Vigilance", 3)}).first;
    CHECK(std::abs(PriceNetwork(tables).priceOf(unseen[0]).mean - 3) < 1);
    CHECK(std::abs(PriceNetwork(tables).priceOf(unseen[1]).mean - 6) < 1);
    tables.numbers["price_phrases"].pop_back();
    CHECK_THROWS_WITH(PriceNetwork(tables), ContainsSubstring("price_phrases"));
}

TEST_CASE("Wording is strange for its words, and not for its numbers, mana or subtypes") {
    JudgeTables tables;
    learnWording(std::vector{faceOf("A 1\nArtifact\n{2}: Target Goblin gets +1/+1.")}, tables);
    CHECK(strangenessOf(tables, "{G}: Target Moth gets +3/+2.") == 0);
    CHECK(strangenessOf(tables, "{2}: Target Goblin sings a song.") > 0.2);
}

TEST_CASE("Trees learn what two inputs do together, and damaged ones are refused") {
    std::vector<std::vector<float>> inputs(24);
    std::vector<float> targets;
    for (int row = 0; row < 200; ++row) {
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            inputs[input].push_back(static_cast<float>((row >> (input % 2)) & 1));
        }
        targets.push_back(inputs[0].back() == inputs[1].back() ? 1 : -1);
    }
    std::vector<float> nodes = growForest(inputs, targets);
    std::vector<float> input(inputs.size());
    CHECK(askForest(nodes, input) > 0.4);
    for (std::size_t index = 0; index < input.size(); index += 2) {
        input[index] = 1;
    }
    CHECK(askForest(nodes, input) < -0.4);
    CHECK_THROWS_WITH(askForest(nodes, {}), ContainsSubstring("damaged"));
    nodes.resize(4);
    CHECK_THROWS_WITH(askForest(nodes, input), ContainsSubstring("damaged"));
}
