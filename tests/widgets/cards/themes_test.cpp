#include "tests/widgets/cards/studio.h"
#include "widgets/cards/advice/review_dialog.h"
#include "widgets/cards/themes/themes_dialog.h"

#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace triptych;
using namespace triptych::cards;
using test::CardStudio;
using test::child;
using test::whenAsked;

TEST_CASE("Themes are edited as one undo step, and follow a keyword that is renamed") {
    CardStudio studio;
    whenAsked<ThemesDialog>(studio.pane, [](ThemesDialog& dialog) {
        child<QSpinBox>(dialog, "share0").setValue(15);
        child<QLineEdit>(dialog, "colors0").setText("purple");
        child<QPushButton>(dialog, "acceptThemes").click();
        CHECK(child<QLabel>(dialog, "themeProblem").text().contains("not a colour"));
        child<QLineEdit>(dialog, "colors0").setText("uw");
        child<QLineEdit>(dialog, "briefWU").setText("fliers");
        child<QComboBox>(dialog, "keywordWU").setCurrentText("Kindle");
        child<QPlainTextEdit>(dialog, "places").setPlainText("Saltmarsh\n\n Gull Rock");
        child<QPushButton>(dialog, "acceptThemes").click();
    });
    studio.trigger("editThemes");
    CHECK(studio.history().count() == 1);
    CHECK(studio.set().world.places == std::vector<std::string>{"Saltmarsh", "Gull Rock"});

    QTest::keyClicks(&child<QLineEdit>(studio.pane, "keywordName"), "d");
    CHECK(studio.set().keywords.at(0).name != "Kindle");
    CHECK(studio.set().archetypes.at("WU").keyword == studio.set().keywords[0].name);
    CHECK(studio.set().archetypes.at("WU").brief == "fliers");
    CHECK(studio.set().keywords.at(0).share == 15);
    CHECK(studio.set().keywords[0].colors == "WU");
}

TEST_CASE("A cycle and similar cards are reviewed, and enter the set as one undo step") {
    CardStudio studio;
    studio.startWith("Vow of Dawn 1W\nInstant (C)\nYou gain 4 life.\n\nLand");
    whenAsked<ReviewDialog>(studio.pane, [](ReviewDialog& dialog) { child<QPushButton>(dialog, "keep").click(); });
    studio.trigger("makeCycle");
    REQUIRE(studio.set().cards.size() == 6);
    CHECK(studio.face(4)[key::kManaCost] == "{1}{G}");
    studio.history().undo();
    CHECK(studio.set().cards.size() == 2);

    studio.clickRow(0);
    whenAsked<ReviewDialog>(studio.pane, [](ReviewDialog& dialog) {
        child<CardGrid>(dialog, "review").item(2)->setCheckState(Qt::Unchecked);
        child<QPushButton>(dialog, "keep").click();
    });
    studio.trigger("moreLikeThis");
    REQUIRE(studio.set().cards.size() == 6);
    CHECK(studio.face(1).generated.contains(key::kText));
}

TEST_CASE("An offered line of flavour text is the model's until it is locked") {
    CardStudio studio;
    studio.startWith("Storm Drake 3U\nCreature - Drake (C)\nFlying\n2/3");
    studio.click("flavorText-reroll");
    studio.settle();
    CHECK_FALSE(studio.face()[key::kFlavor].empty());
    CHECK(studio.face().generated.contains(key::kFlavor));
    CHECK_FALSE(promptFor(*test::magic(), studio.set().cards[0]).front().has(key::kFlavor));
    studio.click("flavorText-lock");
    CHECK(studio.face().generated.empty());
    CHECK(promptFor(*test::magic(), studio.set().cards[0]).front()[key::kFlavor] == studio.face()[key::kFlavor]);
}
