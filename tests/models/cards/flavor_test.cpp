#include "core/cards/flavor/flavor_writer.h"
#include "core/io/text.h"
#include "models/cards/flavor_file.h"
#include "models/cards/flavor_training.h"
#include "models/cards/lstm_card_model.h"
#include "tests/core/cards/samples.h"

#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::cards;

namespace {

const FlavorModel& flavorModel() {
    static const auto loaded = loadFlavorModel();
    return *loaded;
}

std::vector<FlavorOffer> offersFor(const FlavorRequest& request) {
    return writeFlavor(flavorModel(), *test::magic()->rules, request);
}

} // namespace

TEST_CASE("A line that differs from a real one by a word is a near copy") {
    RealLines real;
    real.forbid(splitProse("the tide keeps every promise. it only pays them late, and in salt."));
    for (const char* copy :
         {"the tide keeps every promise!", "the tide breaks every promise.", "the tide keeps promise.",
          "the old tide keeps every promise.", "a thief only pays them late and in gold."}) {
        INFO(copy);
        CHECK(real.isNearCopy(splitProse(copy)));
    }
    CHECK_FALSE(real.isNearCopy(splitProse("the tide breaks every wall.")));
}

TEST_CASE("A flavour model learns from lines without their attributions and proper nouns") {
    std::vector<Card> lines;
    const auto things = splitWords("sea sky fire stone wind night tide moon");
    for (const std::string& first : things) {
        for (const std::string& second : things) {
            lines.push_back({{{.fields = {{key::kName, first + " " + second},
                                          {key::kFlavor,
                                           fmt::format("\"The {} in Zendar fears the {}.\"\n—Gix", first, second)}}}}});
        }
    }
    std::set<std::string> dictionary(things.begin(), things.end());
    dictionary.insert({"the", "in", "fears"});
    const FlavorCorpus corpus = makeFlavorCorpus(*test::magic()->rules, lines, {}, dictionary);
    CHECK(join(corpus.training.at(0).words, " ").contains(" in <place> fears the "));
    CHECK(corpus.training[0].style.isSpoken);
    CHECK(corpus.vocabulary.find("gix") == Vocabulary::kUnknown);

    const test::TempFolder folder;
    std::vector<double> losses;
    const auto note = [&](const EpochReport& report) { losses.push_back(report.trainingLoss); };
    trainFlavorModel(corpus, {.epochs = 30, .width = 32, .device = Device::Cpu}, folder / "m.safetensors", note, {});
    CHECK(losses.back() < losses.front() - 0.3);
    CHECK(loadFlavorModel(folder / "m.safetensors")->realLines.isNearCopy(corpus.training[0].words));
    CHECK_THROWS_WITH(loadFlavorModel(defaultCardModelPath(*test::magic())),
                      Catch::Matchers::ContainsSubstring("no flavour text"));
}

TEST_CASE("Flavour text follows its card, and has no proper noun but the set's") {
    const Face dragon = test::faceOf("Fire Dragon 4RR\nCreature - Dragon");
    const auto countOf = [](const std::vector<FlavorOffer>& offers, const std::vector<std::string>& words) {
        return std::ranges::count_if(offers, [&](const FlavorOffer& offer) {
            return std::ranges::any_of(words, [&](const std::string& word) { return offer.text.contains(word); });
        });
    };
    const auto plain = offersFor({.face = dragon, .count = 8});
    REQUIRE(plain.size() == 8);
    for (const FlavorOffer& offer : plain) {
        INFO(offer.text);
        CHECK(offer.text.contains(joinProse(offer.words)));
        CHECK_FALSE(offer.text.contains('<'));
        CHECK_FALSE(flavorModel().realLines.isNearCopy(offer.words));
    }
    const std::vector<std::string> fiery{"ire", "ragon", "flame", "burn"};
    CHECK(countOf(plain, fiery) >
          countOf(offersFor({test::faceOf("Sea Turtle 1U\nCreature - Turtle"), {}, 8}), fiery) + 2);
    FlavorRequest inWorld{dragon, {{"Saltmarsh"}, {"Wreckers"}, {}}, 4};
    while (countOf(offersFor(inWorld), {"Saltmarsh", "he Wreckers"}) == 0) {
        REQUIRE(++inWorld.seed < 20);
    }
}

TEST_CASE("A set's flavour text is marked as the model's, and never replaces the designer's") {
    const CardSet set = test::setOf("Name: Owl\nType: Creature\nFlavor: Mine.\n\nZap R\nInstant\n\nType: Land");
    const auto flavored = flavorCards(flavorModel(), set, std::vector<std::size_t>{0, 1, 2}, 0);
    REQUIRE(flavored.size() == 1);
    CHECK_FALSE(flavored.at(1).front()[key::kFlavor].empty());
    CHECK(flavored.at(1).front().withoutGenerated() == set.cards[1].front());
}
