#include "core/io/files.h"
#include "core/io/text.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using Catch::Matchers::ContainsSubstring;
using test::runTriptych;

TEST_CASE("card check and card render flag a card whose text does not fit") {
    const test::TempFolder folder;
    const std::string wordy = join(std::vector<std::string>(70, "Draw a card, then discard a card."), " ");
    const auto file = folder.write("in.txt", "Brief U\nInstant\nDraw a card.\n\nWordy U\nInstant\n" + wordy);
    const auto lines = runTriptych({"card", "check", file, "--json"}).lines();
    CHECK(lines.at(0)["misfits"].empty());
    CHECK_THAT(lines.at(1)["misfits"].at(0).get<std::string>(), ContainsSubstring("rules text fits only at"));

    const auto rendered = runTriptych({"card", "render", file, "-o", folder / "out.pdf", "--json"}).lines();
    CHECK_THAT(rendered.at(0)["omissions"].get<std::string>(),
               ContainsSubstring("Wordy") && !ContainsSubstring("Brief"));
}

TEST_CASE("card convert keeps a frame, art, a symbol, numbers and a hidden reminder in the set") {
    const test::TempFolder folder;
    const auto file = folder.write("in.cardset", R"({"format": "triptych-cardset", "version": 1, "game": "magic",
        "keywords": [{"name": "Surge", "reminder": "Pay {param1}."}], "cards": [{"name": "Owl", "text": "Surge {R}"}]})");
    writeFileAtomically(folder / "art/owl.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 1"/>)");
    const auto frame = folder / "own.cardframe";
    REQUIRE(runTriptych({"card", "frame", "--plain", "-o", frame}).status == 0);
    REQUIRE(runTriptych({"card", "convert", file, folder / "out.cardset", "--frame", frame, "--art", folder / "art",
                         "--place-art", "Owl", "2", "0", "1", "--symbol", "crown", "--renumber", "--no-reminder", "owl",
                         "surge"})
                .status == 0);
    const Json set = Json::parse(readFile(folder / "out.cardset"));
    CHECK(set["frame"] == Json::parse(readFile(frame)));
    CHECK(set.contains("symbol"));
    const Json& owl = set["cards"][0];
    CHECK(owl.contains("art"));
    CHECK(owl["artView"]["zoom"] == 2);
    CHECK(owl["number"] == "1");
    CHECK(owl["hiddenReminders"] == Json::array({"Surge"}));

    writeFileAtomically(frame, replaceAll(readFile(frame), "[name]", "[speed]"));
    const auto refused = runTriptych({"card", "render", file, "-o", folder / "out.png", "--frame", frame, "--json"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.lines().at(0).dump(), ContainsSubstring("speed") && ContainsSubstring("own.cardframe"));
}
