#include "core/cards/checker/checker.h"
#include "core/cards/completion/card_index.h"
#include "core/cards/formats/card_file.h"
#include "tests/core/cards/samples.h"
#include "tests/support/files.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::faceOf;
using test::magic;

TEST_CASE("Each of the checker's rules fails on a card that breaks it") {
    const auto [rule, card] = GENERATE(table<std::string, std::string>({
        {"types", "A 1U\nInstant Creature - Bird\nFlying\n1/1"},
        {"types", "A 1U\nType: Gadget — Bird\nText: Flying"},
        {"types", "A 1U\nBasic Artifact\n{T}: Scry 1."},
        {"subtypes", "A 1U\nCreature - Aura Bird\nEnchant creature\n1/1"},
        {"subtypes", "A 1U\nEnchantment - Goblin\nYou have hexproof."},
        {"misplaced", "A 1U\nSorcery\nDraw a card.\n2/2"},
        {"missing", "A 1U\nCreature - Bird\nFlying"},
        {"missing", "A 1U\nLegendary Planeswalker - Ada\n+1: Scry 1."},
        {"cost", "A 1U\nLand\n{T}: Add {U}."},
        {"cost", "A\nInstant\nDraw a card."},
        {"x", "A 1U\nSorcery\nDraw X cards."},
        {"x", "A 1U\nSorcery\nScry X."},
        {"x", "A XU\nSorcery\nDraw a card."},
        {"kicker", "A 1U\nSorcery\nKicker {2}\nDraw a card."},
        {"kicker", "A 1U\nSorcery\nIf this spell was kicked, draw a card."},
        {"aura", "A 1U\nEnchantment - Aura\nEnchanted creature has flying."},
        {"aura", "A 1U\nEnchantment\nEnchant creature"},
        {"equipment", "A 1\nArtifact - Equipment\nEquipped creature has flying."},
        {"equipment", "A 1\nArtifact\nEquip {1}"},
        {"vehicle", "A 1\nArtifact - Vehicle\nFlying\n2/2"},
        {"vehicle", "A 1\nArtifact\nCrew 2"},
        {"modes", "A 1U\nInstant\nChoose one —\n• Draw a card."},
        {"modes", "A 1U\nInstant\n• Draw a card.\n• Scry 2."},
        {"loyalty", "A 1U\nLegendary Planeswalker - Ada\nYou have hexproof.\n3"},
        {"loyalty", "A 1U\nEnchantment\n+1: Scry 1."},
        {"chapters", "A 1U\nEnchantment - Saga\nI — Scry 1.\nIII — Draw a card."},
        {"chapters", "A 1U\nEnchantment\nI — Scry 1."},
        {"quotes", "A 1U\nEnchantment\nLands you control have \"{T}: Scry 1."},
        {"brackets", "A 1U\nInstant\nScry 1. (Look."},
        {"suits-type", "A 1U\nInstant\nFlying"},
        {"suits-type", "A 1U\nSorcery\n{T}: Draw a card."},
        {"suits-type", "A 1U\nCreature - Bird\nDestroy target creature.\n1/1"},
        {"undefined", "A 1U\nCreature - Bird\nFlying\n*/2"},
        {"undefined", "A 1U\nEnchantment\nCreatures of the chosen type get +1/+1."},
        {"repeat", "A 1U\nInstant\nChoose one —\n• Scry 1.\n• Scry 1."},
        {"suits-type", "A 1U\nCreature - Bird\nChoose one —\n• Scry 1.\n• Draw a card.\n1/1"},
        {"repeat", "A 1U\nCreature - Bird\nFlying, flying\n1/1"},
        {"token", "Token Creature - Bird\nKicker {1}\nIf ~ was kicked, it has flying.\n1/1"},
        {"reference", "A 2\nArtifact\n{T}, Remove a charge counter from ~: Draw a card."},
        {"reference", "A 1G\nCreature - Elf\nRemove a +1/+1 counter from ~: You gain 1 life.\n1/1"},
        {"reference", "A 1U\nInstant\nDraw a card. If this spell's surge cost was paid, scry 1."},
        {"reference", "A 1B\nSorcery\nDraw cards equal to the sacrificed creature's power."},
    }));
    INFO(card);
    CHECK(std::ranges::contains(findProblems(*magic(), faceOf(card)), rule, &Finding::rule));
}

TEST_CASE("The checker passes sound cards of every shape") {
    const std::string card = GENERATE(
        "A 3\nArtifact - Vehicle\nFlying\nCrew 2\n3/3", "A 1U\nSorcery - Song\nDraw a card.",
        "A 2\nArtifact - Tool\n(Tools enter with three charge counters.)\nRemove a charge counter from ~: Scry 1.",
        "A 1U\nInstant\nSurge {U}\nDraw a card. If this spell's surge cost was paid, scry 1.",
        "A 1W\nInstant\nToast X. You gain X life.",
        "A XU\nInstant\nCounter target spell unless its controller pays {X}.",
        "A 2G\nCreature - Ooze\nA's power is equal to 1 plus the number of Forests you control.\n1+*/2",
        "A 1U\nLegendary Planeswalker - Ada\n+1: Scry 1.\n-2: Draw a card.\n3",
        "A 1U\nPlaneswalker - Ada\n–2: Draw a card.\n3",
        "A 1U\nEnchantment - Saga\nI, II — Scry 1.\nIII — Draw a card.", "A 1U\nCreature - Glimmerwing\nDrift 2\n1/1");
    INFO(card);
    CHECK(findProblems(*magic(), faceOf(card)).empty());
}

TEST_CASE("Contradictions name both fields") {
    const auto [card, first, second] = GENERATE(table<std::string, std::string, std::string>({
        {"Sorcery\nPower: 2", "Power", "Sorcery"},
        {"Cost: 1U\nColours: R", "Colours", "cost"},
        {"Cost: 1U\nMana value: 5", "Mana value", "cost"},
        {"Power: 2\nLoyalty: 3", "Loyalty", "power"},
    }));
    const Findings findings = findContradictions(*magic(), faceOf(card));
    REQUIRE_FALSE(findings.empty());
    CHECK_THAT(findings.front().message, ContainsSubstring(first) && ContainsSubstring(second));
}

TEST_CASE("A white Zombie is advice, and so is a real card's text") {
    const std::vector corpus(30, faceOf("Ghoul 1B\nCreature - Zombie\nWhen ~ dies, each opponent loses 2 life.\n2/1"));
    const CorpusFacts facts = CorpusFacts::gather(*test::magic()->rules, corpus);
    CHECK(findAdvice(*magic(), faceOf("A 1B\nCreature - Zombie\n2/2"), facts).empty());
    CHECK_THAT(findAdvice(*magic(), faceOf("A 1W\nCreature - Zombie\n2/2"), facts).at(0).message,
               ContainsSubstring("Zombie is rare in white"));
    CHECK(facts.isRealText(
        *magic()->rules,
        faceOf("Imp B\nCreature - Imp\nWhen Imp dies, each opponent loses 2 life. (It is dead.)\n1/1")));
    CHECK_FALSE(facts.isRealText(*magic()->rules,
                                 faceOf("Imp B\nCreature - Imp\nWhen Imp dies, each opponent loses 3 life.\n1/1")));
}

TEST_CASE("The nearest real card is the one that does the same") {
    const CardIndex index(
        test::setOf("Bolt R\nInstant\n~ deals 3 damage to any target.\n\nStudy 2U\nSorcery\nDraw two cards."));
    CHECK(index.nearest(faceOf("A 1R\nSorcery\n~ deals 4 damage to any target."), 1).at(0).face[key::kName] == "Bolt");
}

TEST_CASE("Among real cards that do the same, the nearest does as much") {
    const CardIndex index(test::setOf("Few 2U\nSorcery\nDraw two cards.\n\nMany 2U\nSorcery\nDraw seven cards."));
    CHECK(index.nearest(faceOf("A 2U\nSorcery\nDraw three cards."), 1).at(0).face[key::kName] == "Few");
    CHECK(index.nearest(faceOf("A 2U\nSorcery\nDraw six cards."), 1).at(0).face[key::kName] == "Many");
}

TEST_CASE("The model's habits are told from their sound twins") {
    const auto [odd, sound] = GENERATE(table<std::string, std::string>({
        {"When ~ enters, that player discards a card.",
         "When ~ enters, target player mills. That player discards a card."},
        {"When ~ dies, draw a card. If you do, scry 1.", "When ~ dies, you may draw a card. If you do, scry 1."},
        {"When ~ dies, return the exiled card.", "When ~ enters, exile a card. When ~ dies, return the exiled card."},
        {"{T}: Add {G} or {G}.", "{T}: Add {G} or {W}."},
        {"Flying\n{2}: ~ gains flying until end of turn.", "Reach\n{2}: ~ gains flying until end of turn."},
        {"{T}: Add {G}.\n{T}: Add {G} or {U}.", "{T}: Add {C}.\n{T}: Add {G} or {U}."},
        {"{X}: ~ deals X damage to any target. If X is 5 or more, it deals X damage to any target.",
         "{X}: ~ deals X damage to any target. If X is 5 or more, it deals X damage to you."},
        {"When ~ enters, choose one —\n• You gain 4 life.\n• You gain 3 life.",
         "When ~ enters, choose one —\n• You gain 4 life.\n• Scry 3."},
        {"{2}: Transform ~.", "{2}: Untap ~."},
        {"{1}: ~ gets +1/+1.", "{1}: ~ gets +1/+1 until end of turn."},
        {"Remove a tide counter from ~: Scry 1.",
         "~ enters with a tide counter on it.\nRemove a tide counter from ~: Scry 1."},
        {"When ~ is turned face up, scry 1.", "Morph {2}\nWhen ~ is turned face up, scry 1."},
    }));
    INFO(odd);
    CHECK_FALSE(test::magic()->rules->findNonsense(faceOf("A 1G\nCreature - Elf\n" + odd + "\n1/1")).empty());
    CHECK(test::magic()->rules->findNonsense(faceOf("A 1G\nCreature - Elf\n" + sound + "\n1/1")).empty());
}

TEST_CASE("A name may claim only the card's own creature types") {
    const CorpusFacts facts =
        CorpusFacts::gather(*test::magic()->rules, std::vector(30, faceOf("Ghoul 1B\nCreature - Zombie\n2/1")));
    CHECK(facts.isMisnamed(faceOf("Old Zombie 1G\nCreature - Elf\n1/1")));
    CHECK_FALSE(facts.isMisnamed(faceOf("Old Zombie 1B\nCreature - Zombie\n1/1")));
}

TEST_CASE("The checker passes 99% of real cards") {
    const CardSet real = readCardFile(test::dataPath("cards/magic/AtomicCards.json.gz"), magic()).set;
    const auto passes = [](const Card& card) {
        return std::ranges::all_of(card.faces, [](const Face& face) { return findProblems(*magic(), face).empty(); });
    };
    CHECK(real.cards.size() > 28'000);
    CHECK(std::ranges::count_if(real.cards, passes) * 100 >= std::ssize(real.cards) * 99);
}
