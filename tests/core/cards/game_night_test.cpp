#include "core/cards/draft/draft_report.h"
#include "core/cards/draft/draftmancer.h"
#include "core/cards/magic/cockatrice/cockatrice_format.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/tokens.h"
#include "core/cards/plan/health.h"
#include "core/cards/print/print_run.h"
#include "core/io/json.h"
#include "tests/core/cards/samples.h"

#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::cards;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Creatures of the five colours in turn. Each letter gives a card of that rarity to each colour.
CardSet creatures(std::string_view rarities = "CCCCCCUUURRM") {
    std::string text;
    int number = 0;
    for (const char rarity : rarities) {
        for (const char color : std::string_view("WUBRG")) {
            text += fmt::format("Beast{} 2{}\nCreature - Beast ({})\n2/2\n\n", number++, color, rarity);
        }
    }
    return test::setOf(text);
}

CardSet skeletonOf(const Planner& planner, SetPlan plan) {
    CardSet set{.schema = test::magic(), .plan = std::move(plan)};
    set.cards = planner.slotsFor(set, "", planner.measures().at(kAllCards), 1);
    return set;
}

int holesIn(const CardSet& set, const Planner& planner) {
    const Health health = healthOf(set, &planner);
    int holes = 0;
    for (const PlanGroup& group : planner.groups()) {
        for (const Measure& measure : planner.measures().all()) {
            holes += health.holeAt(group.key, measure.key);
        }
    }
    return holes;
}

} // namespace

TEST_CASE("A booster has its rarities, no card twice, and no token, basic land or blank") {
    CardSet set = creatures();
    const std::size_t packed = set.cards.size();
    set.cards.append_range(test::setOf("Wisp\nToken Creature - Wisp (C)\n1/1\n\nMoor\nBasic Land - Swamp (C)").cards);
    set.cards.emplace_back();
    const Boosters boosters(set, {});
    Random random(1);
    int mythics = 0;
    for (int opened = 0; opened < 1000; ++opened) {
        const Pile booster = boosters.open(random);
        std::map<std::string, int> rarities;
        for (const std::size_t card : std::set(std::from_range, booster)) {
            ++rarities[card < packed ? set.cards[card].front()[key::kRarity] : "other"];
        }
        mythics += rarities["mythic"];
        REQUIRE(std::tuple(rarities["common"], rarities["uncommon"], rarities["rare"] + rarities["mythic"]) ==
                std::tuple(10, 3, 1));
    }
    CHECK(mythics == Approx(200).margin(40));
    CHECK(boosters.note().empty());
    CHECK(Boosters(set, {.size = 3}).open(random).size() == 3);
}

TEST_CASE("A rarity that runs short is made up from another, and too small a set is refused") {
    const Boosters cube(creatures("CRRRR"), {});
    CHECK(cube.size() == 14);
    CHECK_THAT(cube.note(), ContainsSubstring("5 common, 0 uncommon, 9 rare"));
    CardSet small = creatures("CU");
    small.cards.resize(20);
    CHECK_THROWS_WITH(Boosters(small, {}),
                      ContainsSubstring("holds 14 different cards: it has 10, besides 10 with neither"));
}

TEST_CASE("Any game has boosters, in which a rarer card comes less often") {
    CardSet set{.schema = std::make_shared<Schema>(loadSchema("hearthstone"))};
    for (int card = 0; card < 60; ++card) {
        set.cards.push_back(
            {{Face{{{key::kName, std::to_string(card) + " Imps"}, {key::kRarity, card == 0 ? "Epic" : "Common"}}}}});
    }
    const Boosters boosters(set, {});
    CHECK(boosters.size() == 15);
    CHECK(boosters.chances().at(1) == Approx(4 * boosters.chances().at(0)));
}

TEST_CASE("Bots draft equal colours equally, leave a weak one, and take the best card first") {
    const CardSet set = creatures();
    Strengths strengths(set.cards.size(), 2.5);
    const auto reportOn = [&] { return draftMany(DraftPool(set, Boosters(set, {}), strengths), 100, 1); };
    const auto shareOfRed = [](const DraftReport& report) {
        return std::ranges::fold_left(report.decks, 0.0, [](double sum, const auto& decks) {
            return sum + (decks.colors.contains('R') ? decks.share : 0);
        });
    };
    CHECK(shareOfRed(reportOn()) == Approx(0.4).margin(0.03));
    for (std::size_t red = 3; red < strengths.size(); red += 5) {
        strengths[red] = 2;
    }
    strengths[50] = 5;
    strengths[1] = 0;
    const DraftReport report = reportOn();
    CHECK(shareOfRed(report) < 0.3);
    CHECK(report.extremes(true, 1).at(0).card == 50);
    CHECK(report.extremes(false, 1).at(0).card == 1);
    CHECK(report.extremes(false, 1).at(0).last > 0.5);
}

TEST_CASE("Packs go left, then right, and a hybrid card fits either colour") {
    const CardSet set = creatures();
    const DraftPool pool(set, Boosters(set, {}), Strengths(set.cards.size(), 2.5));
    BoosterDraft draft(pool, 1);
    for (const int neighbour : {1, kSeats - 1, 1}) {
        const Pile opened = draft.packOf(0);
        draft.pick(0);
        CHECK(draft.picksOf(0).back() == opened.front());
        CHECK(draft.packOf(neighbour) == Pile(opened.begin() + 1, opened.end()));
        while (draft.turn() > 0) {
            draft.pick();
        }
    }
    CHECK(draft.isOver());
    CHECK(draft.picksOf(5).size() == 42);

    const SetRules& rules = set.schema->rules->setRules();
    const Card hybrid = test::setOf("Imp {1}{B/R}").cards[0];
    CHECK(rules.fitsDeck(hybrid, "WB"));
    CHECK_FALSE(rules.fitsDeck(hybrid, "WG"));
    CHECK_FALSE(rules.fitsDeck(test::setOf("Imp BR").cards[0], "WB"));
}

TEST_CASE("A skeleton meets its plan in every count, at any size") {
    const Planner planner(test::magic());
    for (const int size : {kSmallestPlan, 101, kUsualSetSize}) {
        const CardSet set = skeletonOf(planner, planner.usualPlan(size));
        CHECK(std::ssize(set.cards) == size);
        CHECK(holesIn(set, planner) == 0);
        CHECK(countIn(set.plan, "W", "rare") == countIn(set.plan, "G", "rare"));
    }
    const SetPlan usual = planner.usualPlan(kUsualSetSize);
    CHECK(countIn(usual, "U", "counterspell") > countIn(usual, "G", "counterspell"));
    CHECK(countIn(usual, "G", "creatures") > countIn(usual, "U", "creatures"));
}

TEST_CASE("A changed plan still adds up, is met where real sets have no example, and is saved") {
    const Planner planner(test::magic());
    SetPlan plan = planner.usualPlan(120);
    planner.setCount(plan, "", planner.measures().at("rare"), 50);
    planner.setCount(plan, "G", planner.measures().at("counterspell"), 4);
    planner.setCount(plan, "W", planner.measures().at("creatures"), 1000);
    CHECK(countIn(plan, "", "rare") == 50);
    CHECK(countIn(plan, "", "common") + countIn(plan, "", "uncommon") + countIn(plan, "", "mythic") == 70);
    CHECK(countIn(plan, "W", "creatures") == countIn(plan, "W", kAllCards));
    const CardSet set = skeletonOf(planner, plan);
    CHECK(holesIn(set, planner) == 0);
    CHECK(test::throughFile(set, ".cardset").plan == plan);
    CHECK_THROWS_WITH(test::read("bad.cardset", R"({"format": "triptych-cardset", "version": 1, "game": "magic",
                                                    "plan": {"W": {"rare": -1}}, "cards": []})"),
                      ContainsSubstring("no number of cards"));
}

TEST_CASE("Filling one hole fills the others that the same cards left") {
    const Planner planner(test::magic());
    CardSet set = skeletonOf(planner, planner.usualPlan(150));
    const auto taken = std::erase_if(set.cards, [](const Card& card) {
        return card.front()[key::kRole] == "removal" && card.front()[key::kColors] == "B";
    });
    const Health health = healthOf(set, &planner);
    REQUIRE(taken > 0);
    CHECK(std::cmp_equal(health.holeAt("B", "removal"), taken));
    set.cards.append_range(planner.slotsFor(set, "B", planner.measures().at("removal"), 0));
    CHECK(set.cards.size() == 150);
    CHECK(holesIn(set, planner) == 0);
}

TEST_CASE("Health counts removal and mechanics by how often a booster holds them") {
    CardSet set = creatures();
    set.keywords = {{"Kindle", "Gain life."}, {"Unused", ""}};
    for (int common = 0; common < 6; ++common) {
        set.cards[common].front().fields[key::kText] = "Flying, ward {2}\nWhen ~ enters, kindle 1.";
    }
    set.cards[30].front().fields[key::kText] = "When ~ enters, destroy target creature with flying.";
    set.cards[31].front().fields[key::kText] = "When ~ enters, destroy target creature.";
    const Planner planner(set.schema);
    const Health health = healthOf(set, &planner);
    const auto row = [](const auto& rows, const char* key) {
        REQUIRE(std::ranges::contains(rows, key, &Frequency::key));
        return *std::ranges::find(rows, key, &Frequency::key);
    };
    CHECK(row(health.measures, "removal").perBooster == Approx(3.0 / 15));
    CHECK(row(health.measures, "removal").isLow());
    CHECK(row(health.measures, "creatures").isHigh());
    for (const char* mechanic : {"flying", "ward", "kindle"}) {
        CHECK(row(health.mechanics, mechanic).perBooster == Approx(10 * 6.0 / 30));
    }
    CHECK(row(health.mechanics, "unused").cards == 0);
}

TEST_CASE("Cards are linked to the very tokens that they make, and the missing ones are written") {
    CardSet set =
        test::setOf("Rally 1W\nSorcery\nCreate two 1/1 white Soldier creature tokens and a Treasure token.\n\n"
                    "Muster 2R\nSorcery\nCreate a 2/2 red Soldier creature token with haste and trample.\n\n"
                    "Big\nToken Creature - Soldier\nHaste, trample\n2/2\n\nSoldier\nToken Creature - Soldier\n1/1\n\n"
                    "Hex B\nInstant\nDestroy target Soldier token.\n\n"
                    "Nest 3G\nSorcery\nCreate a 3/3 green Bird creature token with flying and \"~ can't block.\"\n\n"
                    "Call W\nSorcery\nEnlist.\n\n"
                    "Ysolde 2U\nPlaneswalker - Ysolde\n-7: You get an emblem with \"You win ties.\"\n4\n\n"
                    "Tide\nEmblem - Ysolde\nYou win ties.");
    set.keywords = {{"Enlist", "Create a 1/1 white Soldier creature token."}};
    const TokenLinks links = linkTokens(set);
    CHECK(links.tokensOf == std::map<std::size_t, Pile>{{0, {3}}, {1, {2}}, {6, {3}}, {7, {8}}});
    REQUIRE(links.missing.size() == 2);
    CHECK(links.missing[0].front()[key::kTypes] == "Artifact");
    CHECK(links.missing[1].front()[key::kText] == "Flying\n~ can't block.");
    CHECK(links.missing[1].front()[key::kColors] == "G");
    set.cards.append_range(links.missing);
    CHECK(linkTokens(set).missing.empty());

    const std::string database = formatCockatrice(set);
    CHECK_THAT(database, ContainsSubstring("<reverse-related>Muster</reverse-related>"));
    CHECK(formatCockatrice(test::read("again.xml", database).set) == database);
}

TEST_CASE("A list for Draftmancer has ratings, slots and tokens, and nothing that trips its parser") {
    CardSet set = creatures();
    set.title = "Odd } Title";
    set.cards.append_range(test::setOf("Plan F {C/W}{U}\nSorcery (R)\n[+1: Create a 1/1 Wisp creature token.\n\n"
                                       "Beast0 G\nCreature - Elk (C)\n1/1\n//\nStag\nCreature - Elk\n3/3\n\n"
                                       "Wisp\nToken Creature - Wisp\n1/1")
                               .cards);
    const DraftmancerList list(set, {});
    const std::string text = list.format(Strengths(set.cards.size(), 3.456), [](std::size_t card, std::size_t side) {
        return fmt::format("{}-{}.png", card, side);
    });
    const std::size_t start = text.find('\n');
    const std::string section = text.substr(start, text.find("[Settings]") - start);
    CHECK(std::ranges::count(section, '[') == std::ranges::count(section, ']'));
    CHECK_FALSE(text.contains("Odd }"));
    const Json cards = parseJson(section, {});
    CHECK(cards.at(0)["rating"] == 3.46);
    CHECK(cards.at(60)["mana_cost"] == "{U}");
    CHECK(cards[60]["oracle_text"].get<std::string>().starts_with("[+1"));
    CHECK(cards[60]["related_cards"] == Json::array({"Wisp"}));
    CHECK(cards.at(61)["name"] == "Beast0 2");
    CHECK(cards[61]["back"]["image_uris"]["en"] == "61-1.png");
    for (const char* lines : {"[Rare(1)]\n2 Beast45\n", "\n1 Beast55\n", "\n2 Plan F (CUS) 61\n", "[Common(10)]\n"}) {
        CHECK_THAT(text, ContainsSubstring(lines));
    }
    CHECK_FALSE(text.contains("\n1 Wisp"));
    CHECK_THAT(list.omissions(), ContainsSubstring("{C/W}"));
}

TEST_CASE("A print run has each card's copies, as people type them", "[tables]") {
    CardSet set = test::read("set.csv", "Name,Copies\nOwl,3\nCub,-\nElk,0\nYak,2x\nAnt,2.0\n").set;
    CHECK(printRunOf(set, {}).cards == Pile{0, 0, 0, 1, 3, 3, 4, 4});
    CHECK(printRunOf(set, {.only = cardsNamed(set, std::array<std::string, 2>{"ELK", "cub"}), .copies = 2}).cards ==
          Pile{2, 1, 1});
    CHECK_THROWS_WITH(cardsNamed(set, std::array<std::string, 1>{"Gnu"}), ContainsSubstring("no card named \"Gnu\""));
    set.cards[1].front().fields[key::kCopies] = "a few";
    CHECK_THROWS_WITH(printRunOf(set, {}), ContainsSubstring("card 2 \"Cub\": copies should be"));
}
