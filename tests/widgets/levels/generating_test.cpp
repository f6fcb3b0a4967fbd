#include "core/io/resources.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/panels/suggestion_card.h"
#include "widgets/levels/panels/suggestion_strip.h"

#include <QLabel>
#include <catch2/catch_test_macros.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

struct MeadowStudio : Studio {
    MeadowStudio() {
        pane.open(resourcePath("examples/levels/meadow.txt"));
        taste().forget();
    }

    OwnTaste& taste() { return pane.findChild<SuggestionStrip*>()->taste(); }
    QList<SuggestionCard*> cards() {
        REQUIRE(test::eventually([&] {
            const auto* card = pane.findChild<SuggestionCard*>();
            return card != nullptr && card->isVisible();
        }));
        return pane.findChildren<SuggestionCard*>();
    }
};

} // namespace

TEST_CASE_METHOD(MeadowStudio, "A continuation is accepted in one undo step, and its undo teaches the taste") {
    const TileGrid before = tiles();
    trigger("continueLevel");
    SuggestionCard& card = *cards().front();
    const Mix impression = card.suggestion().impression;
    CHECK(tiles() == before);
    QTest::mouseClick(&card, Qt::LeftButton);
    CHECK(findMarker(tiles(), Tile::Exit).value().x > before.width());
    CHECK(history().count() == 1);
    const float liking = taste().taste().liking(impression);
    history().undo();
    CHECK(tiles() == before);
    CHECK(taste().taste().liking(impression) < liking);
}

TEST_CASE_METHOD(MeadowStudio, "A rejected proposal goes, and is remembered") {
    trigger("newLevelLike");
    const QList<SuggestionCard*> shown = cards();
    const Mix impression = shown.front()->suggestion().impression;
    shown.front()->setFocus();
    key(Qt::Key_Delete);
    CHECK(cards().size() == shown.size() - 1);
    OwnTaste tomorrow;
    tomorrow.load();
    CHECK(tomorrow.taste().liking(impression) < 0);
    CHECK_FALSE(pane.document().isModified());
}

TEST_CASE_METHOD(MeadowStudio, "A new level opens in a tab of its own, as unsaved work") {
    const auto tabs = pane.documents().size();
    trigger("newLevelLike");
    QTest::mouseClick(cards().front(), Qt::LeftButton);
    CHECK(pane.documents().size() == tabs + 1);
    CHECK(pane.document().displayName() == "meadow-new.txt");
    CHECK(pane.document().isModified());
    const test::TempFolder folder;
    pane.document().saveAs(folder / "new.txt");
    CHECK(test::levelIn(folder / "new.txt").tiles == tiles());
}

TEST_CASE_METHOD(MeadowStudio, "The columns under a drawn curve are built anew") {
    trigger("rebuildAlongCurve");
    auto& curves = test::child<QWidget>(pane, "curves");
    QTest::mousePress(&curves, Qt::LeftButton, {}, {curves.width() / 2, curves.height() / 2});
    QTest::mouseMove(&curves, {3 * curves.width() / 4, curves.height() / 2});
    QTest::mouseRelease(&curves, Qt::LeftButton);
    const std::vector<Cell>& changed = cards().front()->suggestion().changed;
    CHECK(changed.size() > 16 * 20);
    CHECK(std::ranges::all_of(changed, [](Cell cell) { return cell.x > 48 && cell.x < 82; }));
}

TEST_CASE_METHOD(Studio, "A level that is too small to learn from says so") {
    trigger("learnFromThis");
    trigger("continueLevel");
    CHECK(test::eventually([&] { return test::child<QLabel>(pane, "suggestionStatus").text().contains("too small"); }));
}
