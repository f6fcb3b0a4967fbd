#include "core/io/resources.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/panels/gauge.h"
#include "widgets/levels/panels/suggestion_card.h"
#include "widgets/play/play_view.h"
#include <triptych/error.h>

#include <QDoubleSpinBox>
#include <QLabel>
#include <QMessageBox>
#include <QSlider>
#include <catch2/generators/catch_generators.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

QString textOf(const LevelPane& pane, const char* label) {
    return test::child<QLabel>(pane, label).text();
}

SuggestionCard& firstCard(const LevelPane& pane) {
    REQUIRE(test::eventually([&] { return pane.findChild<SuggestionCard*>() != nullptr; }));
    return *pane.findChild<SuggestionCard*>();
}

} // namespace

TEST_CASE_METHOD(Studio, "Adding enemies raises the difficulty gauge with each stroke") {
    const bool original = GENERATE(false, true);
    pane.open(original ? test::dataPath("levels/mario-ai-framework/original/lvl-1.txt")
                       : resourcePath("examples/levels/meadow.txt"));
    const auto& gauge = test::child<Gauge>(pane, "difficulty");
    choose(Tile::Walker);
    for (const int column : {8, 10, 15}) {
        settled();
        const float before = gauge.estimate()->value;
        click({column, 13});
        settled();
        CHECK(gauge.estimate()->value > before);
        CHECK(gauge.change() == gauge.estimate()->value - before);
    }
}

TEST_CASE_METHOD(Studio, "The runs refine the gauge and its reason, and a stroke goes on from there") {
    pane.open(resourcePath("examples/levels/meadow.txt"));
    const auto& gauge = test::child<Gauge>(pane, "difficulty");
    REQUIRE(test::eventually([&] { return gauge.reason().contains(" in 10"); }));
    CHECK(pane.analysis().rating->evidence);
    const float played = gauge.estimate()->value;
    choose(Tile::Coin);
    click({3, 11});
    CHECK(qAbs(settled().rating->overall[Aspect::Difficulty].value - played) < 0.05);
    CHECK_FALSE(test::child<Gauge>(pane, "fun").reason().isEmpty());
}

TEST_CASE_METHOD(Studio, "The panel says when a level is unbeatable, and a suggestion repairs it") {
    key(Qt::Key_P);
    drag({15, 5}, {16, 13});
    CHECK(settled().solution->stuckAt->x == 14);
    CHECK(textOf(pane, "verdict") == "Not beatable");
    CHECK(textOf(pane, "warnings").contains("column 14"));
    CHECK(test::eventually([&] { return textOf(pane, "clearRate") == "Clears 0% of runs"; }));

    press("makeBeatableButton");
    QTest::mouseClick(&firstCard(pane), Qt::LeftButton);
    CHECK(settled().solution->beatable == Beatable::Yes);
}

TEST_CASE_METHOD(Studio, "A suggestion is previewed without changing the level, and accepted in one undo step") {
    key(Qt::Key_K);
    drag({0, 3}, {17, 3});
    settled();
    const TileGrid before = tiles();
    press("harderButton");
    SuggestionCard& card = firstCard(pane);
    const QImage plain = canvas.grab().toImage();
    QEnterEvent enter({}, {}, {});
    QApplication::sendEvent(&card, &enter);
    CHECK(canvas.grab().toImage() != plain);
    CHECK(tiles() == before);

    const float promised = card.suggestion().rating.overall[Aspect::Difficulty].value;
    QTest::mouseClick(&card, Qt::LeftButton);
    // A suggestion is rated without being played.
    CHECK(
        qAbs(
            rate(flatten(pane.document().map()), *levelModels(Device::Cpu).loadRater({})).scores()[Aspect::Difficulty] -
            promised) < 1e-3);
    CHECK(tiles().cropped({0, 0, 18, 16}) == before.cropped({0, 0, 18, 16}));
    CHECK(pane.findChild<SuggestionCard*>() == nullptr);
    history().undo();
    CHECK(tiles() == before);
}

TEST_CASE_METHOD(Studio, "Drawing a curve and filling a selection ask for suggestions") {
    press("followCurveButton");
    auto& curves = test::child<QWidget>(pane, "curves");
    QTest::mousePress(&curves, Qt::LeftButton, {}, {5, curves.height() / 2});
    QTest::mouseMove(&curves, {curves.width() - 5, curves.height() / 2});
    QTest::mouseRelease(&curves, Qt::LeftButton);
    CHECK(firstCard(pane).suggestion().rating.overall[Aspect::Difficulty].value > 4);

    key(Qt::Key_R);
    drag({12, 4}, {26, 15});
    press("fillSelectionButton");
    CHECK(std::ranges::all_of(firstCard(pane).suggestion().changed,
                              [](Cell cell) { return cell.x >= 12 && cell.x <= 26; }));
}

TEST_CASE_METHOD(Studio, "A gauge shows which tiles push its score") {
    choose(Tile::Spiky);
    click({18, 13});
    press("difficulty");
    REQUIRE(test::eventually([&] { return pane.analysis().contributions.has_value(); }));
    CHECK((*pane.analysis().contributions)[{18, 13}][Aspect::Difficulty] > 0);
    CHECK(canvas.overlays().contributions == Aspect::Difficulty);
    key(Qt::Key_4);
    CHECK_FALSE(test::child<Gauge>(pane, "difficulty").isChecked());
}

TEST_CASE_METHOD(Studio, "The level is played from the pointer with the keyboard, and the solver is watched") {
    const auto& view = test::child<play::PlayView>(pane, "playView");
    const auto won = [&] { return view.world()->outcome() == Outcome::Won; };
    key(Qt::Key_R);
    click({30, 13});
    key(Qt::Key_F6);
    REQUIRE(view.world() != nullptr);
    CHECK(view.world()->hero().cell().x == 30);
    QTest::keyPress(pane.focusWidget(), Qt::Key_D);
    CHECK(test::eventually(won));
    CHECK(textOf(pane, "outcome").startsWith("Cleared"));
    key(Qt::Key_Escape);
    CHECK(canvas.isVisible());

    settled();
    key(Qt::Key_F7);
    CHECK(test::eventually(won));
    CHECK(history().count() == 0);
}

TEST_CASE_METHOD(Studio, "The Game menu changes the verdict, the palette and what is played, in one undo step") {
    auto& menu = test::child<QMenu>(pane, "gameMenu");
    const auto chooseGame = [&](const QString& title) {
        Q_EMIT menu.aboutToShow();
        const QList<QAction*> games = menu.actions();
        const auto found = std::ranges::find(games, title, &QAction::text);
        REQUIRE(found != games.end());
        (*found)->trigger();
    };
    key(Qt::Key_P);
    drag({15, 11}, {16, 13});
    chooseGame("Cavern");
    CHECK(settled().solution->beatable == Beatable::No);
    const Tile lava = *pane.document().map().game->kindNamed("lava");
    choose(lava);
    key(Qt::Key_B);
    click({8, 13});
    CHECK(flatten(pane.document().map()).tiles[{8, 13}] == lava);

    chooseGame("Platformer (learned)");
    CHECK(settled().solution->beatable == Beatable::Yes);
    key(Qt::Key_F7);
    const auto& view = test::child<play::PlayView>(pane, "playView");
    CHECK(test::eventually([&] { return view.world()->outcome() == Outcome::Won; }));
    history().undo();
    CHECK(flatten(pane.document().map()).tiles[{8, 13}] == lava);
}

TEST_CASE_METHOD(Studio, "A movement profile changes what can be beaten, and the scores say what they assume") {
    key(Qt::Key_P);
    drag({15, 11}, {16, 13});
    CHECK(settled().solution->beatable == Beatable::Yes);
    answer("myGame", [](QDialog& dialog) { test::child<QDoubleSpinBox>(dialog, "jump_height").setValue(2); });
    CHECK(settled().solution->beatable == Beatable::No);
    CHECK(textOf(pane, "warnings").contains("assume the default movement"));
}

TEST_CASE_METHOD(Studio, "The designer's ratings train a model of their own, which can be switched off") {
    const auto fun = [&] { return settled().rating->overall[Aspect::Fun].value; };
    choose(Tile::Coin);
    for (int column = 10; column < 15; ++column) {
        click({column, 11});
        answer("rateLevel", [](QDialog& dialog) { test::child<QSlider>(dialog, "fun").setValue(9); });
    }
    const float shipped = fun();
    trigger("trainOwnModel");
    REQUIRE(test::eventually([&] { return pane.findChild<QMessageBox*>() != nullptr; }));
    CHECK(fun() > shipped + 1);
    trigger("useOwnModel");
    CHECK(fun() == shipped);
}

TEST_CASE("Without its models the pane says so, and editing goes on") {
    Studio studio(
        {.loadRater = [](const auto&) -> std::shared_ptr<const LevelRater> { throw Error("the ratings are damaged"); },
         .loadPlayer = []() -> std::shared_ptr<const PlayerPolicy> { throw Error("the player is missing"); }});
    studio.click({5, 5});
    studio.press("harderButton");
    CHECK(studio.at({5, 5}) == Tile::Ground);
    CHECK(textOf(studio.pane, "warnings").contains("the ratings are damaged"));
    CHECK(test::eventually([&] { return textOf(studio.pane, "verdict").startsWith("Beatable"); }));
}

TEST_CASE_METHOD(Studio, "The sky that is kept between frames is the one that a fresh canvas draws") {
    const auto seen = [](Studio& studio) {
        studio.canvas.zoomBy(2, QPointF());
        studio.canvas.centreOn({30, 8});
        studio.settled();
        return studio.canvas.viewport()->grab().toImage();
    };
    const QImage before = canvas.viewport()->grab().toImage();
    const QImage after = seen(*this);
    Studio fresh;
    CHECK(after != before);
    CHECK(after == seen(fresh));
}
