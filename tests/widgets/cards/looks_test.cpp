#include "tests/widgets/cards/studio.h"
#include "widgets/cards/frame/frame_canvas.h"
#include "widgets/cards/frame/frame_controls.h"
#include "widgets/cards/frame/frame_designer.h"
#include "widgets/cards/frame/part_shelf.h"
#include "widgets/render/cards/art_folder.h"

#include <QLabel>
#include <QMimeData>
#include <QPainter>
#include <QPlainTextEdit>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace triptych::cards {
namespace {

using Catch::Matchers::ContainsSubstring;
using test::CardStudio;
using test::child;

constexpr std::string_view kOwl = "Ówl, the Wise 1U\nCreature - Bird (R)\nSurge {2}{R}\n1/1";

/// Red on the left and green on the right.
std::filesystem::path writePicture(const std::filesystem::path& file) {
    QImage picture(120, 40, QImage::Format_RGB32);
    picture.fill(Qt::red);
    QPainter(&picture).fillRect(60, 0, 60, 40, Qt::green);
    REQUIRE(picture.save(QString::fromStdString(file.string())));
    return file;
}

QImage drawn(const CardSet& set) {
    return renderCard(CardStyle::of(set), set.cards.at(0), 0, 630);
}

void drag(QWidget& widget, QPointF from, QPointF to) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from.toPoint());
    QTest::mouseMove(&widget, ((from + to) / 2).toPoint());
    QTest::mouseMove(&widget, to.toPoint());
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to.toPoint());
}

void drop(FrameCanvas& canvas, const QMimeData& data, QPointF millimetres) {
    const QPointF at = canvas.toWidget().map(millimetres);
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropping(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&canvas, &enter);
    QApplication::sendEvent(&canvas, &dropping);
}

} // namespace

TEST_CASE("Text that cannot be read at the size that fits is flagged, on the card and among the checks") {
    CardStudio studio;
    studio.startWith(kOwl);
    CHECK(findMisfits(CardStyle::of(studio.set()), studio.set().cards[0]).empty());
    child<QPlainTextEdit>(studio.pane, "text").setPlainText(QString("Draw a card, then discard a card. ").repeated(60));
    const auto& findings = child<QListWidget>(studio.pane, "findings");
    CHECK(test::eventually(
        [&] { return !findings.findItems("The rules text fits only at", Qt::MatchStartsWith).isEmpty(); }));

    const QImage card = drawn(studio.set());
    for (int y = 400; y < 800; ++y) { // No letter reaches the edges of the paper.
        REQUIRE(card.pixelColor(36, y).lightness() > 220);
        REQUIRE(card.pixelColor(594, std::min(y, 770)).lightness() > 220);
    }
}

TEST_CASE("Bleed continues the frame, low ink leaves it white, and the set symbol has its rarity's colour") {
    CardSet set = test::setOf(kOwl);
    CardStyle style = CardStyle::of(set);
    style.bleed = 30;
    const QImage bled = renderCard(style, set.cards[0], 0, 630);
    CHECK(bled.size() == QSize(690, 940));
    CHECK(bled.pixelColor(1, 1) == drawn(set).pixelColor(5, 400));
    style.isLowInk = true;
    CHECK(renderCard(style, set.cards[0], 0, 630).pixelColor(35, 400) == QColor(Qt::white));

    const auto hueOfSymbol = [&] { return drawn(set).pixelColor(574, 512).hue(); };
    CHECK(std::abs(hueOfSymbol() - 45) < 12);
    set.cards[0].front().fields[key::kRarity] = "uncommon";
    CHECK(std::abs(hueOfSymbol() - 194) < 12);
}

TEST_CASE("Art is taken from a folder by name, and moved and zoomed on the card") {
    const test::TempFolder folder;
    writePicture(folder / "012_owl-the-wise.PNG");
    writePicture(folder / "nobody.png");
    folder.write("Elk.jpg", "no picture");
    CardStudio studio;
    studio.startWith(std::string(kOwl) + "\n\nElk 2G");
    const AssignedArt assigned = assignArt(studio.set().cards, folder / "");
    CHECK_THAT(assigned.summary, ContainsSubstring("1 of 2") && ContainsSubstring("No card took nobody.png") &&
                                     ContainsSubstring("Could not read Elk.jpg"));
    studio.pane.document().replaceCards(assigned.cards, "Art");
    REQUIRE(test::eventually([&] { return !studio.view().isBusy(); }));
    CHECK(drawn(studio.set()).pixelColor(400, 300) == QColor(Qt::green));

    const QPointF onArt = QRectF(studio.view().rect()).center() - QPointF(0, 50);
    drag(studio.view(), onArt, onArt + QPointF(120, 0));
    CHECK(drawn(studio.set()).pixelColor(400, 300) == QColor(Qt::red));
    QWheelEvent wheel(onArt, onArt, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&studio.view(), &wheel);
    CHECK(studio.face().artView.zoom > 1.2);
    studio.history().undo();
    studio.history().undo();
    CHECK(studio.face().artView == ArtView());
}

TEST_CASE("The form turns a reminder off, and sets words in italics and bold") {
    CardStudio studio;
    CardSet set = test::setOf(kOwl);
    set.keywords = {{"Surge", "Pay {param1}."}};
    studio.pane.document().reset(set, {}, "Test.cardset");
    child<QAbstractButton>(studio.pane, "reminder1").click();
    CHECK(studio.face().hiddenReminders == std::set<std::string>{"Surge"});

    auto& box = child<QPlainTextEdit>(studio.pane, "text");
    box.setFocus();
    box.moveCursor(QTextCursor::Start);
    box.moveCursor(QTextCursor::NextWord, QTextCursor::KeepAnchor);
    CardStudio::press(Qt::Key_B, Qt::ControlModifier);
    CardStudio::press(Qt::Key_I, Qt::ControlModifier);
    CHECK(box.toPlainText() == "***Surge*** {2}{R}");
    CardStudio::press(Qt::Key_B, Qt::ControlModifier);
    CHECK(studio.face()[key::kText] == "Surge {2}{R}");
    CHECK(studio.face().emphases == std::vector<Emphasis>{{"Surge"}});
}

TEST_CASE("A frame is laid out by dragging, and every step is undone") {
    const test::TempFolder folder;
    FrameDesigner designer({.schema = std::make_shared<Schema>(loadSchema("hearthstone"))});
    test::showAndActivate(designer);
    const FrameTemplate before = designer.frame();
    FrameDraft& draft = designer.draft();
    auto& canvas = child<FrameCanvas>(designer, "frameCanvas");
    auto& shelf = child<PartShelf>(designer, "partShelf");

    drop(canvas, *std::unique_ptr<QMimeData>(shelf.mimeData(shelf.findItems("Attack", Qt::MatchExactly))), {30, 20});
    REQUIRE(draft.part() != nullptr);
    CHECK(draft.part()->text == "[attack]");
    drag(canvas, canvas.toWidget().map(QPointF(30, 20)), canvas.toWidget().map(QPointF(31.2, 30)));
    CHECK(draft.part()->box.x == 27); // Its middle snaps to the card's.
    const FrameBox box = draft.part()->box;
    const QPointF corner(box.x + box.width, box.y + box.height);
    drag(canvas, canvas.toWidget().map(corner), canvas.toWidget().map(corner + QPointF(8, 0)));
    CHECK(std::abs(draft.part()->box.width - box.width - 8) < 1);

    QMimeData file;
    file.setUrls({QUrl::fromLocalFile(QString::fromStdString(writePicture(folder / "My Crest.png").string()))});
    drop(canvas, file, {45, 20});
    CHECK(designer.frame().pictures.contains("my-crest"));
    const auto colorOfCrest = [&] {
        return renderCard(draft.style(), draft.samples().cards[0], 0, 630).pixelColor(430, 200);
    };
    CHECK(colorOfCrest() == QColor(Qt::red));
    Q_EMIT child<ConditionBox>(designer, "Condition").edited({"cardClass", {"Mage"}});
    CHECK(colorOfCrest() != QColor(Qt::red));
    CardStudio::press(Qt::Key_Delete);
    CHECK(draft.layout().parts.size() == before.layouts[0].parts.size() + 1);

    while (draft.history().canUndo()) {
        CardStudio::press(Qt::Key_Z, Qt::ControlModifier);
    }
    CHECK(designer.frame() == before);
}

TEST_CASE("A designed frame is one undo step of the set, and the designer names a field that is missing") {
    CardStudio studio;
    studio.startWith(kOwl);
    test::whenAsked<FrameDesigner>(studio.pane, [](FrameDesigner& designer) {
        child<QAbstractButton>(designer, "addLook").click();
        Q_EMIT child<ColorBox>(designer, "left").edited("#123456");
        designer.draft().addPart({.kind = FramePart::Kind::Line, .text = "[speed]"});
        CHECK(test::eventually(
            [&] { return child<QLabel>(designer, "frameVerdict").text().contains("the field \"speed\""); }));
        designer.accept();
    });
    studio.trigger("designFrame");
    CHECK(drawn(test::throughFile(studio.set(), ".cardset")).pixelColor(625, 400) == QColor(0x123456));
    studio.history().undo();
    CHECK(studio.set().look.frame == nullptr);
}

} // namespace triptych::cards
