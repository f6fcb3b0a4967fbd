#include "core/cards/completion/completer.h"
#include "core/cards/completion/evaluation.h"
#include "core/cards/language/hints.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/io/files.h"
#include "models/cards/lstm_card_model.h"
#include "models/cards/training.h"
#include "tests/core/cards/samples.h"
#include "tests/support/files.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Birds fly and are blue; Goblins are hasty and red.
Corpus smallCorpus() {
    Corpus corpus;
    for (int index = 0; index < 120; ++index) {
        corpus.training.push_back(test::faceOf(index % 2 == 0 ? "Reed Owl 1U\nCreature - Bird (C)\nFlying\n1/2"
                                                              : "Ash Imp 2R\nCreature - Goblin (U)\nHaste\n3/1"));
    }
    std::ranges::for_each(corpus.training, deriveFromCost);
    corpus.validation.assign(corpus.training.begin(), corpus.training.begin() + 2);
    return corpus;
}

std::vector<EpochReport> train(const TrainingSettings& settings, const std::filesystem::path& file,
                               const Job& job = {}) {
    std::vector<EpochReport> reports;
    trainCardModel(
        test::magic(), smallCorpus(), settings, file, [&](const EpochReport& report) { reports.push_back(report); },
        job);
    return reports;
}

} // namespace

TEST_CASE("Each recipe learns what goes with what") {
    const test::TempFolder folder;
    const Recipe recipe = GENERATE(Recipe::Studio, Recipe::Paper, Recipe::PaperStandard);
    const auto reports = train({.recipe = recipe, .epochs = 45, .width = 32}, folder / "m.safetensors");
    CHECK(reports.back().trainingLoss < reports.front().trainingLoss / 4);

    const auto model = loadCardModel(folder / "m.safetensors", Device::Cpu);
    const Face made =
        completeCard(*model, {.given = test::faceOf("Name: A\nType: Creature - Goblin"), .wildness = 0}).at(0).face;
    CHECK(made[key::kText] == "Haste");
    CHECK(made[key::kManaCost] == "{2}{R}");
}

TEST_CASE("An interrupted training resumes to the weights of an unbroken one") {
    const test::TempFolder folder;
    TrainingSettings settings{.epochs = 4, .width = 16, .device = Device::Cpu};
    const auto unbroken = train(settings, folder / "whole.safetensors");

    std::stop_source stop;
    const Job stopsHalfway(stop.get_token(), [&](double fraction, std::string_view) {
        if (fraction > 0.4) {
            stop.request_stop();
        }
    });
    REQUIRE_THROWS_AS(train(settings, folder / "parts.safetensors", stopsHalfway), Cancelled);
    settings.resumes = true;
    const auto resumed = train(settings, folder / "parts.safetensors");
    CHECK(resumed.size() < unbroken.size());
    CHECK(resumed.back().validationPerplexity == unbroken.back().validationPerplexity);
}

TEST_CASE("A checkpoint resumes with its own tags where more are known by now, but not on other cards") {
    const test::TempFolder folder;
    const auto file = folder / "m.safetensors";
    Corpus corpus;
    while (corpus.training.size() < 10'000) { // Fewer get no tags.
        corpus.training.append_range(smallCorpus().training);
    }
    for (Face& face : corpus.training | std::views::take(1000)) {
        face.fields[key::kBrief] = "a beast";
    }
    int lastEpoch = 0;
    const auto trainUntil = [&](int epochs) {
        trainCardModel(test::magic(), corpus, {.epochs = epochs, .width = 8, .resumes = epochs > 1}, file,
                       [&](const EpochReport& report) { lastEpoch = report.epoch; }, {});
    };
    trainUntil(1);
    corpus.training.front().fields[key::kYear] = "2020";
    trainUntil(2);
    CHECK(lastEpoch == 2);
    CHECK(loadCardModel(file, Device::Cpu)->language().vocabulary.findTag(tag::kRecent) == Vocabulary::kUnknown);

    corpus.training.front().fields.erase(key::kBrief); // Too few are left.
    CHECK_THROWS_WITH(trainUntil(3), ContainsSubstring("begun with briefs"));
    corpus.training.front().fields[key::kName] = "Another";
    CHECK_THROWS_WITH(trainUntil(3), ContainsSubstring("m.checkpoint") && ContainsSubstring("other cards"));
}

TEST_CASE("A model that starts from another knows at once what that one did") {
    const test::TempFolder folder;
    train({.epochs = 30, .width = 32}, folder / "first.safetensors");
    const auto fromNothing = train({.epochs = 1, .width = 32}, folder / "m.safetensors");
    const auto fromFirst = train({.epochs = 1, .starter = folder / "first.safetensors"}, folder / "m.safetensors");
    CHECK(fromFirst.back().trainingLoss < fromNothing.back().trainingLoss / 2);
    CHECK_THROWS_WITH(
        train({.recipe = Recipe::Paper, .starter = folder / "first.safetensors"}, folder / "m.safetensors"),
        ContainsSubstring("first.safetensors") && ContainsSubstring("another recipe"));
}

TEST_CASE("A damaged model is refused by name") {
    const test::TempFolder folder;
    train({.epochs = 1, .width = 16}, folder / "m.safetensors");
    const std::string whole = readFile(folder / "m.safetensors");
    const std::size_t kept = std::min(GENERATE(0UZ, 7UZ, 200UZ, std::string::npos), whole.size() - 1);
    CHECK_THROWS_WITH(loadCardModel(folder.write("cut.safetensors", whole.substr(0, kept)), Device::Cpu),
                      ContainsSubstring("cut.safetensors"));
}
