#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using Catch::Matchers::ContainsSubstring;
using test::runTriptych;

TEST_CASE("card complete prints whole cards under MTGJSON's keys") {
    const auto outcome = runTriptych({"card", "complete", "--type", "Creature — Vampire Warrior", "--colors", "BR",
                                      "--mana-value", "4", "--count", "2", "--json"});
    REQUIRE(outcome.status == 0);
    const auto cards = outcome.lines();
    REQUIRE(cards.size() == 2);
    CHECK(cards[1]["index"] == 0);
    CHECK(cards[1]["rank"] == 1);
    CHECK(cards[1]["subtypes"] == Json::array({"Vampire", "Warrior"}));
    CHECK(cards[1]["colors"] == Json::array({"B", "R"}));
    CHECK(cards[1]["manaValue"] == 4);
    for (const char* key : {"name", "manaCost", "text", "power", "toughness", "loyalty", "rarity"}) {
        CHECK(cards[1].at(key).is_string());
    }
    CHECK(cards[1].at("elapsed_ms").is_number());
}

TEST_CASE("card complete refuses a contradictory card, and goes on with the rest") {
    const test::TempFolder folder;
    const auto file = folder.write("in.jsonl", R"({"types": ["Sorcery"], "power": "2"})"
                                               "\n"
                                               R"({"types": ["Creature"], "text": ""})"
                                               "\n");
    const auto outcome = runTriptych({"card", "complete", "--from", file, "--json"});
    CHECK(outcome.status == 1);
    const auto lines = outcome.lines();
    REQUIRE(lines.size() == 2);
    CHECK(lines[0]["file"] == file.string());
    CHECK_THAT(lines[0]["error"].get<std::string>(), ContainsSubstring("Power") && ContainsSubstring("Sorcery"));
    CHECK(lines[1]["index"] == 1);
    CHECK(lines[1]["text"].get<std::string>().empty());
}

TEST_CASE("Cards are converted, listed, checked and drawn without a display") {
    const test::TempFolder folder;
    const auto source = folder.write("in.txt", "Owl 1u\nCreature - Bird (C)\nKicker {1}\n1/1");
    REQUIRE(runTriptych({"card", "convert", source, folder / "out.mse-set"}).status == 0);
    CHECK(runTriptych({"card", "list", folder / "out.mse-set", "--json"}).lines().at(0)["manaCost"] == "{1}{U}");
    const auto checked = runTriptych({"card", "check", folder / "out.mse-set", "--json"});
    CHECK(checked.status == 0);
    CHECK(checked.lines().at(0)["problems"].size() == 1);
    REQUIRE(runTriptych({"card", "render", source, "-o", folder / "out.png"}).status == 0);
    CHECK(readFile(folder / "out.png").substr(1, 3) == "PNG");
}

TEST_CASE("Cards completed on several cores come in order, each as it would without the others") {
    const test::TempFolder folder;
    const auto textsOf = [&](int cards) {
        std::string lines;
        for (int card = 0; card < cards; ++card) {
            lines += "{\"types\": [\"Instant\"]}\n";
        }
        std::vector<std::string> texts;
        for (const Json& line :
             runTriptych({"card", "complete", "--from", folder.write("some.jsonl", lines), "--json"}).lines()) {
            CHECK(line["index"] == texts.size());
            texts.push_back(line["text"]);
        }
        return texts;
    };
    const auto many = textsOf(12);
    REQUIRE(many.size() == 12);
    CHECK(textsOf(1) == std::vector(many.begin(), many.begin() + 1));
    CHECK(textsOf(5) == std::vector(many.begin(), many.begin() + 5));
}

TEST_CASE("card train learns a designer's own game from a spreadsheet, and says that it is small") {
    const test::TempFolder folder;
    std::string table = "Title,Guild,Price,Effect\n";
    for (int row = 0; row < 60; ++row) {
        table += fmt::format("Stall {},{},{},{} {} coins.\n", row, row % 2 == 0 ? "Bakers" : "Thieves", row % 4,
                             row % 2 == 0 ? "Earn" : "Steal", row);
    }
    const auto trained = runTriptych({"card", "train", folder.write("market.csv", table), "-o",
                                      folder / "market.safetensors", "--width", "32", "--json"});
    REQUIRE(trained.status == 0);
    CHECK_THAT(trained.lines().at(0)["warnings"].at(0).get<std::string>(), ContainsSubstring("too few"));

    const auto made =
        runTriptych({"card", "complete", "--game", folder / "market.json", "--field", "Guild=Thieves", "--json"});
    REQUIRE(made.status == 0);
    CHECK_THAT(made.output, ContainsSubstring("Thieves"));
    CHECK_FALSE(made.lines().at(0)["name"].get<std::string>().empty());
}

TEST_CASE("Wrong usage and a missing file have their own statuses") {
    CHECK(runTriptych({"card", "complete", "--count", "many"}).status == 2);
    CHECK(runTriptych({"card"}).status == 2);
    const auto missing = runTriptych({"card", "list", "nowhere.csv", "--json"});
    CHECK(missing.status == 1);
    CHECK(missing.lines().at(0)["file"] == "nowhere.csv");
}

TEST_CASE("card check gives strength, balance, colours and reasons beside the problems") {
    const test::TempFolder folder;
    const auto file = folder.write("in.txt", "Drake R\nCreature - Drake (R)\nFlying\n5/5\n\n"
                                             "Veto 1GG\nInstant (C)\nCounter target spell.");
    const auto lines = runTriptych({"card", "check", file, "--reasons", "--json"}).lines();
    REQUIRE(lines.size() == 2);
    CHECK(lines[0]["problems"].empty());
    CHECK(lines[0]["balance"] == "strong");
    CHECK(lines[0]["strength"]["value"] > lines[0]["strength"]["low"]);
    CHECK(lines[0]["reasons"].at(0)["field"] == "manaCost");
    CHECK(lines[0]["off_colour"].empty());
    CHECK(lines[1]["balance"] == "fair");
    CHECK_THAT(lines[1]["off_colour"].at(0).get<std::string>(), ContainsSubstring("blue"));
}

TEST_CASE("A skeleton's role column steers each row, and an unknown role refuses only its own") {
    const test::TempFolder folder;
    const auto file = folder.write("in.csv", "Colour,Role\nU,goalie\nU,counterspell\n");
    const auto lines = runTriptych({"card", "complete", "--from", file, "--json"}).lines();
    REQUIRE(lines.size() == 2);
    CHECK_THAT(lines[0]["error"].get<std::string>(), ContainsSubstring("goalie") && ContainsSubstring("ramp"));
    CHECK_THAT(lines[1]["text"].get<std::string>(), ContainsSubstring("ounter target"));
}
