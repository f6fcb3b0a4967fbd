#include "core/cards/card_finder.h"
#include "core/cards/editing.h"
#include "core/cards/games/games.h"
#include "core/cards/language/tokenizer.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/printed_text.h"
#include "core/cards/rules_text.h"
#include "core/cards/set_survey.h"
#include "core/common/random.h"
#include "tests/core/cards/samples.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::faceOf;
using test::magic;

namespace {

Entry entry(const std::string& key) {
    const auto entries = entriesOf(*magic());
    return *std::ranges::find(entries, key, &Entry::key);
}

} // namespace

TEST_CASE("Costs are read as designers type them") {
    const auto [typed, cost] = GENERATE(table<std::string, std::string>({{"2U", "{2}{U}"},
                                                                         {"2u", "{2}{U}"},
                                                                         {"{2}{U}", "{2}{U}"},
                                                                         {"U2", "{2}{U}"},
                                                                         {"10", "{10}"},
                                                                         {"0", "{0}"},
                                                                         {"XX", "{X}{X}"},
                                                                         {"G/WG/W", "{G/W}{G/W}"},
                                                                         {"{W/G}", "{G/W}"},
                                                                         {"{p/b}", "{B/P}"}}));
    CHECK(parseManaCost(typed) == cost);
}

TEST_CASE("A bad cost names its bad symbol") {
    CHECK_THROWS_WITH(parseManaCost("2Q"), ContainsSubstring("Q"));
    CHECK_THROWS_AS(parseManaCost("{2"), Error);
}

TEST_CASE("A cost settles mana value and colours") {
    CHECK(manaValueOf("{X}{2}{G/W}{2/B}{R/P}") == 6);
    CHECK(colorsOf("{X}{2}{G/W}{R/P}") == "WRG");
}

TEST_CASE("Any dash and letter case gives the same types") {
    Face face;
    setTypeLine(face, GENERATE("Legendary Creature — Elf Druid", "legendary creature - elf druid",
                               "Legendary Creature -- Elf Druid", "LEGENDARY CREATURE --- Elf Druid"));
    CHECK(face[key::kSupertypes] == "Legendary");
    CHECK(face[key::kTypes] == "Creature");
    CHECK(face[key::kSubtypes] == "Elf Druid");
}

TEST_CASE("Every self-reference and era of wording is the same to the model") {
    const std::string text =
        GENERATE("When ~ enters, draw a card.", "When CARDNAME enters the battlefield, draw a card.",
                 "When Reed Owl enters, draw a card.", "When this creature enters, draw a card. (Nice.)");
    const Face face = faceOf("Reed Owl 1U\nCreature - Bird\n" + text + "\n1/1");
    CHECK(magic()->rules->canonicalText(face) == "When ~ enters, draw a card.");
    CHECK(face[key::kText] == text);
}

TEST_CASE("Another game's text is not read as Magic's") {
    const Face face{
        .fields = {{key::kName, "Reed Owl"},
                   {key::kText, "+1: When this creature enters the battlefield, Reed Owl’s foe naps. (Nice.)"}}};
    CHECK(plainRules().canonicalText(face) == "+1: When this creature enters the battlefield, ~'s foe naps.");
    CHECK(magic()->rules->canonicalText(face) == "[+1]: When ~ enters, ~'s foe naps.");
}

TEST_CASE("Rules text survives being split into tokens") {
    const std::string text =
        GENERATE("Flying, ward {2}\n{1}{G}, {T}: Target creature gets +1/-1 until end of turn.",
                 "Choose one —\n• Draw a card.\n• Its owner's hand can't be revealed.",
                 "[+1]: Scry 2.\n[−7]: You get an emblem with \"Creatures you control have flying.\"");
    CHECK(joinRulesText(splitRulesText(text)) == text);
}

TEST_CASE("A set's own keyword is printed with its reminder, and ~ with the name") {
    const Face face = faceOf("Reed Owl 1U\nCreature - Bird\nWhen ~ dies, kindle 2.\n1/1");
    CHECK(printedTextOf(*magic(), face, {{"Kindle", "Scry {param1}."}}).rules ==
          "When Reed Owl dies, kindle 2. (Scry 2.)");
}

TEST_CASE("Typing tells a blank from none, and keeps what it cannot understand") {
    Face face;
    typeInto(*magic(), face, entry("manaCost"), "2uu");
    CHECK(face[key::kManaCost] == "{2}{U}{U}");
    CHECK(typedValue(*magic(), face, entry("manaValue")) == "4");
    typeInto(*magic(), face, entry("manaCost"), "2q");
    CHECK(face[key::kManaCost] == "2q");
    typeInto(*magic(), face, entry("manaCost"), "-");
    CHECK(typedValue(*magic(), face, entry("manaCost")) == "(none)");
    typeInto(*magic(), face, entry("manaCost"), " ");
    CHECK(face.fields.empty());
}

TEST_CASE("An edit clears only what the model chose to suit the old value") {
    Face face = faceOf("Reed Owl 1U\nCreature - Bird\nWhen Reed Owl dies, scry 1.\n1/1");
    face.generated = {key::kText, key::kPower, key::kManaCost};

    typeInto(*magic(), face, entry("name"), "Fen Owl");
    CHECK(face[key::kText] == "When ~ dies, scry 1.");
    typeInto(*magic(), face, entry("colors"), "g");
    CHECK_FALSE(face.has(key::kManaCost));
    typeInto(*magic(), face, entry("type"), "Enchantment");
    CHECK_FALSE(face.has(key::kPower));
    CHECK(face[key::kToughness] == "1");
}

TEST_CASE("A finished card offers the model only its designer's fields") {
    Card card{{faceOf("Reed Owl 1U\nCreature - Bird (C)\nFlying\n1/1\nNotes: mine")}};
    card.front().generated = {key::kText};
    CHECK_FALSE(promptFor(*magic(), card).front().has(key::kText));
    CHECK_FALSE(promptFor(*magic(), card).front().has(key::kNotes));
    card.front().fields.erase(key::kName);
    CHECK(promptFor(*magic(), card).front()[key::kText] == "Flying");
}

TEST_CASE("A set is counted, searched and sorted") {
    const CardSet set = test::setOf("Giant 9G\nCreature - Giant (R)\n9/9\n\nSpark R\nInstant (C)\nDraw a card.\n\n"
                                    "Pact 1WB\nInstant (M)\nDraw two cards.\n\nWisp\nToken Creature - Wisp\n1/1");
    const auto tallies = tallySet(set);
    using Counts = std::vector<std::pair<std::string, int>>;
    CHECK(tallies.at(0).counts ==
          Counts{{"0", 0}, {"1", 1}, {"2", 0}, {"3", 1}, {"4", 0}, {"5", 0}, {"6", 0}, {"7+", 1}});
    CHECK(tallies.at(1).counts == Counts{{"W", 0}, {"U", 0}, {"B", 0}, {"R", 1}, {"G", 1}, {"Multi", 1}, {"None", 0}});
    CHECK(tallies.at(2).counts == Counts{{"Creature", 1}, {"Instant", 2}});

    std::vector<FrozenCard> cards;
    for (const Card& card : set.cards | std::views::take(3)) {
        cards.push_back(std::make_shared<const Card>(card));
    }
    CardFinder finder;
    finder.follow(*set.schema, cards, nullptr);
    CHECK(finder.find("DRAW instant") == std::vector<std::size_t>{1, 2});
    const Entry cost = entry("manaCost");
    finder.follow(*set.schema, cards, &cost);
    CHECK(finder.find("") == std::vector<std::size_t>{1, 2, 0});
    const Entry rarity = entry("rarity");
    finder.follow(*set.schema, cards, &rarity);
    CHECK(finder.find("") == std::vector<std::size_t>{1, 0, 2});
}

TEST_CASE("A finder that has followed any edits finds what a new one does") {
    const CardSet set = test::setOf("Giant 9G\nCreature - Giant (R)\n9/9\n\nSpark R\nInstant (C)\nDraw a card.\n\n"
                                    "Pact 1WB\nInstant (M)\nDraw two cards.");
    const std::array sortings{entry("manaCost"), entry("name")};
    const Entry* sorting = nullptr;
    Random random;
    std::vector<FrozenCard> cards;
    CardFinder follower;
    for (int edit = 0; edit < 300; ++edit) {
        for (int change = random.between(1, 3); change > 0; --change) {
            if (!cards.empty() && random.chance(0.7)) {
                cards.erase(cards.begin() + random.between(0, std::ssize(cards) - 1));
            }
            if (random.chance(0.8)) {
                cards.insert(cards.begin() + random.between(0, std::ssize(cards)),
                             std::make_shared<const Card>(random.pick(set.cards)));
            }
        }
        sorting = random.chance(0.1) ? (random.chance(0.3) ? nullptr : &random.pick(sortings)) : sorting;
        CardFinder fresh;
        fresh.follow(*set.schema, cards, sorting);
        follower.follow(*set.schema, cards, sorting);
        REQUIRE(follower.find("") == fresh.find(""));
        REQUIRE(follower.find("draw") == fresh.find("draw"));
    }
}

TEST_CASE("A bad schema is refused with its file and field") {
    CHECK_THROWS_WITH(
        parseSchema(
            R"({"format": "triptych-card-game", "version": 1, "id": "g", "fields": [{"key": "name", "kind": "tune"}]})",
            "g.json"),
        ContainsSubstring("g.json") && ContainsSubstring("field 1") && ContainsSubstring("tune"));
}
