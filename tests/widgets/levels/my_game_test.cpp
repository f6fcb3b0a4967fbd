#include "core/io/files.h"
#include "core/levels/formats/settings_file.h"
#include "core/levels/games/game_library.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/my_game/jump_view.h"
#include "widgets/play/play_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <catch2/catch_approx.hpp>

using namespace triptych;
using namespace triptych::levels;

using Catch::Approx;

namespace {

/// Two levels of one folder, in tabs.
struct TwoTabs : Studio {
    LevelDocument& open(const char* name) {
        QSettings().remove("levels/measuresInPixels");
        saveMap(mapFromLevel(test::flatLevel(30)), folder / name);
        pane.open(folder / name);
        return pane.document();
    }
    static QDoubleSpinBox& field(QDialog& dialog, const char* name) {
        return test::child<QDoubleSpinBox>(dialog, name);
    }
    static void choose(QDialog& dialog, const char* name, int index) {
        auto& box = test::child<QComboBox>(dialog, name);
        box.setCurrentIndex(index);
        Q_EMIT box.activated(index);
    }

    test::TempFolder folder;
    LevelDocument& other = open("other.tmx");
    LevelDocument& level = open("level.tmx");
};

} // namespace

TEST_CASE_METHOD(TwoTabs, "A game's own numbers are stored once for all its levels, and undone as one step") {
    const std::string map = readFile(level.path());
    answer("myGame", [](QDialog& dialog) {
        choose(dialog, "units", 1);
        field(dialog, "run_speed").setValue(160);
        field(dialog, "gravity").setValue(800);
        field(dialog, "take_off").setValue(320);
        CHECK(field(dialog, "jump_height").value() == 64);
        CHECK(field(dialog, "jump_distance").value() == 128);
        test::child<QCheckBox>(dialog, "dash").click();
        choose(dialog, "win", 2);
        choose(dialog, "scope", 1);
        CHECK(test::child<QLabel>(dialog, "scopeFile").text().endsWith("/project.triptych"));
        choose(dialog, "units", 0);
    });
    const Movement movement = level.map().movement;
    const double tile = level.map().tileWidth;
    CHECK(movement.runSpeed == 160 / tile);
    CHECK(movement.gravity == 800 / tile);
    CHECK(movement.jumpHeight == Approx(64 / tile));
    CHECK((movement.can(Movement::Dash) && level.map().win == Win::CollectAll));
    CHECK(Settings::of(other.map()) == Settings::of(level.map()));
    CHECK(openMap(other.path()).map.movement == movement);
    CHECK((!level.isModified() && !other.isModified() && readFile(level.path()) == map));
    CHECK_FALSE(exists(settingsFileFor(level.path())));

    history().undo();
    CHECK((Settings::of(level.map()) == Settings() && Settings::of(other.map()) == Settings()));
    CHECK((!level.isModified() && !exists(folder / "project.triptych")));
}

TEST_CASE_METHOD(TwoTabs, "A level can keep a preset to itself, and go back to its project") {
    answer("myGame", [](QDialog& dialog) { test::child<QMenu>(dialog, "presets").actions().at(1)->trigger(); });
    CHECK(openMap(level.path()).map.movement == movementPresets().at(1)->movement.completed());
    CHECK((other.map().movement == Movement() && !exists(folder / "project.triptych")));

    other.setGame("Change", {.movement = {.jumpHeight = 2}}, folder.path());
    CHECK(level.map().movement == movementPresets().at(1)->movement.completed());
    answer("myGame", [](QDialog& dialog) { test::child<QMenu>(dialog, "presets").actions().constLast()->trigger(); });
    CHECK((level.map().movement.jumpHeight == 2 && !exists(settingsFileFor(level.path()))));
}

TEST_CASE_METHOD(TwoTabs, "The arc and the room follow the numbers, and an impossible hero cannot be saved") {
    answer("myGame", [](QDialog& dialog) {
        field(dialog, "jump_height").setValue(6);
        CHECK(test::child<JumpView>(dialog, "jumpView").arcs().front().height() == Approx(6).margin(0.2));
        auto& room = test::child<play::PlayView>(dialog, "tryOutRoom");
        while (!room.world()->hero().mayJump && room.world()->tick() < 10) {
            room.advance();
        }
        const float floor = room.world()->hero().y;
        float highest = 0;
        QTest::keyPress(&room, Qt::Key_Space);
        for (int tick = 0; tick < 40; ++tick) {
            room.advance();
            highest = std::max(highest, (floor - room.world()->hero().y) / kTileSize);
        }
        CHECK(highest == Approx(6).margin(0.2));

        const QPushButton* save = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Save);
        field(dialog, "gravity").setValue(1);
        CHECK((!save->isEnabled() && !test::child<QLabel>(dialog, "movementProblem").text().isEmpty()));
        field(dialog, "gravity").setValue(60);
        CHECK(save->isEnabled());
    });
}

TEST_CASE_METHOD(TwoTabs, "Open levels follow a project file that another program writes, and keep their edits") {
    click({5, 10});
    const std::string head = R"({"format": "triptych-project-settings", "version": 1, "movement": {"jump_height": )";
    folder.write("project.triptych", head + "2}}");
    CHECK(
        test::eventually([&] { return level.map().movement.jumpHeight == 2 && other.map().movement.jumpHeight == 2; }));
    CHECK(at({5, 10}) == Tile::Ground);
    history().undo();
    CHECK(level.map().movement.jumpHeight == 2);

    const QSignalSpy notices(&level, &Document::noticed);
    folder.write("project.triptych", head + "-2}}");
    REQUIRE(test::eventually([&] { return !notices.isEmpty(); }));
    CHECK(notices.front().front().toString().contains("project.triptych:1:"));
    CHECK(level.map().movement.jumpHeight == 2);
}
