#include "core/games/learning/vision/button_log.h"
#include "core/games/runtime/world.h"
#include "tests/core/games/toy_recording.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "widgets/games/learn/clip_view.h"
#include "widgets/games/learn/footage_page.h"
#include "widgets/games/learn/learn_dialog.h"
#include "widgets/games/learn/record_dialog.h"
#include "widgets/games/learn/review_page.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

using namespace triptych;
using namespace triptych::games;
using test::child;
using test::eventually;

namespace {

struct Learner {
    Learner() { test::showAndActivate(dialog); }

    void click(const char* name) { QTest::mouseClick(&child<QPushButton>(dialog, name), Qt::LeftButton); }
    void drag(QPoint from, QPoint to) {
        QTest::mousePress(&view, Qt::LeftButton, {}, view.positionOf(from));
        QTest::mouseRelease(&view, Qt::LeftButton, {}, view.positionOf(to));
    }
    bool shows(ClipView::Mark::Kind kind) {
        return eventually(
            [&] { return !dialog.isBusy() && std::ranges::contains(view.marks(), kind, &ClipView::Mark::kind); });
    }

    LearnDialog dialog{{}};
    ClipView& view = child<ClipView>(dialog, "clipView");
    const Lesson& lesson = dialog.findChild<ReviewPage*>()->lesson();
};

} // namespace

TEST_CASE("A game is learned from a screen recording alone, and each guess can be corrected") {
    using Kind = ClipView::Mark::Kind;
    const test::TempFolder folder;
    Learner learner;
    learner.dialog.start(toy::screenRecording(toy::playFine(240, 1), folder / "play.mkv"));
    REQUIRE(learner.shows(Kind::Player));
    CHECK(learner.shows(Kind::Tile));

    const Box hero = std::ranges::find(learner.view.marks(), Kind::Player, &ClipView::Mark::kind)->box;
    const QPoint middle(hero.x + hero.width / 2, hero.y + hero.height / 2);
    learner.drag(middle, middle);
    learner.click("makePlayer");
    CHECK_FALSE(learner.lesson.playerSprites.empty());
    REQUIRE(learner.shows(Kind::Player));

    learner.click("ignoreArea");
    learner.drag({0, 0}, {60, 20});
    CHECK(learner.lesson.watching.ignored == std::vector<Box>{{0, 0, 61, 21}});
    learner.click("undoCorrection");
    CHECK(learner.lesson.watching.ignored.empty());

    REQUIRE(learner.shows(Kind::Player));
    learner.click("next");
    REQUIRE(eventually([&] { return learner.dialog.game().graph != nullptr; }));
    CHECK(measureAbilities(*learner.dialog.game().graph).airTime > 0);
    CHECK(child<QLabel>(learner.dialog, "report").text().contains("Not seen clearly enough"));
}

TEST_CASE("A sprite that was not given is boxed") {
    const test::TempFolder folder;
    const auto shots = toy::play(100, 1);
    Learner learner;
    auto* footage = learner.dialog.findChild<FootagePage*>();
    footage->resume({{toy::save(shots, folder / "play.mkv")}, {toy::sprites()[toy::Ground]}}, "Toy");
    learner.click("next");
    REQUIRE(learner.shows(ClipView::Mark::Kind::Tile));
    const QPoint hero(shots[0].hero.x, shots[0].hero.y);
    learner.drag(hero - QPoint(4, 4), hero + QPoint(15, 17));
    CHECK(learner.shows(ClipView::Mark::Kind::Player));
}

TEST_CASE("Adding a clip takes up a game's videos and corrections") {
    const std::filesystem::path file = test::fixturePath("core/games/fixtures/lesson-v1.game");
    Learner learner;
    learner.dialog.addTo(loadGame(file), file);
    const auto* footage = learner.dialog.findChild<FootagePage*>();
    CHECK(footage->gameName() == "Hills");
    CHECK(footage->lesson().kinds.contains("coin_0"));
    CHECK(footage->findChild<QListWidget*>()->item(0)->text() == "play.mkv, which is no longer there");
    CHECK_FALSE(child<QPushButton>(learner.dialog, "sample").isVisible());
}

TEST_CASE("Watching the bundled clip can be stopped and taken up again") {
    Learner learner;
    learner.click("sample");
    REQUIRE(learner.dialog.isBusy());
    learner.click("stop");
    CHECK_FALSE(learner.dialog.isBusy());
    learner.click("next");
    REQUIRE(learner.shows(ClipView::Mark::Kind::Player));
    CHECK(child<QListWidget>(learner.dialog, "things").item(0)->text().startsWith("The player · hero"));
}

TEST_CASE("One's own play is saved as video, sprites and log") {
    const test::TempFolder folder;
    RecordDialog dialog(
        levels::levelFromRows({"--------------------", "-M----------------F-", "XXXXXXXXXXXXXXXXXXXX"}));
    QTest::keyPress(&dialog.view(), Qt::Key_Right);
    for (int tick = 0; tick < 40; ++tick) {
        dialog.view().advance();
    }
    dialog.saveAs(folder / "mine.mkv");
    REQUIRE(eventually([&] { return dialog.result() == QDialog::Accepted; }));

    const SpriteSet sprites(readSprites(folder / "mine.sprites"));
    const Footage footage = analyse(sprites, {loadClip(folder / "mine.mkv", sprites, {}, {})}, {}, {});
    const Clip& clip = footage.clips.front();
    REQUIRE(clip.film.frameCount() == 40);
    CHECK(clip.log.isHeld(39, 1));
    CHECK(clip.player.back().value().x > clip.player[5].value().x + 100);
}
