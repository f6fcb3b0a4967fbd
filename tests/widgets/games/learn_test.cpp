#include "core/games/learning/vision/button_log.h"
#include "core/games/runtime/world.h"
#include "tests/core/games/toy_game.h"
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

TEST_CASE("A game is learned with no sprites but those proposed and boxed") {
    using Kind = ClipView::Mark::Kind;
    const test::TempFolder folder;
    const auto shots = toy::play(200, 1);
    Learner learner;
    learner.dialog.findChild<FootagePage*>()->addVideo(toy::save(shots, folder / "play.mkv"));
    learner.click("next");
    REQUIRE(eventually([&] { return learner.view.hasFrame(); }));
    learner.click("proposeTiles");
    REQUIRE(learner.shows(Kind::Tile));

    const QPoint hero(shots[0].hero.x, shots[0].hero.y);
    learner.drag(hero - QPoint(4, 4), hero + QPoint(15, 17));
    REQUIRE(learner.shows(Kind::Player));
    learner.drag(hero + QPoint(5, 9), hero + QPoint(5, 9));
    learner.click("makePlayer");
    CHECK(learner.lesson.playerSprites.front() == "box");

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
