#include "core/cards/checker/checker.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/formats/json_export.h"
#include "core/cards/formats/table_format.h"
#include "core/cards/games/games.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/common/random.h"
#include "core/io/archive.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "tests/core/cards/samples.h"
#include "tests/support/files.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::magic;
using test::printed;
using test::read;
using test::throughFile;

namespace {

/// Cockatrice has no "~" and is given the name; Magic Set Editor's symbols have no letter case, and its loyalty
/// costs one spelling. Both trim text.
std::string asRead(Card card) {
    for (Face& face : card.faces) {
        face.fields[key::kText] = toLower(trim(withNameInPlace(face[key::kText], face)));
        std::erase_if(face.fields[key::kText], [](char letter) { return letter == '[' || letter == ']'; });
        face.fields[key::kText] = replaceAll(face[key::kText], "−", "-");
    }
    return printed(card);
}

CardSet frozenSample() {
    return readCardFile(test::fixturePath("core/cards/version-1.cardset"), magic()).set;
}

} // namespace

TEST_CASE("A set of the first format version opens whole") {
    const CardSet set = frozenSample();
    CHECK(set.title == "Frozen & <b>kept</b>");
    CHECK(set.code == "FRZ");
    CHECK(set.keywords == std::vector<Keyword>{{"Kindle", "Scry {param1}."}});
    REQUIRE(set.cards.size() == 6);
    const Face& first = set.cards[0].front();
    CHECK(printed(set.cards[0]) ==
          "\"Reed\" <b>Owl</b> & Co {1}{U}\nCreature — Bird Wizard (common)\nFlying\n{T}: Kindle 2.\n1/2");
    CHECK(first.generated == std::set<std::string, std::less<>>{"text"});
    CHECK(first.art == "picture");
    CHECK(first[key::kFlavor] == "Who?");
    CHECK(first["Playtest"] == "too strong");
    CHECK(set.cards[2].name() == "Ferryman // Crossing");
    CHECK_FALSE(set.cards[5].front().has(key::kText));
    CHECK(throughFile(set, ".cardset").cards == set.cards);
}

TEST_CASE("A set from a newer Triptych is refused") {
    CHECK_THROWS_WITH(read("a.cardset", R"({"format": "triptych-cardset", "version": 99})"),
                      ContainsSubstring("a.cardset") && ContainsSubstring("update Triptych"));
}

TEST_CASE("Every two-way format keeps odd names, two faces, splits and adventures", "[tables]") {
    const std::string suffix = GENERATE(".mse-set", ".xml", ".csv", ".tsv", ".json", ".jsonl");
    CardSet set = frozenSample();
    set.cards.pop_back();
    const CardSet back = throughFile(set, suffix);
    INFO(suffix);
    REQUIRE(back.cards.size() == set.cards.size());
    for (std::size_t index = 0; index < set.cards.size(); ++index) {
        CHECK(printed(back.cards[index]) == printed(set.cards[index]));
    }
}

TEST_CASE("Any text survives a set file and a spreadsheet", "[tables]") {
    const std::vector<std::string> pieces{"a",   "Z ",  "\"",  "'",     ",", ";", "\t",  "\n", "=",
                                          "+1:", "-2:", "<b>", "&amp;", "—", "é", "{T}", "\\"};
    Random random(GENERATE(1, 2, 3));
    CardSet set{.schema = magic()};
    for (int index = 0; index < 100; ++index) {
        for (const std::string& key : {key::kName, key::kText, key::kFlavor}) {
            std::string& text = (key == key::kName ? set.cards.emplace_back() : set.cards.back()).front().fields[key];
            for (int piece = random.between(0, 5); piece > 0; --piece) {
                text += random.pick(pieces);
            }
            text += "x";
        }
    }
    const CardSet back = throughFile(set, GENERATE(".cardset", ".csv", ".tsv"));
    REQUIRE(back.cards.size() == set.cards.size());
    for (std::size_t index = 0; index < set.cards.size(); ++index) {
        CHECK(back.cards[index] == set.cards[index]);
    }
}

TEST_CASE("Any name and text survives every two-way format") {
    const std::vector<std::string> pieces{
        "a", "Z ", "\"", "'", ",", ";", "\n", "=", "+1:", "<b>", "&lt;", "]]>", "—", "é", "#", ":", "{T}", "\\"};
    Random random(4);
    const auto anyText = [&] {
        std::string text = "x";
        for (int piece = random.between(0, 6); piece > 0; --piece) {
            text += random.pick(pieces);
        }
        return text + "x";
    };
    CardSet set{.schema = magic()};
    for (int index = 0; index < 100; ++index) {
        Face& face = set.cards.emplace_back().front();
        setTypeLine(face, "Instant");
        face.fields[key::kName] = replaceAll(anyText(), "\n", "") + std::to_string(index);
        face.fields[key::kText] = anyText();
    }
    const std::string suffix = GENERATE(".mse-set", ".xml", ".json", ".jsonl");
    const CardSet back = throughFile(set, suffix);
    INFO(suffix);
    REQUIRE(back.cards.size() == set.cards.size());
    for (const auto& [read, written] : std::views::zip(back.cards, set.cards)) {
        CHECK(read.front()[key::kName] == written.front()[key::kName]);
        CHECK(read.front()[key::kText] == written.front()[key::kText]);
    }
}

TEST_CASE("A card named NA, None or - keeps its name, except in a spreadsheet") {
    const std::string name = GENERATE("NA", "None", "-", "N/A", "null");
    CardSet set = test::setOf("Owl 1U\nCreature — Bird\nOther Birds get -1/-1.\n1/1");
    set.cards[0].front().fields[key::kName] = name;
    const Face back = throughFile(set, GENERATE(".xml", ".mse-set", ".json", ".jsonl")).cards.at(0).front();
    CHECK(back[key::kName] == name);
    CHECK(test::magic()->rules->canonicalText(back) == "Other Birds get -1/-1.");
}

TEST_CASE("A file with no cards says so") {
    const auto [name, text] = GENERATE(table<std::string, std::string>(
        {{"a.xml", "<cockatrice_carddatabase version='4'><cards/></cockatrice_carddatabase>"},
         {"a.set", "mse_version: 2.0.2\ngame: magic\n"},
         {"a.json", R"({"data": {"name": "Set", "cards": []}})"},
         {"a.json", "[]"},
         {"a.jsonl", "\n"},
         {"a.txt", "\n"}}));
    CHECK_THAT(read(name, text).warnings.at(0), ContainsSubstring(name) && ContainsSubstring("no cards"));
}

TEST_CASE("Text that looks like a formula stays text in a spreadsheet") {
    CHECK_THAT(formatTable(test::setOf("Ada 1U\nText: +1: Scry 1."), ','), ContainsSubstring(",'+1: Scry 1."));
}

TEST_CASE("An export says what it leaves out, and only that") {
    const test::TempFolder folder;
    CHECK_THAT(writeCardFile(frozenSample(), folder / "a.csv"),
               ContainsSubstring("art") && ContainsSubstring("keyword"));
    CHECK(writeCardFile(test::setOf("Ada 1U\nInstant\nScry 1."), folder / "a.csv").empty());
}

TEST_CASE("A spreadsheet is mapped by its own column names, under a title", "[tables]") {
    const Import import = read("a.csv", "My set;;;;\r\n\r\nCARD NAME;Casting Cost;Type;P/T;Mood\r\nOwl;1u;creature - "
                                        "bird;1/2;calm\r\nRite; NA ;Sorcery;-;\r\n");
    REQUIRE(import.set.cards.size() == 2);
    CHECK(printed(import.set.cards[0]) == "Owl {1}{U}\nCreature — Bird\n1/2");
    CHECK(import.set.cards[0].front()["Mood"] == "calm");
    CHECK_FALSE(import.set.cards[1].front().has(key::kManaCost));
    CHECK_THAT(read("b.csv", "Name,Text,Rules\nOwl,a,b\n").warnings.at(0), ContainsSubstring("\"Text\" and \"Rules\""));
}

TEST_CASE("A spreadsheet's stray loyalty is set aside, or put where it belongs", "[tables]") {
    const CardSet set =
        read("a.csv", "Name,Cost,Type,Power,Toughness,Loyalty\nNA,G,Creature - Elf,1,1,3\nAda,G,Planeswalker,,4,\n")
            .set;
    CHECK_FALSE(set.cards.at(0).front().has(key::kName));
    CHECK(findProblems(*magic(), set.cards.at(0).front()).empty());
    CHECK(set.cards.at(0).front()["unused loyalty"] == "3");
    CHECK(set.cards.at(1).front()[key::kLoyalty] == "4");
}

TEST_CASE("A skeleton's gold rows get pairs of colours, and a strange rarity is mentioned once", "[tables]") {
    const Import import = read("a.csv", "Colour,Cost,Rarity\nGold,,comon\nMulti-color,,comon\nGold,RG,special\n");
    CHECK(import.badCards.empty());
    CHECK(import.set.cards.at(0).front()[key::kColors] == "WU");
    CHECK(import.set.cards.at(1).front()[key::kColors] == "UB");
    CHECK_FALSE(import.set.cards.at(2).front().has(key::kColors));
    REQUIRE(import.warnings.size() == 2);
    CHECK_THAT(import.warnings[0], ContainsSubstring("a.csv:2") && ContainsSubstring("\"comon\""));
    CHECK_THAT(import.warnings[1], ContainsSubstring("gold"));
}

TEST_CASE("The first version of a game's schema opens, and a newer one is refused") {
    const auto file = test::fixturePath("core/cards/schema-v1.json");
    const Schema schema = loadSchema(file.string());
    CHECK(schema.findByAnyName("Effect") == schema.find(key::kText));
    CHECK(schema.find("stock")->belongsOn({.fields = {{"type", "Stall"}}}));
    CHECK_THROWS_WITH(parseSchema(replaceAll(readFile(file), "\"version\": 1", "\"version\": 2"), file),
                      ContainsSubstring("schema-v1.json") && ContainsSubstring("update Triptych"));
}

TEST_CASE("Magic Set Editor keeps the colours of a card with no cost, and owns up to its mana value") {
    const test::TempFolder folder;
    const CardSet skeleton = test::setOf("Instant\nColours: WU\nMana value: 3");
    CHECK(throughFile(skeleton, ".mse-set").cards.at(0).front()[key::kColors] == "WU");
    CHECK_THAT(writeCardFile(skeleton, folder / "a.mse-set"), ContainsSubstring("mana value"));
}

TEST_CASE("Entities are decoded only when asked", "[tables]") {
    const Table table = parseTable("Name,Text\nOwl,It&#39;s &quot;wise&quot;\n", "a.csv");
    REQUIRE(hasEntities(table));
    TableMapping mapping = guessMapping(*magic(), table);
    Import import{.set = {.schema = magic()}};
    importTable(table, mapping, import);
    mapping.decodesEntities = true;
    importTable(table, mapping, import);
    CHECK(import.set.cards.at(0).front()[key::kText] == "It&#39;s &quot;wise&quot;");
    CHECK(import.set.cards.at(1).front()[key::kText] == "It's \"wise\"");
}

TEST_CASE("Bad cards are named with their rows, and survive saving", "[tables]") {
    std::string table = "Name,Cost,Type,P/T\n";
    for (int index = 0; index < 300; ++index) {
        table += fmt::format("Owl {},{},Creature - Bird,{}\n", index, index > 281 ? "2q" : "1u",
                             index == 7 ? "3-Feb" : "2/3");
    }
    const Import import = read("a.csv", table);
    REQUIRE(import.badCards.size() == 19);
    CHECK_THAT(import.badCards[0].error.what(), ContainsSubstring("a.csv:9") && ContainsSubstring("date"));
    CHECK(throughFile(import.set, ".cardset").cards == import.set.cards);
    CHECK(import.set.cards.at(299).front()[key::kManaCost] == "2q");
}

TEST_CASE("Magic Set Editor's old and new keys give the same card, and what is unknown survives") {
    const std::string gap = GENERATE(" ", "_");
    const test::TempFolder folder;
    const std::string text = fmt::format(
        "mse{0}version: 2.0.2\ngame: magic\nkeyword:\n\tkeyword: Kindle\n\tmatch: Kindle\n\treminder: Scry 1.\n"
        "card:\n\tname: Owl\n\tcasting{0}cost: 1U\n\timage: image1\n\tsuper{0}type: "
        "<word-list-type>Creature</word-list-type>\n"
        "\tsub{0}type: <word-list-race>Bird</word-list-race>\n\trule{0}text: <sym>T</sym>: <kw-a>Kindle</kw-a>.\n"
        "\tpower: 1\n\ttoughness: 2\n\tloyalty: 3\n\twatermark: moon\n"
        "card:\n\tname: Ada\n\tsuper{0}type: Planeswalker\n\tloyalty{0}cost{0}1: +1\n\tlevel{0}1{0}text: Scry 1.\n",
        gap);
    writeZip(folder / "in.mse-set", {{"set", text}, {"image1", "picture"}});
    const CardSet set = readCardFile(folder / "in.mse-set", magic()).set;
    const Face& owl = set.cards.at(0).front();
    CHECK(owl[key::kManaCost] == "{1}{U}");
    CHECK(typeLineOf(owl) == "Creature — Bird");
    CHECK(owl[key::kText] == "{T}: Kindle.");
    CHECK(findProblems(*magic(), owl).empty());
    CHECK_THAT(set.cards.at(1).front()[key::kText], ContainsSubstring("+1") && ContainsSubstring("Scry 1."));
    CHECK(set.keywords == std::vector<Keyword>{{"Kindle", "Scry 1."}});

    writeCardFile(throughFile(set, ".cardset"), folder / "out.mse-set");
    CHECK_THAT(readZip(folder / "out.mse-set").at("set"),
               ContainsSubstring("watermark: moon") && ContainsSubstring("loyalty: 3"));
    CHECK(readCardFile(folder / "out.mse-set", magic()).set.cards.at(0).front().art == "picture");
}

TEST_CASE("Scryfall's bulk files are read, zipped too") {
    const std::string bulk =
        R"([{"object": "card", "name": "Owl", "mana_cost": "{1}{U}", "type_line": "Creature — Bird",
        "oracle_text": "Flying", "power": "1", "toughness": "2", "rarity": "common", "prices": {"usd": null}}])";
    const std::string owl = "Owl {1}{U}\nCreature — Bird (common)\nFlying\n1/2";
    CHECK(printed(read("a.json", bulk).set.cards.at(0)) == owl);
    CHECK(printed(read("a.json.gz", deflateBytes(bulk, Wrapper::Gzip)).set.cards.at(0)) == owl);
}

TEST_CASE("A damaged file is read or refused, and never crashes", "[tables]") {
    const std::string suffix = GENERATE(".cardset", ".xml", ".csv", ".json", ".jsonl", ".set");
    const test::TempFolder folder;
    const auto file = folder / ("a" + (suffix == ".set" ? ".mse-set" : suffix));
    writeCardFile(frozenSample(), file);
    const std::string whole = suffix == ".set" ? readZip(file).at("set") : readFile(file);
    Random random(1);
    int refusals = 0;
    for (int trial = 0; trial < 150; ++trial) {
        std::string damaged = whole;
        damaged.replace(random.below(whole.size()), random.below(12),
                        whole.substr(random.below(whole.size()), random.below(12)));
        try {
            readCardFile(folder.write("damaged" + suffix, damaged), magic());
        } catch (const Error& error) {
            ++refusals;
            REQUIRE_THAT(error.what(), ContainsSubstring("damaged" + suffix));
        }
    }
    CHECK(refusals < 150);
}

TEST_CASE("Real files import with their documented counts, and round-trip", "[tables]") {
    const auto [file, count] = GENERATE(table<std::string, std::size_t>({{"mse/nature-vs-future.mse-set", 43},
                                                                         {"mse/namekkos.set", 274},
                                                                         {"cockatrice/v4-spoiler.xml", 66},
                                                                         {"cockatrice/v4-WOE.xml", 381},
                                                                         {"cockatrice/v3-VOC.xml", 188},
                                                                         {"cockatrice/v4-custom-Hallownest.xml", 281},
                                                                         {"mtgjson-sets/ARN.json", 92},
                                                                         {"mtgjson-sets/V17.json", 29},
                                                                         {"mtgjson-sets/LEA.json", 295},
                                                                         {"scryfall/list-forests.json", 10},
                                                                         {"scryfall/list-collection.json", 2},
                                                                         {"scryfall/card-single.json", 1},
                                                                         {"scryfall/card-reversible.json", 1},
                                                                         {"spreadsheets/csv2mse-set_file.csv", 273}}));
    INFO(file);
    const Import import = readCardFile(test::dataPath("cards/" + file), magic());
    std::size_t sides = 0;
    for (const Card& card : import.set.cards) {
        sides += sidesToJson(*magic(), card).size();
    }
    CHECK(import.badCards.empty());
    CHECK(sides == count);
    for (const char* suffix : {".cardset", ".mse-set", ".xml", ".csv", ".json", ".jsonl"}) {
        const CardSet back = throughFile(import.set, suffix);
        INFO(suffix);
        REQUIRE(back.cards.size() == import.set.cards.size());
        const auto [expected, found] = std::ranges::mismatch(import.set.cards, back.cards, {}, asRead, asRead);
        if (found != back.cards.end()) {
            CHECK(printed(*found) == printed(*expected));
        }
    }
}
