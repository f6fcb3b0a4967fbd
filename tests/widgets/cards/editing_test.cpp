#include "core/cards/formats/card_file.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/themes/set_completion.h"
#include "tests/support/files.h"
#include "tests/widgets/cards/studio.h"
#include "widgets/cards/controls/bar_chart.h"
#include "widgets/cards/set/set_panel.h"

#include <QHeaderView>
#include <QLabel>
#include <QMimeData>
#include <QPlainTextEdit>

using namespace triptych;
using namespace triptych::cards;
using test::CardStudio;
using test::child;

namespace {

constexpr std::string_view kThreeCards =
    "Owl 2U\nCreature - Bird (C)\nFlying\n2/2\n\nSpark R\nInstant (U)\n~ deals 2 damage to any target.\n\n"
    "Giant 5G\nCreature - Giant (R)\nTrample\n6/6";

} // namespace

TEST_CASE("Typing only a type line gives a whole card, which one key accepts and one undo takes back") {
    CardStudio studio;
    studio.pane.newDocument();
    studio.type("type", "Creature — Vampire Warrior");
    studio.settle();
    CHECK(studio.gallery().count() == 8);
    REQUIRE(studio.view().showsProposal());
    const Card proposal = *studio.view().card();
    const Face typed = studio.face();
    CHECK_FALSE(typed.has(key::kName));
    CHECK(child<QLineEdit>(studio.pane, "name").placeholderText().toStdString() == proposal.name());

    CardStudio::press(Qt::Key_Return, Qt::ControlModifier);
    CHECK(studio.set().cards.at(0) == proposal);
    CHECK(typeLineOf(studio.face()) == "Creature — Vampire Warrior");
    CHECK_FALSE(isUnfinished(*test::magic(), studio.face()));
    CHECK_FALSE(studio.view().showsProposal());
    CHECK(child<QWidget>(studio.pane, "name").property("author") == "model");
    CHECK(child<QWidget>(studio.pane, "type").property("author") != "model");

    CHECK(studio.history().count() == 2);
    studio.history().undo();
    CHECK(studio.face() == typed);
}

TEST_CASE("Re-rolling keeps a locked field, and one field can be taken or re-rolled alone") {
    CardStudio studio;
    studio.startWith("Creature - Elf");
    studio.settle();
    studio.click("accept");
    const Face accepted = studio.face();
    studio.click("text-lock");
    child<QWidget>(studio.pane, "name").setFocus();
    CardStudio::press(Qt::Key_R, Qt::ControlModifier);
    studio.settle();
    REQUIRE(studio.gallery().count() > 1);
    for (const Card& card : studio.gallery().cards()) {
        CHECK(card.front()[key::kText] == accepted[key::kText]);
    }

    CardStudio::press(Qt::Key_Right, Qt::AltModifier);
    CardStudio::press(Qt::Key_T, Qt::ControlModifier);
    CHECK(studio.face()[key::kName] == studio.gallery().cards().at(1).name());
    CHECK(studio.face()[key::kManaCost] == accepted[key::kManaCost]);

    const std::string taken = studio.face()[key::kName];
    CardStudio::press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
    studio.settle();
    CHECK(studio.face()[key::kName] != taken);
    CHECK(studio.face()[key::kPower] == accepted[key::kPower]);
}

TEST_CASE("A cost is tidied on leaving its box, and Tab completes types and keywords") {
    CardStudio studio;
    studio.pane.newDocument();
    studio.settle();
    studio.type("manaCost", "2uu");
    CHECK(child<QLineEdit>(studio.pane, "manaCost").text() == "2uu");
    studio.type("type", "crea");
    CHECK(child<QLineEdit>(studio.pane, "manaCost").text() == "{2}{U}{U}");
    CardStudio::press(Qt::Key_Tab);
    studio.type("type", " - Merf");
    CardStudio::press(Qt::Key_Tab);
    CHECK(typeLineOf(studio.face()) == "Creature — Merfolk");
    studio.type("text", "vigi");
    CardStudio::press(Qt::Key_Tab);
    CHECK(studio.face()[key::kText] == "Vigilance");
}

TEST_CASE("A cost that is typed and deleted again leaves the designer's colours") {
    CardStudio studio;
    studio.startWith("Instant\nColours: G");
    studio.type("manaCost", "2");
    CardStudio::press(Qt::Key_Backspace);
    CHECK(studio.face()[key::kColors] == "G");
}

TEST_CASE("A contradiction is named, and a finished card gets its checks and its cost") {
    CardStudio studio;
    studio.startWith("Sorcery\nPower: 2\n\nOwl 2U\nCreature - Bird (C)\nKicker {1}\n2/2");
    studio.settle();
    CHECK(studio.gallery().hint().contains("contradicts"));
    studio.clickRow(1);
    studio.settle();
    CHECK(child<QListWidget>(studio.pane, "findings").item(0)->text().contains("kicker"));
    CHECK(child<QLabel>(studio.pane, "costHeading").text().startsWith("Likely cost"));
}

TEST_CASE("Without its model the pane says why, and editing goes on") {
    CardStudio studio([](const Schema&) { return loadCardModel("gone.safetensors", Device::Cpu); });
    studio.pane.newDocument();
    studio.type("name", "Owl");
    studio.settle();
    CHECK(studio.gallery().hint().contains("gone.safetensors"));
    CHECK(studio.face()[key::kName] == "Owl");
}

TEST_CASE("The table sorts and searches, and several cards are edited at once") {
    CardStudio studio;
    studio.startWith(kThreeCards);
    QHeaderView* header = studio.table().horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 12, 8});
    studio.settle();
    CHECK(studio.table().model()->index(0, 0).data() == "Spark");

    studio.type("search", "creature");
    studio.settle();
    REQUIRE(studio.table().model()->rowCount() == 2);
    studio.clickRow(0);
    studio.clickRow(1, Qt::ShiftModifier);
    CHECK(child<QLineEdit>(studio.pane, "rarity").placeholderText() == "(several)");
    studio.type("artist", "Me");
    CHECK(studio.face(0)[key::kArtist] == "Me");
    CHECK_FALSE(studio.face(1).has(key::kArtist));
    CHECK(studio.face(2)[key::kArtist] == "Me");
    CHECK(studio.history().count() == 1);
}

TEST_CASE("Cards are duplicated, deleted, copied and pasted, and the charts follow") {
    CardStudio studio;
    studio.startWith(kThreeCards);
    studio.clickRow(1);
    CardStudio::press(Qt::Key_D, Qt::ControlModifier);
    CardStudio::press(Qt::Key_X, Qt::ControlModifier);
    studio.clickRow(2);
    CardStudio::press(Qt::Key_V, Qt::ControlModifier);
    studio.clickRow(0);
    CardStudio::press(Qt::Key_Delete);
    REQUIRE(studio.set().cards.size() == 3);
    CHECK(studio.set().cards[0] == studio.set().cards[2]);

    studio.pane.findChild<SetPanel*>()->setCurrentIndex(1);
    const auto* curve = static_cast<BarChart*>(&child<QWidget>(studio.pane, "curve"));
    CHECK(curve->bars().at(1).amount == 2);
    CHECK(curve->bars().at(6).amount == 1);
}

TEST_CASE("A dropped picture becomes the card's art") {
    const test::TempFolder folder;
    QImage picture(40, 30, QImage::Format_RGB32);
    picture.fill(Qt::magenta);
    const QString file = QString::fromStdString(folder / "art.png");
    REQUIRE(picture.save(file));

    CardStudio studio;
    studio.startWith(kThreeCards);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent enter(QPointF(50, 50), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&studio.view(), &enter);
    QApplication::sendEvent(&studio.view(), &drop);
    const QImage drawn = renderCard(CardStyle::of(studio.set()), studio.set().cards[0], 0, 315);
    CHECK(drawn.pixelColor(157, 150) == QColor(Qt::magenta));
}

TEST_CASE("The form follows another game's schema") {
    CardStudio studio;
    studio.trigger("new-hearthstone");
    studio.type("cardClass", "mage");
    studio.type("type", "spell");
    studio.settle();
    CHECK_FALSE(child<QWidget>(studio.pane, "health").isVisible());
    studio.click("accept");
    CHECK(studio.face()["cardClass"] == "Mage");
    CHECK_FALSE(studio.face()["cost"].empty());
}

TEST_CASE("Any edits, undone, restore the set") {
    CardStudio studio;
    const CardSet before = studio.set();
    Random random(7);
    const std::vector<const char*> actions{
        "addCard",    "duplicate",        "delete",    "addToken",       "addEmblem", "transform",    "adventure",
        "removeFace", "acceptCompletion", "reroll",    "nextCompletion", "nextCard",  "previousCard", "turnOver",
        "takeField",  "rerollField",      "lockField", "copy",           "paste",     "cut"};
    const std::vector<const char*> boxes{"name",   "manaCost",   "type",   "text",
                                         "rarity", "flavorText", "search", "useKeyword"};
    const std::vector<QString> words{"2", "u", "Creature ", "- ", "{", "...", "é", "Land"};
    for (int step = 0; step < 400; ++step) {
        const double draw = random.uniform();
        if (const char* box = random.pick(boxes); draw < 0.3 && child<QWidget>(studio.pane, box).isEnabled()) {
            studio.type(box, random.pick(words));
            CardStudio::press(Qt::Key_Escape);
        } else if (draw < 0.4) {
            studio.clickRow(random.between(0, 8), random.chance(0.3) ? Qt::ControlModifier : Qt::NoModifier);
        } else if (draw < 0.5) {
            random.chance(0.7) ? studio.history().undo() : studio.history().redo();
        } else if (draw < 0.53) {
            studio.settle();
        } else {
            studio.trigger(random.pick(actions));
        }
    }
    studio.settle();
    CHECK(studio.history().index() > 30);
    studio.history().setIndex(0);
    CHECK(studio.set().cards == before.cards);
}

TEST_CASE("A writer holds the set as it was, whatever is edited or undone later") {
    SetDocument document(test::setOf("Owl U\nInstant\n\nElk G\nInstant\n\nFox R\nInstant"));
    const Card owl = document.set().cards.front();
    document.insertCards(1, {Card(), owl}, "Insert");
    document.removeCards({0, 3}, "Remove");
    document.replaceCards({{2, owl}}, "Replace");
    const test::TempFolder folder;
    while (document.undoStack().canUndo()) {
        const std::vector<Card> then = document.set().cards;
        const Document::Writer write = document.writer();
        document.undoStack().undo();
        write(folder / "then.cardset");
        CHECK(readCardFile(folder / "then.cardset", document.set().schema).set.cards == then);
    }
}

TEST_CASE("One click gives a broken card its fair cost, and one undo takes that back") {
    CardStudio studio;
    studio.startWith("Drake R\nCreature - Drake (R)\nFlying\n5/5");
    studio.settle();
    CHECK(child<QLabel>(studio.pane, "strengthHeading").text().endsWith("of 5"));
    REQUIRE(child<QWidget>(studio.pane, "fairCost").isVisible());
    studio.click("fairCost");
    studio.settle();
    CHECK(manaValueOf(studio.face()[key::kManaCost]) >= 4);
    CHECK_FALSE(child<QWidget>(studio.pane, "fairCost").isVisible());
    studio.history().undo();
    CHECK(studio.face()[key::kManaCost] == "{R}");
}

TEST_CASE("A role typed in the form steers the gallery") {
    CardStudio studio;
    studio.pane.newDocument();
    studio.type("role", "counterspell");
    studio.settle();
    REQUIRE(studio.view().showsProposal());
    CHECK(studio.view().card()->front()[key::kText].contains("ounter target"));
}

TEST_CASE("A proposed creature's numbers take the place of a blank loyalty") {
    CardStudio studio;
    studio.pane.newDocument();
    studio.type("brief", "a flying wall");
    studio.settle();
    CHECK(child<QWidget>(studio.pane, "toughness").isVisible());
    CHECK_FALSE(child<QWidget>(studio.pane, "loyalty").isVisible());
    studio.type("type", "Planeswalker");
    CHECK(child<QWidget>(studio.pane, "loyalty").isVisible());
}

TEST_CASE("An editor that a change closes cannot slip a step into that change") {
    CardStudio studio;
    studio.startWith("Creature - Elf");
    SetDocument& document = studio.pane.document();
    const std::vector<Card> before = studio.set().cards;
    const QObject editor;
    QObject::connect(&document, &SetDocument::cardsMoved, &editor, [&] {
        Card typed = before.front();
        typed.front().fields["text"] = "B";
        document.replaceCards({{0, typed}}, "Edit");
    });
    document.insertCards(0, {before.front()}, "Duplicate");
    studio.history().setIndex(0);
    CHECK(studio.history().count() == 1);
    CHECK(studio.set().cards == before);
}
