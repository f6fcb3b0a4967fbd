#include "core/cards/completion/forecast.h"
#include "core/cards/games/games.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/themes/reroll.h"
#include "core/cards/themes/set_completion.h"
#include "core/io/text.h"
#include "models/cards/lstm_card_model.h"
#include "tests/core/cards/samples.h"
#include "tests/models/cards/shipped.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ranges>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using test::faceOf;
using test::shipped;

namespace {

std::vector<Face> complete(CompletionRequest request) {
    request.count = request.count > 1 ? request.count : 4;
    std::vector<Face> faces;
    for (const Completion& completion : completeCard(shipped(), request)) {
        faces.push_back(completion.face);
    }
    REQUIRE(std::ssize(faces) == request.count);
    return faces;
}

} // namespace

TEST_CASE("A type line alone gives eight whole, sound and different cards") {
    const auto faces = complete({.given = faceOf("Creature — Vampire Warrior"), .count = 8});
    for (const Face& face : faces) {
        INFO(formatPlainText(*test::magic(), {{face}}));
        CHECK_FALSE(isUnfinished(*test::magic(), face));
        CHECK(findProblems(*test::magic(), face).empty());
        CHECK(typeLineOf(face) == "Creature — Vampire Warrior");
        CHECK_FALSE(shipped().language().facts.isRealName(face[key::kName]));
        CHECK_FALSE(face[key::kText].contains('~'));
        const auto gist = [](const Face& of) { return gistOf(*test::magic()->rules, of); };
        CHECK(std::ranges::count(faces, gist(face), gist) == 1);
    }
}

TEST_CASE("Any choice of given fields is kept letter for letter") {
    const Face whole =
        faceOf("Zyx, the <b>Odd</b> 2UG\nLegendary Creature - Glimmerwing Wizard (R)\nDrift 2 (it drifts)\n"
               "when CARDNAME enters the battlefield,  draw a card.\n2/4");
    Random random(5);
    for (int trial = 0; trial < 25; ++trial) {
        Face given = whole;
        std::erase_if(given.fields, [&](const auto&) { return random.chance(0.5); });
        const Face made = completeCard(shipped(), {.given = given, .seed = random.next()}).at(0).face;
        CHECK(std::ranges::includes(made.fields, given.fields));
        CHECK_FALSE(isUnfinished(*test::magic(), made));
    }
}

TEST_CASE("A seed repeats, and another gives other cards") {
    const Face given = faceOf("Instant");
    CHECK(complete({.given = given, .seed = 3}) == complete({.given = given, .seed = 3}));
    CHECK(complete({.given = given, .seed = 3}) != complete({.given = given, .seed = 4}));
}

TEST_CASE("Colours and mana value bind the cost, however wild") {
    const auto [colors, value] = GENERATE(table<std::string, int>({{"WU", 3}, {"R", 1}, {"BRG", 7}, {"G", 14}}));
    Face given = faceOf("Sorcery");
    given.fields.insert({{key::kColors, colors}, {key::kManaValue, std::to_string(value)}});
    for (const Face& face : complete({.given = given, .wildness = 1})) {
        CHECK(colorsOf(face[key::kManaCost]) == colors);
        CHECK(manaValueOf(face[key::kManaCost]) == value);
        CHECK(parseManaCost(face[key::kManaCost]) == face[key::kManaCost]);
        CHECK(face[key::kPower].empty());
    }
}

TEST_CASE("None stays none, and unfinished text is continued") {
    Face vanilla = faceOf("Creature");
    vanilla.fields[key::kText] = "";
    for (const Face& face : complete({.given = vanilla})) {
        CHECK(face[key::kText].empty());
        CHECK_FALSE(face[key::kSubtypes].empty());
    }
    for (const Face& face : complete({.given = faceOf("Creature\nWhen ~ dies, ...")})) {
        CHECK_THAT(face[key::kText], StartsWith("When ~ dies, "));
        CHECK(splitWords(face[key::kText]).size() > 4);
    }
}

TEST_CASE("Text that breaks off inside a word goes on with that word") {
    const auto continued = [](const std::string& text) {
        return completeCard(shipped(), {.given = {.fields = {{key::kText, text}}}}).at(0).face[key::kText];
    };
    CHECK(continued("Whenever ~ atta...").starts_with("Whenever ~ attacks"));
    CHECK(continued("Dest…").starts_with("Destroy "));
    CHECK(continued("Zorblax...").starts_with("Zorblax"));
}

TEST_CASE("A keyword is used, whether the game's or the designer's own") {
    const std::string keyword = GENERATE("lifelink", "kicker", "first strike", "glimmerstep 2");
    for (const Face& face : complete({.given = faceOf("Creature"), .keywords = {keyword}})) {
        CHECK_THAT(toLower(face[key::kText]), ContainsSubstring(keyword));
        CHECK(findProblems(*test::magic(), face).empty());
    }
}

TEST_CASE("Leaning on a set favours its creature types") {
    const auto set = std::make_shared<SetContext>(
        SetContext::of(test::setOf("Creature - Crab\n\nCreature - Crab\n\nCreature - Crab")));
    const auto countCrabs = [&](bool leans) {
        return std::ranges::count_if(
            complete({.given = faceOf("Creature\nColours: U"), .count = 24, .set = set, .leansOnSet = leans}),
            [](const Face& face) { return face.hasWord(key::kSubtypes, "Crab"); });
    };
    CHECK(countCrabs(true) > countCrabs(false) + 2);
}

TEST_CASE("A planeswalker's name and subtype agree") {
    const char* given =
        GENERATE("Legendary Planeswalker", "Legendary Planeswalker - Ysolde", "Ysolde, the Keeper\nPlaneswalker");
    for (const Face& face : complete({.given = faceOf(given)})) {
        CHECK_THAT(face[key::kName], StartsWith(face[key::kSubtypes]));
    }
}

TEST_CASE("Rules text that only one subtype can have gets that subtype") {
    const auto [text, subtype] = GENERATE(
        table<std::string, std::string>({{"Crew 2", "Vehicle"}, {"Equip {1}", "Equipment"}, {"Enchant land", "Aura"}}));
    for (const Face& face : complete({.given = faceOf("Text: " + text)})) {
        CHECK(face.hasWord(key::kSubtypes, subtype));
    }
}

TEST_CASE("The faces of a card share its rarity") {
    for (const Card& card :
         completeFaces(shipped(), test::setOf("Instant\n//\nSorcery").cards.at(0), {.count = 6, .wildness = 1})) {
        CHECK(card.faces.at(1)[key::kRarity] == card.front()[key::kRarity]);
    }
}

TEST_CASE("Contradictory fields are refused by name") {
    CHECK_THROWS_WITH(complete({.given = faceOf("Sorcery\nPower: 2")}),
                      ContainsSubstring("Power") && ContainsSubstring("Sorcery"));
}

TEST_CASE("The forecast prices a big creature above a small one, whatever they say they cost") {
    const auto likeliest = [](const char* card, const std::string& key) {
        return forecastField(shipped(), faceOf(card), key).at(0).first;
    };
    CHECK(parseInteger(likeliest("A G\nCreature - Wurm\nTrample\n7/7", key::kManaValue)) >= 6);
    CHECK(parseInteger(likeliest("A 7R\nCreature - Goblin\nHaste\n1/1", key::kManaValue)) <= 2);
    CHECK(likeliest("A 1G\nInstant\nCounter target creature spell.", key::kColors) == "U");
}

TEST_CASE("A finished design gets the cost that cards like it have") {
    const Face made =
        completeCard(shipped(), {.given = faceOf("Instant (C)\nCounter target creature spell.")}).at(0).face;
    CHECK(colorsOf(made[key::kManaCost]) == "U");
    CHECK(std::abs(manaValueOf(made[key::kManaCost]) - 2) <= 1);
    CHECK(completeCard(shipped(), {.given = faceOf("Artifact (C)\n{T}: Add {C}.")}).at(0).face[key::kColors].empty());
}

TEST_CASE("Re-rolling one field changes that field alone") {
    const Face face = faceOf("Reed Owl 2U\nCreature - Bird (C)\nFlying\n2/2");
    for (const Entry& entry : entriesOf(*test::magic())) {
        if (entry.key == key::kName || entry.key == key::kText || entry.key == key::kPower ||
            entry.key == key::kRarity) {
            Face rolled = rerollEntry(shipped(), {.given = face}, entry).value();
            CHECK(rolled[entry.key] != face[entry.key]);
            CHECK(rolled.generated == decltype(rolled.generated){entry.key});
            rolled.fields[entry.key] = face[entry.key];
            CHECK(rolled.fields == face.fields);
        }
    }
}

TEST_CASE("A skeleton of like rows is filled without near-duplicates") {
    CardSet set = test::setOf("Instant (C)\nColours: R");
    set.cards.resize(20, set.cards.front());
    SetContext seen;
    for (const FilledCard& filled : completeSet(shipped(), set, {})) {
        const Face& face = filled.card.front();
        CHECK(colorsOf(face[key::kManaCost]) == "R");
        CHECK_FALSE(seen.hasName(face[key::kName]));
        CHECK_FALSE(seen.hasNearly(gistOf(*test::magic()->rules, face)));
        seen.avoid(*test::magic()->rules, face);
    }
    CHECK(seen.names.size() == 20);
}

TEST_CASE("The other shipped games complete from nothing") {
    const Schema schema = loadSchema(GENERATE("hearthstone", "netrunner"));
    const auto model = loadCardModel(defaultCardModelPath(schema), Device::Cpu);
    const auto completions = completeCard(*model, {.count = 4});
    CHECK(completions.size() == 4);
    for (const Completion& completion : completions) {
        CHECK_FALSE(isUnfinished(schema, completion.face));
        CHECK(completion.problems.empty());
    }
}

TEST_CASE("Without the filter a card can get a real card's name") {
    const auto countRealNames = [](bool isFiltered) {
        return std::ranges::count_if(std::views::iota(0U, 20U), [&](unsigned seed) {
            const Face made = completeCard(shipped(), {.seed = seed, .isFiltered = isFiltered}).front().face;
            return shipped().language().facts.isRealName(made[key::kName]);
        });
    };
    CHECK(countRealNames(true) == 0);
    CHECK(countRealNames(false) > 0);
}
