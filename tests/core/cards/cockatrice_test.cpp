#include "core/cards/magic/cockatrice/cockatrice_format.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/io/text.h"
#include "core/io/xml.h"
#include "tests/core/cards/samples.h"

#include <catch2/matchers/catch_matchers_string.hpp>

#include <sstream>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::printed;

namespace {

const std::string kDatabase = R"(<cockatrice_carddatabase version="4"><info><author>Me</author></info>
<sets><set><name>AAA</name><longname>First</longname><releasedate>2020-01-02</releasedate></set>
<set><name>BBB</name></set></sets><cards>
<card><name>Cub</name><text>Make an Elk.
---
(Back): Bear</text><prop><layout>transform</layout><side>front</side><type>Creature - Bear</type><manacost>1G</manacost>
<cmc>2</cmc><pt>1/1</pt><format-pauper>legal</format-pauper></prop>
<set rarity="Rare" picurl="pics/cub.png" uuid="7">AAA</set><set rarity="common" num="9">BBB</set>
<related attach="transform">Bear</related><related count="x">Elk</related><tablerow>2</tablerow><cipt>1</cipt></card>
<card><name>Bear</name><text>Reach
---
(Front): Cub</text><prop><side>back</side><type>Creature - Bear</type><manacost/><pt>3/3</pt></prop>
<set picurl="pics/bear.png">AAA</set><related attach="transform">Cub</related></card>
<card><name>Elk</name><prop><type>Legendary Omen</type></prop><set>BBB</set><reverse-related>Cub</reverse-related>
<token>1</token></card>
<card><name>Ebb // Flow</name><text>---

Win.</text><prop><layout>split</layout><type>Instant</type><manacost>U // 2R</manacost></prop><set>AAA</set></card>
</cards></cockatrice_carddatabase>)";

std::string compact(const std::string& xml) {
    std::ostringstream text;
    parseXml(xml, {}).print(text, "", pugi::format_raw);
    return text.str();
}

std::string exported(const CardSet& set) {
    return compact(formatCockatrice(test::throughFile(set, ".cardset")));
}

} // namespace

TEST_CASE("Cockatrice's sides and halves become faces") {
    const CardSet set = test::read("a.xml", kDatabase).set;
    REQUIRE(set.cards.size() == 3);
    CHECK(printed(set.cards[0]) ==
          "Cub {1}{G}\nCreature — Bear (rare)\nMake an Elk.\n1/1\n//\nBear\nCreature — Bear (rare)\nReach\n3/3");
    CHECK(set.cards[1].front()[key::kTypes] == "Omen");
    CHECK(printed(set.cards[2]) == "Ebb {U}\nInstant\n//\nFlow {2}{R}\nInstant\nWin.");
}

TEST_CASE("A back is found before its front, and by its side alone") {
    const CardSet set = test::read("a.xml", R"(<cockatrice_carddatabase version="4"><cards>
        <card><name>Bear</name><prop><side>back</side></prop></card>
        <card><name>Cub</name><prop><side>front</side></prop><related attach="attach">Bear</related></card>
        </cards></cockatrice_carddatabase>)")
                            .set;
    REQUIRE(set.cards.size() == 1);
    CHECK(set.cards[0].name() == "Cub // Bear");
}

TEST_CASE("A Cockatrice database goes back whole, and an edit changes only what it must") {
    CardSet set = test::read("a.xml", kDatabase).set;
    std::string expected = compact(kDatabase);
    CHECK(exported(set) == expected);
    CHECK(hasCockatricePicture(set, 0));

    set.cards[0].front().fields[key::kName] = "Kit";
    set.cards[0].front().fields[key::kText] = "Haste";
    set.cards[0].faces[1].fields[key::kPower] = "4";
    set.code = "CCC";
    for (const auto& [from, to] :
         {std::pair("Cub", "Kit"), {"Make an Elk.", "Haste"}, {"3/3", "4/3"}, {"AAA", "CCC"}}) {
        expected = replaceAll(expected, from, to);
    }
    CHECK(exported(set) == expected);
    CHECK_FALSE(hasCockatricePicture(set, 0));

    removeLastFace(set.cards[0]);
    CHECK_THAT(exported(set), !ContainsSubstring("transform") && !ContainsSubstring("(Back)") &&
                                  ContainsSubstring(R"(<related count="x">Elk)"));
}

TEST_CASE("Version 3 of Cockatrice's database is written as version 4") {
    const CardSet set = test::read("a.xml", R"(<cockatrice_carddatabase version="3"><cards><card><name>Elk</name>
        <set muId="3" picURL="elk.png">AAA</set><color>G</color><color>W</color><type>Creature - Elk</type>
        <token>1</token><text>Reach</text><reverse-related>Cub</reverse-related></card></cards></cockatrice_carddatabase>)")
                            .set;
    CHECK_THAT(exported(set),
               ContainsSubstring(R"(version="4")") &&
                   ContainsSubstring("<name>Elk</name><text>Reach</text><prop><colors>GW</colors><type>Creature - Elk"
                                     R"(</type><maintype>Creature</maintype></prop><set muid="3" picURL="elk.png">AAA)"
                                     "</set><reverse-related>Cub</reverse-related><token>1</token>"));
}
