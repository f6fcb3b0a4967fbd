#include "core/cards/formats/card_file.h"
#include "core/cards/themes/set_completion.h"
#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/widgets/cards/studio.h"
#include "widgets/cards/advice/review_dialog.h"
#include "widgets/cards/files/import_dialog.h"
#include "widgets/cards/print/print_dialog.h"
#include "widgets/cards/set/set_panel.h"
#include "widgets/render/cards/card_export.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>

using namespace triptych;
using namespace triptych::cards;
using test::CardStudio;
using test::child;
using test::whenAsked;

namespace {

void confirmImport(ImportDialog& dialog) {
    auto& button = child<QPushButton>(dialog, "import");
    CHECK(test::eventually([&] { return button.isEnabled(); }));
    button.click();
}

} // namespace

TEST_CASE("A skeleton goes from a spreadsheet through review to printed sheets") {
    const test::TempFolder folder;
    std::string table = "Shade;Rarity;Type;Notes\n";
    for (int row = 0; row < 11; ++row) {
        table += std::string(1, "WUBRG"[row % 5]) + ";C;Creature;\"it&#39;s slot\"\n";
    }
    CardStudio studio;
    whenAsked<ImportDialog>(studio.pane, [](ImportDialog& dialog) {
        child<QComboBox>(dialog, "column0").setCurrentText("Colours");
        child<QCheckBox>(dialog, "decodeEntities").click();
        confirmImport(dialog);
    });
    studio.pane.open(folder.write("skeleton.csv", table));
    REQUIRE(studio.set().cards.size() == 11);
    CHECK(studio.face(3)[key::kNotes] == "it's slot");

    whenAsked<ReviewDialog>(studio.pane, [](ReviewDialog& dialog) {
        auto& grid = child<CardGrid>(dialog, "review");
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualItemRect(grid.item(1)).center());
        child<QPushButton>(dialog, "keep").click();
    });
    studio.trigger("completeAll");
    CHECK(studio.history().count() == 1);
    for (std::size_t card = 0; card < 11; ++card) {
        CHECK(isUnfinished(*test::magic(), studio.face(card)) == (card == 1));
    }
    CHECK(studio.face(3)[key::kManaCost].contains('R'));

    test::chooseFile(studio.pane, folder / "sheets.pdf");
    QString warning;
    whenAsked<QMessageBox>(studio.pane, [&](QMessageBox& box) {
        warning = box.text();
        box.accept();
    });
    whenAsked<PrintDialog>(studio.pane, [](PrintDialog& dialog) { dialog.accept(); });
    studio.trigger("print");
    CHECK(warning.contains("1 of 11"));
    const std::string pdf = readFile(folder / "sheets.pdf");
    CHECK(pdf.contains("/Count 2"));
    CHECK(pdf.contains("/MediaBox [0 0 595"));
}

TEST_CASE("Plain text and spreadsheet rows are pasted as cards") {
    CardStudio studio;
    studio.pane.newDocument();
    QApplication::clipboard()->setText("Owl 1u\nCreature - Bird\nFlying\n1/1\n\nSpark R\nInstant");
    studio.trigger("paste");
    QApplication::clipboard()->setText("Name\tCost\nGiant\t5g\n");
    studio.trigger("paste");
    REQUIRE(studio.set().cards.size() == 4);
    CHECK(studio.face(1)[key::kText] == "Flying");
    CHECK(studio.face(3)[key::kManaCost] == "{5}{G}");
}

TEST_CASE("A large set, edited once, saves, and the drawn card follows the selection") {
    const test::TempFolder folder;
    CardSet large = test::setOf("Owl 2U\nCreature - Bird (C)\nFlying\n2/2");
    large.cards.resize(2000, large.cards.front());
    large.cards[5].front().fields[key::kName] = "Sixth";
    writeCardFile(large, folder / "large.cardset");

    CardStudio studio;
    studio.pane.open(folder / "large.cardset");
    studio.clickRow(5);
    CHECK(studio.view().card()->name() == "Sixth");
    test::showAndActivate(studio.pane); // On a slow machine a progress dialog has taken the keyboard.
    studio.type("number", "6");
    studio.pane.findChild<SetPanel*>()->setCurrentIndex(2);
    studio.click("addKeyword");
    studio.type("keywordName", "Drift");
    studio.type("keywordReminder", "It drifts.");
    studio.pane.document().saveAs(studio.pane.document().path());

    const CardSet saved = readCardFile(folder / "large.cardset", test::magic()).set;
    large.cards[5].front().fields[key::kNumber] = "6";
    CHECK((saved.cards == large.cards));
    CHECK(saved.keywords == std::vector<Keyword>{{"Drift", "It drifts."}});
}

TEST_CASE("A file that cannot be read leaves the open set alone") {
    const test::TempFolder folder;
    CardStudio studio;
    const CardSet before = studio.set();
    CHECK_THROWS_AS(studio.pane.open(folder.write("cut.cardset", "{\"format\": ")), Error);
    CHECK(studio.set().cards == before.cards);
}

TEST_CASE("A chosen database gives the nearest real cards") {
    const test::TempFolder folder;
    CardStudio studio;
    studio.startWith("Flare 1R\nInstant (C)\n~ deals 4 damage to any target.");
    test::chooseFile(
        studio.pane,
        folder.write("real.txt",
                     "Study 2U\nSorcery\nDraw two cards.\n\nBolt R\nInstant\n~ deals 3 damage to any target."));
    studio.trigger("chooseDatabase");
    studio.settle();
    const auto& nearest = child<QListWidget>(studio.pane, "nearest");
    REQUIRE(nearest.count() > 0);
    CHECK(nearest.item(0)->text().endsWith("Bolt"));
}

TEST_CASE("Exports draw every printed side, at the sizes that their readers expect") {
    const test::TempFolder folder;
    const CardSet set = test::setOf(
        "Owl 2U\nCreature - Bird\n2/2\n//\nNight Owl\nCreature - Bird\n3/3\n\nEbb U\nInstant\n//\nFlow R\nSorcery");
    const auto sizeOf = [](const std::string& file) { return QImage(QString::fromStdString(file)).size(); };
    const Exported images = exportCards(set, folder / "card.png", {});
    CHECK(images.files.size() == 3);
    CHECK(sizeOf(images.files.at(2)).width() == 744);
    CHECK(sizeOf(exportCards(set, folder / "deck.png", {.isTabletopSheet = true}).files.at(0)) == QSize(4090, 3997));
    const QImage back(QString::fromStdString(folder / "deck-back.png"));
    CHECK(back.size() == QSize(818, 1143));
    CHECK(back.pixel(back.rect().center()) != back.pixel(0, 0));
    exportCards(set, folder / "set.xml", {});
    CHECK(exists(folder / "set-pics/Night Owl.png"));
    exportCards(set, folder / "letter.pdf", {.sheets = {.usesLetterPaper = true}});
    CHECK(readFile(folder / "letter.pdf").contains("/MediaBox [0 0 612"));
}

TEST_CASE("A Magic Set Editor folder opens by the set file in it") {
    const test::TempFolder folder;
    writeCardFile(test::setOf("Owl 2U\n\nCub G"), folder / "Birds.mse-set/");
    CardStudio studio;
    REQUIRE(studio.pane.canOpen(folder / "Birds.mse-set/set"));
    studio.pane.open(folder / "Birds.mse-set/set");
    CHECK(studio.set().cards.size() == 2);
    CHECK(studio.pane.document().displayName() == "Birds.cardset");
}
