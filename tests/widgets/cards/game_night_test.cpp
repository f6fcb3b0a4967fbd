#include "core/io/files.h"
#include "core/io/json.h"
#include "tests/support/files.h"
#include "tests/widgets/cards/studio.h"
#include "widgets/cards/draft/draft_dialog.h"
#include "widgets/cards/draft/report_dialog.h"
#include "widgets/cards/plan/health_dialog.h"
#include "widgets/cards/plan/plan_dialog.h"
#include "widgets/cards/print/print_dialog.h"

#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>
#include <QTreeWidget>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::cards;
using test::CardStudio;
using test::child;
using test::whenAsked;

namespace {

std::string beasts(int count) {
    std::string text;
    for (int card = 0; card < count; ++card) {
        text += fmt::format("Beast{} 2{}\nCreature - Beast (C)\n{}/2\n\n", card, "WUBRG"[card % 5], 1 + (card % 4));
    }
    return text;
}

void awaitRest(const auto& dialog) {
    CHECK(test::eventually([&] { return !dialog.isBusy(); }));
}

/// Half a millimetre to a pixel, on a page that is otherwise transparent.
QImage pictureOf(const Sheets& sheets, std::size_t page) {
    QImage image((sheets.pageSize() / 5).toSize(), QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.scale(image.width() / sheets.pageSize().width(), image.height() / sheets.pageSize().height());
    sheets.paintPage(painter, page);
    return image;
}

} // namespace

TEST_CASE("A set starts from a plan, and a hole on its health page adds the missing slots as one step") {
    CardStudio studio;
    whenAsked<PlanDialog>(studio.pane, [](PlanDialog& dialog) {
        child<QSpinBox>(dialog, "planSize").setValue(60);
        child<QTableWidget>(dialog, "planTable").item(0, 0)->setData(Qt::EditRole, 19);
        child<QPushButton>(dialog, "acceptPlan").click();
    });
    studio.trigger("newFromPlan");
    const std::size_t size = studio.set().cards.size();
    CHECK(size == 70);
    studio.pane.document().removeCards({0, 1}, "Delete");

    whenAsked<HealthDialog>(studio.pane, [](HealthDialog& dialog) {
        awaitRest(dialog);
        CHECK(child<QPushButton>(dialog, "W:cards").text() == "17 / 19  +2");
        child<QPushButton>(dialog, "W:cards").click();
        awaitRest(dialog);
        CHECK(child<QPushButton>(dialog, "addAll").isHidden());
        dialog.accept();
    });
    studio.trigger("health");
    CHECK(studio.set().cards.size() == size);
    studio.history().undo();
    CHECK(studio.set().cards.size() == size - 2);
}

TEST_CASE("The designer drafts against the bots, and reads what they make of the set") {
    CardStudio studio;
    studio.startWith(beasts(30));
    whenAsked<DraftDialog>(studio.pane, [](DraftDialog& dialog) {
        for (int pick = 0; pick < 42; ++pick) {
            CHECK(child<CardGrid>(dialog, "pack").count() == 14 - (pick % 14));
            child<QPushButton>(dialog, "hint").click();
            child<QPushButton>(dialog, "pick").click();
        }
        CHECK(child<QLabel>(dialog, "turn").text().startsWith("Your best deck"));
        dialog.accept();
    });
    studio.trigger("draft");

    whenAsked<ReportDialog>(studio.pane, [](ReportDialog& dialog) {
        awaitRest(dialog);
        CHECK(child<QLabel>(dialog, "caveats").text().startsWith("No games are played."));
        auto& first = child<QTreeWidget>(dialog, "first");
        Q_EMIT first.itemActivated(first.topLevelItem(0), 0);
    });
    studio.trigger("botDrafts");
    CHECK(studio.view().card()->front()[key::kPower] == "4");
}

TEST_CASE("A set too small for a booster is told so") {
    CardStudio studio;
    studio.startWith(beasts(5));
    for (const char* command : {"sampleBoosters", "draft", "exportDraftmancer"}) {
        QString said;
        whenAsked<QMessageBox>(studio.pane, [&](QMessageBox& box) {
            said = box.text() + box.informativeText();
            box.accept();
        });
        studio.trigger(command);
        CHECK(said.contains("too small to fill a booster"));
    }
}

TEST_CASE("Only the cards whose pictures have changed since the last print are printed again") {
    const test::TempFolder folder;
    CardSet set = test::setOf(beasts(4));
    set.title = "Changes";
    set.cards[2].front().fields[key::kText] = "Drift";
    set.keywords = {{"Drift", "It drifts."}};
    const auto changed = [&] { return printRunOf(set, {.skipsPrinted = true}).cards; };
    exportCards(set, folder / "first.pdf", {.order = {.only = Pile{0, 1, 2}}});
    CHECK(changed() == Pile{3});
    set.cards[0].front().fields[key::kNotes] = "Not on the card";
    set.cards[1].front().fields[key::kPower] = "9";
    set.keywords[0].reminder = "It sinks.";
    CHECK(changed() == Pile{1, 2, 3});
    exportCards(set, folder / "second.pdf", {.order = {.skipsPrinted = true}});

    PrintDialog dialog(std::make_shared<CardSet>(set), {}, 0);
    child<QComboBox>(dialog, "cards").setCurrentText("Changed since the last print");
    awaitRest(dialog);
    CHECK(child<QWidget>(dialog, "preview").accessibleDescription().startsWith("No card has changed"));
    CHECK_FALSE(child<QPushButton>(dialog, "write").isEnabled());
    set.cards[1].front().fields[key::kPower] = "2";
    CHECK(changed() == Pile{1});
}

TEST_CASE("Each back lies behind its card, also on a sheet that is part empty or turned") {
    const CardSet set = test::setOf(beasts(5));
    for (const SheetSettings& settings :
         {SheetSettings{.hasBacks = true}, SheetSettings{.usesLetterPaper = true, .hasBacks = true, .bleed = 3},
          SheetSettings{.hasBacks = true, .cardSize = parseCardSize("44 × 68 mm")}}) {
        const Sheets sheets(set, printRunOf(set, {}), settings);
        REQUIRE(sheets.pageCount() == 2);
        const QImage front = pictureOf(sheets, 0);
        const QImage back = pictureOf(sheets, 1).flipped(Qt::Horizontal);
        int covered = 0;
        int alone = 0;
        for (int y = 0; y < front.height(); ++y) {
            for (int x = 0; x < front.width(); ++x) {
                const bool isBacked = qAlpha(back.pixel(x, y)) == 255;
                covered += static_cast<int>(isBacked);
                alone += static_cast<int>(isBacked && qAlpha(front.pixel(x, y)) == 0);
            }
        }
        const QSizeF size = settings.cardSize.value_or(QSizeF(63, 88)) + (2 * QSizeF(settings.bleed, settings.bleed));
        CHECK(std::abs((covered / (5 * 4 * size.width() * size.height())) - 1) < 0.03);
        CHECK(alone == 0);
    }
    CHECK_THROWS_AS(Sheets(set, printRunOf(set, {}), {.cardSize = QSizeF(250, 250)}), Error);
    CHECK_THROWS_AS(parseCardSize("63"), Error);
}

TEST_CASE("With backs, a second face is behind its front and takes no place of its own") {
    const CardSet set = test::setOf(beasts(8) + "Owl 2U\nCreature - Bird\n2/2\n//\nNight Owl\nCreature - Bird\n3/3");
    CHECK(Sheets(set, printRunOf(set, {}), {}).describe().starts_with("9 cards on 2 sheets"));
    const Sheets duplex(set, printRunOf(set, {}), {.hasBacks = true});
    REQUIRE(duplex.pageCount() == 2);
    const QImage backs = pictureOf(duplex, 1);
    CHECK(backs.pixel(84, 530) != backs.pixel(210, 530));
    CHECK(backs.pixel(336, 530) == backs.pixel(210, 530));
}

TEST_CASE("Tabletop Simulator gets copies, second states, and tokens on their makers' menus") {
    const test::TempFolder folder;
    CardSet set = test::setOf("Nest G\nSorcery\nCreate a 1/1 Wisp creature token.\n\nOwl 2U\nCreature - Bird\n2/2\n//\n"
                              "Night Owl\nCreature - Bird\n3/3\n\nWisp\nToken Creature - Wisp\n1/1");
    set.cards[0].front().fields[key::kCopies] = "2";
    exportCards(set, folder / "deck.png", {.order = {.only = Pile{0, 1}}, .isTabletopSheet = true});
    const Json piles = parseJson(readFile(folder / "deck-object.json"), {}).at("ObjectStates");
    CHECK(piles.at(0)["DeckIDs"] == Json::array({100, 100, 101}));
    CHECK(piles[0]["ContainedObjects"][2]["States"]["2"]["CardID"] == 102);
    CHECK(piles.at(1)["Nickname"] == "Wisp");
    const Json menu = parseJson(piles[0]["ContainedObjects"][0].at("LuaScriptState").get<std::string>(), {});
    CHECK(parseJson(menu.at(0).at("object").get<std::string>(), {})["CardID"] == piles[1]["CardID"]);
}
