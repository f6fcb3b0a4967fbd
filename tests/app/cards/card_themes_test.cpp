#include "core/io/resources.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using Catch::Matchers::ContainsSubstring;
using test::runTriptych;

TEST_CASE("card themes gives a skeleton a mechanic, an archetype and a world, which card complete uses") {
    const test::TempFolder folder;
    const std::string set = (folder / "set.cardset").string();
    const auto skeleton = folder.write("slots.csv", "Colour,Type\nR,Creature\nU,Instant\n");
    REQUIRE(runTriptych({"card", "themes", skeleton.string(), "-o", set, "--keyword", "Kindle", "--reminder",
                         "Scry {number}.", "--share", "100", "--types", "instant", "--archetype", "uw=fliers",
                         "--place", "Saltmarsh"})
                .status == 0);
    const auto themes = runTriptych({"card", "themes", set, "--json"}).lines();
    REQUIRE(themes.size() == 3);
    CHECK(themes[0]["types"] == Json::array({"Instant"}));
    CHECK(themes[1]["colors"] == "WU");
    CHECK(themes[2]["places"] == Json::array({"Saltmarsh"}));

    const auto refused = runTriptych({"card", "themes", set, "-o", set, "--archetype", "W=fliers"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.errors, ContainsSubstring("no pair of colours"));

    const auto completed = runTriptych({"card", "complete", "--from", set, "-o", set, "--json"});
    CHECK_THAT(completed.lines().at(1)["text"].get<std::string>(), ContainsSubstring("Kindle "));
    CHECK_THAT(completed.errors, ContainsSubstring("Kindle is on 1 of the 2 cards"));
}

TEST_CASE("card like, cycle and flavor add to a set") {
    const test::TempFolder folder;
    const std::string set = (folder / "set.cardset").string();
    const std::string example = resourcePath("examples/cards/lantern-tide.cardset").string();
    CHECK(runTriptych({"card", "cycle", example, "--card", "night ferry"}).errors.contains("no card is called"));
    CHECK(runTriptych({"card", "like", example, "--card", "4", "--count", "2", "--json"}).lines().size() == 2);

    const auto card = folder.write("card.txt", "Idol of Dawn 2\nArtifact (C)\n{T}: Add {W}.");
    CHECK(runTriptych({"card", "cycle", card.string(), "-o", set, "--json"}).lines().size() == 4);
    const auto lines = runTriptych({"card", "flavor", set, "-o", set, "--json"}).lines();
    REQUIRE(lines.size() == 5);
    CHECK(lines[0]["name"] == "Idol of Dawn");
    CHECK(lines[0]["flavorText"] != lines[1]["flavorText"]);
}
