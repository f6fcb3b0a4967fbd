#include "core/cards/magic/cockatrice/cockatrice_format.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/mse/package.h"
#include "core/io/text.h"
#include "core/io/xml.h"
#include "tests/core/cards/samples.h"

#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <sstream>

using namespace triptych;
using namespace triptych::cards;
using test::magic;

namespace {

std::filesystem::path pathOf(const std::string& name) {
    return test::dataPath("cards/" + name);
}

/// Sorted, since a back is written after its front wherever it stood.
std::vector<std::string> elementsOf(const std::string& xml) {
    std::vector<std::string> elements;
    const pugi::xml_document document = parseXml(xml, {});
    for (const pugi::xml_node group : document.document_element()) {
        for (const pugi::xml_node element : group) {
            std::ostringstream text;
            element.print(text, "", pugi::format_raw);
            elements.push_back(text.str());
        }
    }
    std::ranges::sort(elements);
    return elements;
}

const std::string kJund = "custom-sets/mtg-custom-cube/Set1Jund.mse-set";
const std::string kMardu = "custom-sets/mtg-custom-cube/Set1Mardu.mse-set";
const std::string kFolder = "custom-sets/boozecube/boozecube.mse-set";
const std::string kSilk = "custom-sets/borfotron/SLK.xml";
const std::string kHalves = "custom-sets/chumbeque/LoL.xml";

} // namespace

TEST_CASE("Designers' sets open with the cards, faces and fields that their files hold") {
    // Cards, those of two faces, and the faces that have a name, are common, have power, or have a loyalty ability.
    using Counts = std::array<int, 6>;
    const auto [name, expected] =
        GENERATE(table<std::string, Counts>({{kJund, {110, 0, 87, 54, 54, 1}},
                                             {kMardu, {110, 2, 105, 55, 48, 1}},
                                             {kFolder, {167, 11, 178, 177, 93, 9}},
                                             {kSilk, {294, 25, 319, 95, 166, 0}},
                                             {kHalves, {245, 21, 265, 102, 124, 0}},
                                             {"mse/namekkos.set", {274, 0, 274, 100, 155, 0}},
                                             {"mse/nature-vs-future.mse-set", {43, 0, 43, 29, 23, 0}}}));
    INFO(name);
    const Import import = readCardFile(pathOf(name), magic());
    CHECK(import.badCards.empty());
    CHECK(import.warnings.empty());
    Counts found{static_cast<int>(import.set.cards.size())};
    for (const Card& card : import.set.cards) {
        found[1] += card.faces.size() == 2 ? 1 : 0;
        for (const Face& face : card.faces) {
            const std::string text = "\n" + face[key::kText];
            found[2] += face[key::kName].empty() ? 0 : 1;
            found[3] += face[key::kRarity] == "common" ? 1 : 0;
            found[4] += face[key::kPower].empty() ? 0 : 1;
            found[5] += face.hasWord(key::kTypes, "Planeswalker") && text.contains("\n+") ? 1 : 0;
            CHECK_FALSE((text.contains('<') && !text.contains("S<")));
            CHECK_FALSE(text.contains("---"));
        }
    }
    CHECK(found == expected);
}

TEST_CASE("Designers' Magic Set Editor sets go back byte for byte, by way of a .cardset") {
    const std::string name =
        GENERATE(as<std::string>(), kJund, kMardu, kFolder, "mse/nature-vs-future.mse-set", "mse/namekkos.set");
    INFO(name);
    const test::TempFolder temp;
    const auto copy = temp / (name == kFolder ? "a.mse-set/" : "a.mse-set");
    const CardSet set = test::throughFile(readCardFile(pathOf(name), magic()).set, ".cardset");
    CHECK(writeCardFile(set, copy).empty());
    CHECK((mse::readPackage(copy) == mse::readPackage(pathOf(name))));
}

TEST_CASE("Designers' Cockatrice sets go back element for element, by way of a .cardset") {
    const std::string name = GENERATE(as<std::string>(), kSilk, kHalves, "cockatrice/v4-WOE.xml",
                                      "cockatrice/v4-spoiler.xml", "cockatrice/v4-custom-Hallownest.xml");
    INFO(name);
    const CardSet set = test::throughFile(readCardFile(pathOf(name), magic()).set, ".cardset");
    CHECK((elementsOf(formatCockatrice(set)) == elementsOf(readTextFile(pathOf(name)))));
}

TEST_CASE("Every card of a designer's set can be edited, and reads back as edited") {
    const std::string name = GENERATE(as<std::string>(), kJund, kMardu, kFolder, kSilk, kHalves, "mse/namekkos.set");
    CardSet set = readCardFile(pathOf(name), magic()).set;
    for (Card& card : set.cards) {
        for (Face& face : card.faces) {
            face.fields[key::kName] += "x";
            face.fields[key::kRarity] = "rare";
            face.fields[key::kText] = replaceAll(face[key::kText], "creature", "beast with {T}");
        }
    }
    const CardSet back = test::throughFile(set, name.ends_with(".xml") ? ".xml" : ".mse-set");
    REQUIRE(back.cards.size() == set.cards.size());
    for (std::size_t index = 0; index < set.cards.size(); ++index) {
        CHECK(toLower(test::printed(back.cards[index])) == toLower(test::printed(set.cards[index])));
    }
}
