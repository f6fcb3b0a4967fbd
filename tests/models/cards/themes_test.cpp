#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/printed_text.h"
#include "core/cards/themes/cycle.h"
#include "core/cards/themes/kin.h"
#include "core/cards/themes/set_completion.h"
#include "core/cards/themes/themed_completion.h"
#include "core/io/text.h"
#include "models/cards/lstm_card_model.h"
#include "tests/core/cards/samples.h"

#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;
using test::faceOf;

namespace {

const Keyword kKindle{"Kindle", "You gain {number} life, then scry {number}."};
const Keyword kSurge{"Onrush", "You may cast this spell for {cost} if you attacked this turn."};
const Keyword kBarbs{"Barbs", "Whenever this creature blocks, it deals {param1} damage to the creature it blocks."};

const CardModel& model() {
    static const auto loaded = loadCardModel(defaultCardModelPath(*test::magic()), Device::Cpu);
    return *loaded;
}

std::shared_ptr<SetContext> contextOf(std::vector<Keyword> keywords, std::string_view cards = "Land") {
    CardSet set = test::setOf(cards);
    set.keywords = std::move(keywords);
    return std::make_shared<SetContext>(SetContext::of(set));
}

std::string written(const Keyword& keyword, std::string_view card, std::string_view examples = "Land") {
    const Mechanic mechanic(model(), *contextOf({keyword}, examples), keyword);
    const Face face = faceOf(card);
    Random random;
    const auto parameters = mechanic.drawParameters(face, manaValueOf(face[key::kManaCost]), random);
    return mechanic.writeOn(face, parameters, random).face[key::kText];
}

bool has(const Face& face, const Keyword& keyword) {
    return !keywordUsesIn(face[key::kText], {&keyword, 1}).empty();
}

} // namespace

TEST_CASE("A keyword is worded as its reminder implies") {
    CHECK(written(kKindle, "Zap R\nInstant\nDraw a card.") == "Draw a card.\nKindle 1.");
    CHECK(written(kKindle, "Axe 1\nArtifact - Equipment\nEquipped creature gets +1/+0.\nEquip {1}") ==
          "Equipped creature gets +1/+0.\nWhen Axe enters, kindle 1.\nEquip {1}");
    CHECK(written(kSurge, "Ox 3G\nCreature - Ox\nTrample\n{T}: Scry 1.\n4/4") ==
          "Trample\nOnrush {2}{G}\n{T}: Scry 1.");
    CHECK(written({"Echoing", "You may cast this card from your graveyard for {param1}."}, "Zap R\nInstant\nScry 1.")
              .starts_with("Scry 1.\nEchoing {"));
}

TEST_CASE("The set's own cards show a keyword's parameters, types and colours") {
    const Keyword tide{"Tide", "You may cast this spell for {param1}."};
    const std::string cards = "A 4U\nSorcery\nTide {1}{U}\n\nB 4U\nSorcery\nTide {1}{U}\n\nC 4B\nSorcery\nTide {1}{B}";
    CHECK(written(tide, "D 5B\nSorcery\nScry 1.", cards) == "Tide {2}{B}\nScry 1.");
    const Mechanic mechanic(model(), *contextOf({tide}, cards), tide);
    CHECK(mechanic.types() == std::vector<std::string>{"Sorcery"});
    CHECK(mechanic.colors() == "UB");
    CHECK_FALSE(mechanic.suits(faceOf("E 1G\nSorcery")));
    CHECK(Mechanic(model(), *contextOf({kBarbs}), kBarbs).types() == std::vector<std::string>{"Creature"});
}

TEST_CASE("A skeleton gets each mechanic at its share, on the cards that it suits") {
    CardSet set{.schema = test::magic(), .keywords = {kBarbs, kKindle}};
    set.keywords[0].share = 20;
    set.keywords[0].colors = "RG";
    set.keywords[1].share = 30;
    for (int slot = 0; slot < 10; ++slot) {
        set.cards.push_back(
            {{faceOf(fmt::format("Type: {}\nColors: {}", slot < 5 ? "Creature" : "Instant", "WUBRG"[slot % 5]))}});
    }
    const auto filled = completeSet(model(), set, {});
    int kindled = 0;
    for (const auto& [index, card, refusal] : filled) {
        INFO(test::printed(card));
        CHECK(has(card.front(), kBarbs) == (index == 3 || index == 4));
        CHECK(findProblems(*test::magic(), card.front()).empty());
        kindled += has(card.front(), kKindle) ? 1 : 0;
    }
    CHECK(kindled == 3);
    CHECK_THAT(printedTextOf(*set.schema, filled.at(3).card.front(), set.keywords).rules,
               ContainsSubstring("(Whenever this creature blocks, it deals "));
    CHECK(findShortfalls(model(), set, filled).empty());
    set.keywords[0].share = 50;
    CHECK_THAT(findShortfalls(model(), set, filled).at(0), StartsWith("Barbs is on 2 of the 5 cards"));
}

TEST_CASE("A keyword that is asked for is on every result, and is paid for") {
    const Keyword windfall{"Windfall", "When this creature enters, draw two cards."};
    const auto totalCost = [&](const std::vector<std::string>& keywords) {
        int total = 0;
        for (const Completion& completion :
             completeInSet(model(), {.given = faceOf("Type: Creature\nColors: U\nPT: 2/2"),
                                     .count = 8,
                                     .keywords = keywords,
                                     .set = contextOf({windfall})})) {
            CHECK(has(completion.face, windfall) == !keywords.empty());
            total += manaValueOf(completion.face[key::kManaCost]);
        }
        return total;
    };
    CHECK(totalCost({"windfall"}) > totalCost({}) + 3);

    const Face given = faceOf("Given 1R\nInstant (C)");
    const Face face =
        completeInSet(model(), {.given = given, .keywords = {"Kindle 7"}, .set = contextOf({kKindle})}).at(0).face;
    CHECK_THAT(face[key::kText], ContainsSubstring("Kindle 7."));
    CHECK(face[key::kManaCost] == "{1}{R}");
}

TEST_CASE("An ability word is continued by the model") {
    const Keyword dawn{"Dawn", "Whenever you gain life, ..."};
    const Face face = completeInSet(model(), {.keywords = {"Dawn"}, .set = contextOf({dawn})}).at(0).face;
    CHECK_THAT(face[key::kText], StartsWith("Dawn — Whenever you gain life, "));
    CHECK_FALSE(printedTextOf(*test::magic(), face, {dawn}).rules.contains("..."));
}

TEST_CASE("An archetype steers the cards of its colours, and leaves no brief on them") {
    const auto set = contextOf({kKindle});
    set->archetypes["BR"] = {"make treasure tokens", "Kindle"};
    const auto countThemed = [&](const char* colors) {
        const auto results = completeInSet(
            model(), {.given = faceOf(fmt::format("Type: Creature\nColors: {}", colors)), .count = 4, .set = set});
        return std::ranges::count_if(results, [](const Completion& one) {
            CHECK_FALSE(one.face.has(key::kBrief));
            return one.face[key::kText].contains("Treasure") && has(one.face, kKindle);
        });
    };
    CHECK(countThemed("BR") >= 3);
    CHECK(countThemed("WU") == 0);
}

TEST_CASE("A cycle keeps the frame of a card, and changes its effect with its colour") {
    const auto faces = writeCycle(
        model(), faceOf("Harbour Lamplighter 2W\nCreature - Human (U)\nWhen ~ enters, you gain 3 life.\n2/2"), {});
    REQUIRE(faces.size() == 4);
    std::set<std::string> effects;
    for (std::size_t step = 0; step < faces.size(); ++step) {
        const Face& face = faces[step];
        INFO(test::printed({{face}}));
        CHECK(face[key::kManaCost] == fmt::format("{{2}}{{{}}}", "UBRG"[step]));
        CHECK(face[key::kRarity] + face[key::kPower] + face[key::kToughness] == "uncommon22");
        CHECK_THAT(face[key::kName], EndsWith(" Lamplighter"));
        CHECK_THAT(face[key::kText], StartsWith("When " + face[key::kName] + " enters, "));
        CHECK(findProblems(*test::magic(), face).empty());
        CHECK(face.withoutGenerated().fields.empty());
        effects.insert(face[key::kText].substr(face[key::kText].find(',')));
    }
    CHECK(effects.size() == 4);
}

TEST_CASE("A cycle of Hawks is one of Birds") {
    for (const Face& face : writeCycle(model(), faceOf("Battle Hawk 1W\nCreature - Bird (C)\nFlying\n2/1"), {})) {
        CHECK(face[key::kSubtypes] == "Bird");
    }
}

TEST_CASE("A cycle whose colours make the difference is only recoloured") {
    CHECK(rotateColors("Sacrifice an Island: Add {U}{W/U}. Target nonblue creature gains islandwalk.", 1) ==
          "Sacrifice a Swamp: Add {B}{U/B}. Target nonblack creature gains swampwalk.");
    const auto faces = writeCycle(model(), faceOf("Idol of Dawn 2\nArtifact (C)\n{T}: Add {W}."), {});
    CHECK(faces.at(2)[key::kText] == "{T}: Add {R}.");
    CHECK_THAT(faces.at(2)[key::kName], StartsWith("Idol of "));
    CHECK_THROWS_WITH(writeCycle(model(), faceOf("Idol 2\nArtifact (C)\n{T}: Scry 1."), {}),
                      ContainsSubstring("no colour"));
    CHECK_THROWS_WITH(writeCycle(model(), faceOf("Type: Instant\nColors: W"), {}), ContainsSubstring("blanks"));
}

TEST_CASE("More like a card are more like it than others of its kind, and no copies") {
    const GameRules& rules = *test::magic()->rules;
    const Face original = faceOf("Cinder 1R\nInstant (C)\n~ deals 3 damage to target creature. Scry 1.");
    double alike = 0;
    for (const Face& face : writeMoreLike(model(), original, {.count = 4})) {
        CHECK(face[key::kTypes] + printedColors(face) + face[key::kRarity] == "InstantRcommon");
        CHECK(gistOf(rules, face) != gistOf(rules, original));
        alike += likeness(rules, original, face);
    }
    for (const Completion& other : completeCard(model(), {.given = faceOf("Type: Instant\nColors: R"), .count = 4})) {
        alike -= likeness(rules, original, other.face);
    }
    CHECK(alike > 0.3);
}

TEST_CASE("Themes are kept by a .cardset, and named by an export that drops them") {
    CardSet set = test::setOf("Zap R\nInstant\nScry 1.");
    set.keywords = {{"Kindle", "Scry 1.", "", 12, {"Instant", "Aura"}, "WU"}};
    set.archetypes["UG"] = {"ramp", "Kindle"};
    set.world = {{"Saltmarsh"}, {"the Wreckers"}, {"Ysolde"}};
    const CardSet back = test::throughFile(set, ".cardset");
    CHECK((back.keywords == set.keywords && back.archetypes == set.archetypes && back.world == set.world));
    const test::TempFolder folder;
    CHECK_THAT(writeCardFile(set, folder / "set.mse-set"),
               ContainsSubstring("archetypes") && ContainsSubstring("places") && ContainsSubstring("shares"));
    const auto readWith = [](const std::string& keys) {
        test::read("bad.cardset",
                   R"({"format": "triptych-cardset", "version": 1, "game": "magic", "cards": [], )" + keys + "}");
    };
    CHECK_THROWS_WITH(readWith(R"("archetypes": {"WW": {}})"), ContainsSubstring("\"WW\" is no pair"));
    CHECK_THROWS_WITH(readWith(R"("keywords": [{"name": "A", "share": 101}])"), ContainsSubstring("share of \"A\""));
    CHECK_THROWS_WITH(readWith(R"("world": {"places": 3})"), ContainsSubstring("the world: "));
}
