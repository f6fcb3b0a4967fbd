#include "core/cards/checker/checker.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/mse/markup.h"
#include "core/cards/printed_text.h"
#include "core/io/archive.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "tests/core/cards/samples.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::magic;
using test::printed;
using test::throughFile;

namespace {

const std::string kHeader = "\ufeffmse_version: 2.0.2\ngame: magic\nstylesheet: m15\n";

/// Keys are parted by "|", and the lines of one value by "¶".
std::string cardBlock(const std::string& keys) {
    return "card:\n\t" + replaceAll(replaceAll(keys, "|", "\n\t"), "¶", "\n\t\t") + '\n';
}

CardSet setWith(const std::string& keys, const std::string& after = "") {
    return test::read("a.set", kHeader + cardBlock(keys) + after).set;
}

std::string exported(const CardSet& set) {
    const test::TempFolder folder;
    writeCardFile(throughFile(set, ".cardset"), folder / "a.mse-set");
    return readZip(folder / "a.mse-set").at("set");
}

const std::string kWalker = "name: Ada|super_type: Planeswalker|loyalty: 3|";
const std::string kSaga = "stylesheet: m15-saga|name: Tale|super_type: Enchantment|sub_type: Saga|";

} // namespace

TEST_CASE("Every frame's abilities are read, go back as they came, and can be edited") {
    const auto [keys, text] = GENERATE(table<std::string, std::string>({
        {"stylesheet: m15-planeswalker|" + kWalker +
             "rule_text:¶Flash¶Scry 1.<soft-line>¶</soft-line>• Mill 1.¶Win.|loyalty cost 2: +1|loyalty cost 3: -9",
         "Flash\n+1: Scry 1.\n• Mill 1.\n-9: Win."},
        {"stylesheet: m15-mainframe-planeswalker|" + kWalker +
             "rule_text: Stale.|loyalty_cost_1: 0|level_1_text: <margin:130:0:0>Scry 1.</margin:130:0:0>",
         "0: Scry 1."},
        {"stylesheet: m15-mainframe-dfc|name: Ada|super_type: Creature|rule_text: Haste|name_2: Eve|"
         "super_type_2: Planeswalker|loyalty_cost_9: +2|level_9_text: Scry 1.",
         "+2: Scry 1."},
        {"stylesheet: m15-mainframe-dfc|" + kWalker +
             "loyalty_cost_1: +1|level_1_text: Win.|name_2: Eve|super_type_2: Planeswalker|loyalty_cost_5: -1|"
             "level_5_text: Scry 1.",
         "-1: Scry 1."},
        {"stylesheet: m15-doublefaced-planeswalker|" + kWalker +
             "rule_text: Win.|loyalty cost 1: +1|name 2: Eve|super type 2: Planeswalker|rule text 2: Scry 1.|"
             "loyalty cost 4: -1",
         "-1: Scry 1."},
        {kSaga + "rule_text: <i>(Add lore.)</i>|level_1_text: Scry 1.|level_2_text: Mill 1.|level_3_text: Win.",
         "(Add lore.)\nI — Scry 1.\nII — Mill 1.\nIII — Win."},
        {kSaga + "has_styling: true|styling_data:¶chapter_textboxes: two|level_1_text: Scry 1.|level_2_text: Win.",
         "I, II — Scry 1.\nIII — Win."},
        {kSaga + "has_styling: true|styling_data:¶snap_chapter_to_box: 2,3,3|level_1_text: Flash|"
                 "level_2_text: Scry 1.|level_3_text: Win.",
         "Flash\nI — Scry 1.\nII, III — Win."},
        {"stylesheet: m15-saga|super_type: Enchantment|sub_type: Class|level_1_text: Scry 1.|"
         "level_9_text: <sym>1G</sym>:|level_2_text: Win.",
         "Scry 1.\n{1}{G}: Level 2\nWin."},
        {"stylesheet: m15-leveler|super_type: Creature|rule_text: Level up <sym>W</sym>|level 1: 1-2|level 2: 3+|"
         "rule text 2: Scry 1.|power 2: 2|toughness 2: 3|power 3: 4|toughness 3: 5|super type 2: Creature",
         "Level up {W}\nLEVEL 1-2\n2/3\nScry 1.\nLEVEL 3+\n4/5"},
        {"stylesheet: m15-leveler|super_type: Creature|rule_text: Haste|level_1: 2+|level_2_text: Scry 1.",
         "Haste\nLEVEL 2+\nScry 1."},
        {"stylesheet: m15-split-fusable|name: Ebb|name_2: Flow|rule_text_2: Scry 1.|rule_text_3: Fuse",
         "Scry 1.\nFuse"},
    }));
    INFO(keys);
    CardSet set = setWith(keys);
    CHECK(set.cards.at(0).faces.back()[key::kText] == text);
    CHECK(exported(set) == kHeader + cardBlock(keys));

    set.cards[0].faces.back().fields[key::kText] = replaceAll(text, "Scry 1.", "Draw a card.");
    CHECK(printed(throughFile(set, ".mse-set").cards.at(0)) == printed(set.cards[0]));
    CHECK_THAT(exported(set), ContainsSubstring(keys.substr(0, keys.find('|'))) && !ContainsSubstring("Scry"));
}

TEST_CASE("A new card gets a frame that shows all of it") {
    const auto [card, frame, key] = GENERATE(table<std::string, std::string, std::string>({
        {"Ada 2U\nPlaneswalker — Ada\n+1: Scry 1.\n-2: Win.\n3", "mainframe-planeswalker", "loyalty_cost_2: -2"},
        {"Tale 1W\nEnchantment — Saga\nI, II — Scry 1.\nIII — Win.", "saga", "snap_chapter_to_box: 1,1,2"},
        {"Cub G\nCreature — Bear\nLevel up {G}\nLEVEL 2+\n3/3\nReach\n1/1", "leveler", "power_2: 3"},
        {"Ebb U\nInstant\nScry 1.\n//\nFlow R\nInstant\nWin.", "split-fusable", "rule_text_2: Win."},
        {"Cub G\nCreature — Bear\n1/1\n//\nNap G\nSorcery — Adventure\nWin.", "adventure", "name_2: Nap"},
        {"Cub G\nCreature — Bear\n1/1\n//\nAda\nPlaneswalker — Ada\n0: Win.\n3", "mainframe-dfc", "level_9_text: Win."},
    }));
    const CardSet set = test::setOf(card);
    CHECK_THAT(exported(set), ContainsSubstring("card:\n\tstylesheet: m15-" + frame) && ContainsSubstring(key));
    const Card back = throughFile(set, ".mse-set").cards.at(0);
    CHECK(printed(back) == printed(set.cards[0]));
    CHECK(back.front()[key::kLayout] == set.cards[0].front()[key::kLayout]);
}

TEST_CASE("The frame tells how a card's faces go together") {
    const auto [frame, layout] = GENERATE(table<std::string, std::string>(
        {{"m15-flip", "flip"},
         {"m15-aftermath", "aftermath"},
         {"new-split", "split"},
         {"m15-adventure", "adventure"},
         {"m15-doublefaced", "transform"},
         {"m15-mainframe-dfc|has_styling: true|styling_data:¶dfc_type: modal with standard flags", "modal_dfc"}}));
    CardSet set = setWith("stylesheet: " + frame + "|name: A|super_type: Creature|name_2: B|super_type_2: Land");
    CHECK(set.cards.at(0).faces.at(1)[key::kLayout] == layout);
    removeLastFace(set.cards[0]);
    CHECK_THAT(exported(set), !ContainsSubstring("_2") && !ContainsSubstring("\tstylesheet"));
}

TEST_CASE("Two linked cards are one card's front and back") {
    const std::string front = "uid: 1|linked_card_1: 2|linked_relation_1: Back Face|name: Cub|super_type: Creature";
    const std::string back = "uid: 2|linked_card_1: 1|linked_relation_1: Front Face|name: Bear|super_type: Creature";
    CardSet set = setWith(front, cardBlock(back));
    REQUIRE(set.cards.size() == 1);
    CHECK(set.cards[0].name() == "Cub // Bear");
    set.cards[0].faces[1].fields[key::kName] = "Ursa";
    CHECK(exported(set) == kHeader + cardBlock(front) + cardBlock(replaceAll(back, "Bear", "Ursa")));
}

TEST_CASE("Tagged text reads as it is shown") {
    CHECK(mse::plainText("Pay <sym-auto>1H/G</sym-auto>, drink </sym>17<sym>, win") == "Pay {1}{G/P}, drink 17, win");
    CHECK(mse::plainText("a \x01 b\\<i>c</i>") == "a < b\\c");
    CHECK(mse::plainText("Choose —<soft-line>\n- </soft-line>Win") == "Choose —\n- Win");
    CHECK(mse::plainText("<kw-0>Ward<atom-reminder> (Pay.)</atom-reminder></kw-0>") == "Ward");
    CHECK(mse::plainText("<kw-1>Ward<atom-reminder> (Pay.)</atom-reminder></kw-1>") == "Ward (Pay.)");
}

TEST_CASE("The designer's markup stays on the words that an edit leaves") {
    const std::string before = "<b>Rally</b> — <atom-cardname>Old Owl</atom-cardname> has <kw-0>flying</kw-0>.";
    CHECK(mse::retagged(before, "Rally — Old Owl has flying and {T}: 1 < 2.") ==
          "<b>Rally</b> — <atom-cardname>Old Owl</atom-cardname> has <kw-0>flying</kw-0> and <sym>T</sym>: 1 \x01 2.");
    CHECK(mse::retagged("<b>Big bold</b> text.", "All new words.") == "All new words.");
    CHECK(mse::retagged("<kw-A>Ward<atom-reminder> (Pay.)</atom-reminder></kw-A>", "Ward").starts_with("<kw-0>Ward<"));
}

TEST_CASE("A reminder that is turned off is not drawn") {
    const std::string keyword =
        "keyword:\n\tkeyword: Kindle\n\treminder: {this_or_that(\"card\", upper:true)} costs <sym>1</sym>.\n";
    const auto drawn = [&](const std::string& text) {
        const CardSet set = throughFile(setWith("rule_text: " + text, keyword), ".cardset");
        return printedTextOf(*magic(), set.cards.at(0).front(), set.keywords).rules;
    };
    CHECK(drawn("<kw-0>Kindle</kw-0>") == "Kindle");
    CHECK(drawn("Kindle") == "Kindle (This card costs {1}.)");
}

TEST_CASE("A card that states no rarity is common, and a blank rarity stays blank") {
    CHECK(setWith("name: Owl").cards.at(0).front()[key::kRarity] == "common");
    CHECK_FALSE(throughFile(test::setOf("Owl 1U"), ".mse-set").cards.at(0).front().has(key::kRarity));
}

TEST_CASE("A designer's own types and symbols keep their numbers") {
    const Import import =
        test::read("a.set", kHeader +
                                cardBlock("name: A\x01Z|casting_cost: 1L/R|super_type: Legendary Hero|power: 2|"
                                          "toughness: 3") +
                                cardBlock("casting_cost: 2V|super_type: Enchantment|power: 1|toughness: 1"));
    const Face& hero = import.set.cards.at(0).front();
    CHECK(printed(import.set.cards[0]) == "A<Z {1}{L/R}\nLegendary Hero (common)\n2/3");
    CHECK(hero[key::kTypes] == "Hero");
    CHECK(findContradictions(*magic(), hero).empty());
    CHECK(import.set.cards.at(1).front()[key::kPower] == "1");
    CHECK(import.badCards.empty());
    CHECK_THAT(import.warnings.at(0), ContainsSubstring("a.set:10") && ContainsSubstring("\"V\""));
}

TEST_CASE("A set that is saved as a folder opens, and saves back file by file") {
    const test::TempFolder temp;
    const auto folder = temp / "a.mse-set";
    const std::string owl = "\ufeffmse_version: 2.5.6\n" + cardBlock("name: Owl|image: image1.png");
    writeFileAtomically(folder / "set", kHeader + "include_file: card owl\ninclude_file: card cub\n");
    writeFileAtomically(folder / "card owl", owl);
    writeFileAtomically(folder / "card cub", cardBlock("name: Cub"));
    writeFileAtomically(folder / "image1.png", "picture");
    writeFileAtomically(folder / "README", "mine");
    const auto path = folder / GENERATE("", "set");
    CHECK(isCardFile(path));
    CardSet set = readCardFile(path, magic()).set;
    REQUIRE(set.cards.size() == 2);
    CHECK(set.cards[0].front().art == "picture");
    CHECK_THAT(exported(set), ContainsSubstring("name: Cub") && !ContainsSubstring("include"));

    set.cards[1] = test::setOf("Elk 2G").cards[0];
    writeCardFile(set, folder);
    CHECK(readFile(folder / "set") == kHeader + "include_file: card owl\ninclude_file: card elk\n");
    CHECK(readFile(folder / "card owl") == owl);
    CHECK(readFile(folder / "README") == "mine");
    CHECK_FALSE(exists(folder / "card cub"));

    remove(folder / "card elk");
    CHECK_THAT(readCardFile(folder, magic()).warnings.at(0),
               ContainsSubstring("set:5") && ContainsSubstring("card elk"));
}

TEST_CASE("No name in a set leads out of its folder") {
    const test::TempFolder temp;
    CardSet set = setWith("name: Owl|image: ../art");
    set.cards[0].front().art = "picture";
    CHECK_THROWS_WITH(writeCardFile(set, temp / "a.mse-set/"), ContainsSubstring("../art"));
    CHECK_FALSE(exists(temp / "art"));
}

TEST_CASE("What an earlier .cardset kept of a card goes back to Magic Set Editor") {
    const CardSet set = test::read("a.cardset", R"({"format": "triptych-cardset", "version": 1, "game": "magic",
        "cards": [{"name": "Owl", "extra": {"mse:watermark": "moon", "mse:stylesheet": "old"}}]})")
                            .set;
    CHECK_THAT(exported(set), ContainsSubstring("card:\n\tstylesheet: old\n") && ContainsSubstring("watermark: moon"));
}
