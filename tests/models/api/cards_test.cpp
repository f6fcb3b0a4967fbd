#include "core/common/mapped.h"
#include "tests/models/api/checks.h"
#include "tests/support/files.h"
#include <triptych/cards.h>

#include <catch2/generators/catch_generators.hpp>

namespace triptych::test {
namespace {

CardFields creature(const std::string& cost, const std::string& text, const std::string& size) {
    return {{"name", "Pond Drake"}, {"manaCost", cost},  {"type", "Creature - Drake"}, {"text", text},
            {"power", size},        {"toughness", size}, {"rarity", "common"}};
}

TEST_CASE("A card is judged as the command line judges it") {
    const CardFields card = GENERATE(creature("{U}", "Flying", "5"), creature("{7}{U}", "Flying", "1"),
                                     creature("{2}{G}", "When ~ enters, counter target spell.", "2"));
    const TempFolder folder;
    const Json told = resultOf({"card", "check", folder.write("card.jsonl", Json(card).dump()).string()});
    const CardReport report = CardJudge().judge(card);
    CHECK(Json(mapped(report.problems, &CardFinding::message)) == told["problems"]);
    CHECK(Json(mapped(report.advice, &CardFinding::message)) == told["advice"]);
    REQUIRE(report.verdict);
    CHECK_THAT(report.verdict->strength.value, roundsTo(told["strength"]["value"]));
    CHECK(std::array{"weak", "fair", "strong"}[std::to_underlying(report.verdict->balance)] ==
          told["balance"].get<std::string>());
    CHECK(Json(report.verdict->fairCost) == told["fair_cost"]);
    CHECK(Json(report.verdict->offColour) == told["off_colour"]);
}

TEST_CASE("A card that cannot work has a problem, and an unreadable one is refused") {
    const CardJudge judge;
    CardFields card = creature("{U}", "Flying", "1");
    card.erase("power");
    CHECK_FALSE(judge.judge(card).problems.empty());
    CHECK_THROWS_AS(judge.judge(creature("three and a half", "Flying", "1")), Error);
}

TEST_CASE("What the completer writes, its judge can read") {
    const std::string game = GENERATE("magic", "hearthstone");
    const Completer completer(game);
    for (const CardFields& card : completer.complete({}, {.count = 3})) {
        CHECK(CardJudge(completer).judge(card).problems.empty());
    }
}

} // namespace
} // namespace triptych::test
