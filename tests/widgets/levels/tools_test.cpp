#include "core/common/random.h"
#include "tests/widgets/levels/studio.h"

#include <QListWidget>
#include <QSpinBox>
#include <QWheelEvent>

using namespace triptych;
using namespace triptych::levels;

TEST_CASE_METHOD(Studio, "The brush and the eraser follow a drag, and a drag is one undo step") {
    const TileGrid before = tiles();
    choose(Tile::Brick);
    drag({5, 9}, {9, 9});
    CHECK(tiles().cropped({4, 9, 7, 1}) == levelFromRows({"-SSSSS-"}).tiles);
    key(Qt::Key_E);
    drag({6, 9}, {7, 9});
    CHECK(tiles().cropped({4, 9, 7, 1}) == levelFromRows({"-S--SS-"}).tiles);
    REQUIRE(history().count() == 2);
    history().setIndex(0);
    CHECK(tiles() == before);
}

TEST_CASE_METHOD(Studio, "Line, rectangle and fill draw their shapes") {
    key(Qt::Key_P);
    drag({5, 5}, {9, 8});
    key(Qt::Key_E);
    drag({6, 6}, {8, 6});
    key(Qt::Key_F);
    choose(Tile::Coin);
    click({7, 6});
    key(Qt::Key_L);
    choose(Tile::Block);
    drag({10, 5}, {13, 8});
    CHECK(tiles().cropped({5, 5, 9, 4}) == levelFromRows({"XXXXX#---", "XoooX-#--", "XXXXX--#-", "XXXXX---#"}).tiles);
    CHECK(history().count() == 4);
}

TEST_CASE_METHOD(Studio, "The right button and the pick tool lift a stamp, which X flips") {
    choose(Tile::Coin);
    click({5, 5});
    choose(Tile::Brick);
    click({6, 5});
    drag({5, 5}, {6, 5}, Qt::RightButton);
    key(Qt::Key_X);
    click({10, 5});
    key(Qt::Key_I);
    click({3, 14});
    click({12, 5});
    CHECK(tiles().cropped({10, 5, 3, 1}) == levelFromRows({"SoX"}).tiles);
}

TEST_CASE_METHOD(Studio, "A selection is moved, flipped, cut, and pasted into another level") {
    choose(Tile::Coin);
    click({5, 5});
    choose(Tile::Walker);
    click({6, 6});
    key(Qt::Key_R);
    drag({5, 5}, {6, 6});
    drag({5, 5}, {15, 7});
    CHECK(at({5, 5}) == Tile::Air);
    key(Qt::Key_Y);
    CHECK(tiles().cropped({15, 7, 2, 2}) == levelFromRows({"-g", "o-"}).tiles);
    key(Qt::Key_X, Qt::ControlModifier);
    CHECK(at({16, 7}) == Tile::Air);

    pane.newDocument();
    key(Qt::Key_V, Qt::ControlModifier);
    click({8, 8});
    CHECK(tiles().cropped({8, 8, 2, 2}) == levelFromRows({"-g", "o-"}).tiles);
    key(Qt::Key_PageUp, Qt::ControlModifier);
    CHECK(pane.document().displayName() == "Flat.tmx");
}

TEST_CASE_METHOD(Studio, "A level has one start, and the object tool drags markers") {
    choose(Tile::Start);
    click({4, 13});
    CHECK(at({1, 13}) == Tile::Air);
    key(Qt::Key_S);
    drag({34, 13}, {20, 13});
    CHECK(settled().solution->ends->exit == Cell{20, 13});
    CHECK(settled().solution->ends->start == Cell{4, 13});
}

TEST_CASE_METHOD(Studio, "Columns are locked, inserted and deleted, and the level is resized") {
    key(Qt::Key_K);
    drag({20, 3}, {21, 3});
    key(Qt::Key_R);
    drag({10, 3}, {12, 3});
    key(Qt::Key_I, Qt::ControlModifier);
    CHECK(tiles() == test::flatLevel(39).tiles);
    CHECK(pane.document().map().lockedColumns == std::set{23, 24});
    key(Qt::Key_Delete, Qt::ControlModifier);
    CHECK(tiles() == test::flatLevel(36).tiles);
    answer("resize", [](QDialog& dialog) { test::child<QSpinBox>(dialog, "rows").setValue(20); });
    CHECK(at({1, 17}) == Tile::Start);
    history().setIndex(0);
    CHECK(pane.document().map().lockedColumns.empty());
}

TEST_CASE_METHOD(Studio, "A hidden layer is not painted on") {
    test::child<QListWidget>(pane, "layers").item(0)->setCheckState(Qt::Unchecked);
    click({5, 5});
    CHECK(at({5, 5}) == Tile::Air);
    history().undo();
    click({5, 5});
    CHECK(at({5, 5}) == Tile::Ground);
}

TEST_CASE_METHOD(Studio, "Zooming keeps the cell under the mouse, and the minimap and the curves jump") {
    pane.openLevel(test::flatLevel(300), "Long");
    const QPoint anchor = canvas.centreOf({20, 8});
    const double before = canvas.cellSize().width();
    QWheelEvent wheel(anchor, canvas.mapToGlobal(anchor), {}, {0, 360}, Qt::NoButton, Qt::ControlModifier,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(canvas.viewport(), &wheel);
    CHECK(canvas.cellSize().width() > before);
    CHECK((canvas.centreOf({20, 8}) - anchor).manhattanLength() <= 4);

    auto& curves = test::child<QWidget>(pane, "curves");
    QTest::mouseClick(&curves, Qt::LeftButton, {}, {curves.width() * 3 / 4, 40});
    CHECK(qAbs(canvas.visibleCells().center().x() - 225) < 2);
    CHECK(test::eventually([&] {
        QTest::mouseClick(&test::child<QWidget>(pane, "minimap"), Qt::LeftButton);
        return qAbs(canvas.visibleCells().center().x() - 150) < 2;
    }));
}

TEST_CASE_METHOD(Studio, "Any edits can be undone and redone") {
    const Map before = pane.document().map();
    Random random(5);
    const auto anywhere = [&] { return Cell{random.between(-2, 38), random.between(-1, 16)}; };
    constexpr std::array kPlain{Qt::Key_B, Qt::Key_E,      Qt::Key_L,      Qt::Key_P, Qt::Key_F,
                                Qt::Key_I, Qt::Key_R,      Qt::Key_S,      Qt::Key_K, Qt::Key_X,
                                Qt::Key_Y, Qt::Key_Delete, Qt::Key_Escape, Qt::Key_2, Qt::Key_4};
    constexpr std::array kWithControl{Qt::Key_C, Qt::Key_X, Qt::Key_V, Qt::Key_I, Qt::Key_Delete};
    for (int step = 0; step < 600; ++step) {
        key(random.pick(kPlain));
        drag(anywhere(), anywhere(), random.chance(0.1) ? Qt::RightButton : Qt::LeftButton);
        if (random.chance(0.2)) {
            key(random.pick(kWithControl), Qt::ControlModifier);
        } else if (random.chance(0.2)) {
            choose(static_cast<Tile>(random.between(1, kRoleCount - 1)));
        }
    }
    const Map after = pane.document().map();
    CHECK(history().count() > 100);
    history().setIndex(0);
    CHECK(pane.document().map() == before);
    history().setIndex(history().count());
    CHECK(pane.document().map() == after);
}
