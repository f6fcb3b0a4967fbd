#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using Catch::Matchers::ContainsSubstring;
using test::runTriptych;

namespace {

std::string tableOf(int cards, int surchargeOnRed = 0) {
    std::string table = "Name,Cost,Type,Rarity,Text,P/T\n";
    for (int card = 0; card < cards; ++card) {
        const int size = 1 + (card / 5 % 4);
        table += fmt::format("Beast{0},{1}{2},Creature - Beast,C,Vigilance,{3}/{3}\n", card,
                             size + (card % 5 == 3 ? surchargeOnRed : 0), "WUBRG"[card % 5], size + 1);
    }
    return table;
}

} // namespace

TEST_CASE("card draft gives each pair's share, and a colour made dearer loses it") {
    const test::TempFolder folder;
    const auto shareOfRed = [&](int surcharge) {
        const auto outcome =
            runTriptych({"card", "draft", folder.write("set.csv", tableOf(40, surcharge)), "--drafts", "50", "--json"});
        CHECK_THAT(outcome.errors, ContainsSubstring("No games are played"));
        REQUIRE(outcome.lines().size() == 10);
        double all = 0;
        double red = 0;
        for (const Json& pair : outcome.lines()) {
            all += pair.at("share").get<double>();
            red += pair.at("colors").get<std::string>().contains('R') ? pair["share"].get<double>() : 0;
        }
        CHECK(all == Catch::Approx(1).margin(0.001));
        return red;
    };
    CHECK(shareOfRed(2) < shareOfRed(0) - 0.1);
}

TEST_CASE("Each verb that needs a booster names the file that is too small for one") {
    const test::TempFolder folder;
    const std::string file = folder.write("few.csv", tableOf(5));
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{"card", "draft", file},
          {"card", "boosters", file},
          {"card", "render", file, "--boosters", "1", "-o", folder / "out.pdf"},
          {"card", "convert", file, folder / "out.txt", "--draftmancer"}}) {
        const auto outcome = runTriptych(command);
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.errors, ContainsSubstring("few.csv: the set is too small to fill a booster"));
    }
}

TEST_CASE("card render prints boosters with backs, or named cards, and card convert a list with pictures") {
    const test::TempFolder folder;
    const std::string file = folder.write("set.csv", tableOf(15));
    const std::string pdf = folder / "out.pdf";
    CHECK(runTriptych({"card", "render", file, "-o", pdf, "--boosters", "2", "--backs", "--bleed", "3"}).status == 0);
    CHECK(readFile(pdf).contains("/Count 8"));
    CHECK(runTriptych({"card", "render", file, "-o", pdf, "--only", "Beast1", "beast2", "--copies", "3", "--json"})
              .lines()
              .at(0)["cards"] == 6);
    CHECK(runTriptych({"card", "render", file, "-o", pdf, "--size", "huge"}).status == 2);
    CHECK(runTriptych({"card", "convert", file, folder / "list.txt", "--draftmancer"}).status == 0);
    CHECK_THAT(readFile(folder / "list.txt"),
               ContainsSubstring("\"en\": \"data:image/") && ContainsSubstring("\"rating\": "));
}

TEST_CASE("card render --changed prints what is new since each earlier print") {
    const test::TempFolder folder;
    const auto printed = [&](int cards) {
        const auto outcome = runTriptych({"card", "render", folder.write("set.csv", tableOf(cards)), "-o",
                                          folder / "out.pdf", "--changed", "--json"},
                                         {.variables = {{"XDG_DATA_HOME", folder / "data"}}});
        return outcome.lines().at(0).value("cards", 0);
    };
    CHECK(printed(2) == 2);
    CHECK(printed(5) == 3);
    CHECK(printed(6) == 1);
}

TEST_CASE("card plan writes a skeleton, and card health finds and fills holes") {
    const test::TempFolder folder;
    const std::string planned = folder / "plan.cardset";
    const Json made = runTriptych({"card", "plan", "--size", "60", "--count", "blue:counterspell=3", "W:rare=5", "-o",
                                   planned, "--json"})
                          .lines()
                          .at(0);
    CHECK(made["cards"] == 60);
    CHECK(made["plan"]["U"]["counterspell"] == 3);
    CHECK(made["plan"]["W"]["rare"] == 5);

    const auto holesInRemoval = [](const std::string& file) {
        const auto lines = runTriptych({"card", "health", file, "--json"}).lines();
        return std::ranges::find(lines, "removal", [](const Json& line) { return line.value("measure", ""); })
            ->at("holes");
    };
    CHECK(holesInRemoval(planned).empty());
    const std::string vanilla = folder.write("set.csv", tableOf(100));
    CHECK(holesInRemoval(vanilla).contains("B"));
    CHECK(runTriptych({"card", "health", vanilla, "--add", "removal", "-o", planned}).status == 0);
    CHECK(holesInRemoval(planned).empty());
}
