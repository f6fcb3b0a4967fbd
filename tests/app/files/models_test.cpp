#include "core/io/files.h"
#include "core/io/text.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string frozen(const std::string& name) {
    return readFile(test::fixturePath("app/files/fixtures") / name);
}

} // namespace

TEST_CASE("The first version of each kind of weights is used, and a newer or a damaged one is refused") {
    const test::TempFolder folder;
    const std::string level = folder.write("a.txt", "--------\n-M----F-\nXXXXXXXX\n");
    const std::string model = folder / "m.safetensors";
    const std::string checkpoint = folder / "m.checkpoint";
    const std::string cards = test::fixturePath("app/files/fixtures/cards.txt");
    using Words = std::vector<std::string>;
    const std::vector<std::tuple<std::string, std::string, Words>> kinds{
        {"rating-v1.safetensors", model, {"level", "rate", level, "--model", model}},
        {"player-v1.safetensors", model, {"level", "simulate", level, "--runs", "1", "--model", model}},
        {"cards-v1.safetensors", model, {"card", "complete", "--model", model}},
        {"cards-v1.checkpoint",
         checkpoint,
         {"card", "train", cards, "--width", "8", "--epochs", "2", "--resume", "-o", model}}};
    const auto& [sample, file, verb] = kinds.at(GENERATE(0, 1, 2, 3));
    INFO(sample);
    const auto runWith = [&](const std::string& bytes) {
        writeFileAtomically(file, bytes);
        return test::runTriptych(verb);
    };
    const std::string bytes = frozen(sample);
    const test::Outcome outcome = runWith(bytes);
    INFO(outcome.errors);
    CHECK(outcome.status == 0);
    CHECK_THAT(runWith(replaceAll(bytes, R"("version":"1")", R"("version":"9")")).errors,
               ContainsSubstring(file) && ContainsSubstring("version 9") && ContainsSubstring("update Triptych"));
    CHECK_THAT(runWith(bytes.substr(0, bytes.size() - 1)).errors,
               ContainsSubstring(file) && ContainsSubstring("cut short"));
}
