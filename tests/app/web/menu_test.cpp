#include "app/main_window.h"
#include "core/web/cartridge.h"
#include "tests/app/web/page_file.h"
#include "tests/app/window/answers.h"
#include "tests/support/gui.h"
#include "widgets/games/games_pane.h"
#include "widgets/levels/level_pane.h"
#include "widgets/web/page_dialog.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QSpinBox>

using namespace triptych;
using test::child;

namespace {

test::PageFile exportFrom(Pane& pane, const std::filesystem::path& file, const std::function<void(QDialog&)>& fillIn) {
    test::whenAsked<web::PageDialog>([&](QDialog& dialog) {
        fillIn(dialog);
        dialog.accept();
    });
    test::whenAsked<QFileDialog>([&](QFileDialog& dialog) {
        child<QLineEdit>(dialog, "fileNameEdit").setText(QString::fromStdString(file));
        static_cast<QDialog&>(dialog).accept();
    });
    auto& action = child<QAction>(pane, "exportWebPage");
    CHECK(pane.fileActions().contains(&action));
    action.trigger();
    return test::PageFile(file);
}

} // namespace

TEST_CASE("Both panes export a web page from the File menu") {
    const test::TempFolder folder;
    MainWindow window{studioPanes(Device::Cpu)};
    test::showAndActivate(window);

    auto& gamesPane = window.showPane<games::GamesPane>();
    games::Playtest& playtest = gamesPane.document().playtest();
    playtest.sampleAnother();
    REQUIRE(test::eventually([&] { return playtest.level().has_value(); }));
    const std::string inView = web::packCartridge(web::RuledLevel{gamesPane.document().graph(), *playtest.level()});
    const test::PageFile game = exportFrom(gamesPane, folder / "game.html", [](QDialog& dialog) {
        child<QLineEdit>(dialog, "pageTitle").setText("Mine");
        child<QSpinBox>(dialog, "pageLevels").setValue(2);
    });
    CHECK(game.game["title"] == "Mine");
    REQUIRE(game.game["levels"].size() == 2);
    CHECK((game.bytes(0, "cartridge") == inView) != (game.bytes(1, "cartridge") == inView));

    auto& pane = window.showPane<levels::LevelPane>();
    folder.write("two.txt", test::kFlatLevel);
    pane.open(folder.write("one.txt", test::kFlatLevel));
    pane.document().edit("Moon", [](levels::Map& map) { map.movement.jumpHeight = 9; });
    const test::PageFile one = exportFrom(pane, folder / "one.html", [](QDialog&) {});
    CHECK(one.game["title"] == "one");
    CHECK(one.game["levels"].size() == 1);

    const test::PageFile both = exportFrom(
        pane, folder / "both.html", [](QDialog& dialog) { child<QComboBox>(dialog, "pageLevels").setCurrentIndex(1); });
    REQUIRE(both.game["levels"].size() == 2);
    CHECK(both.bytes(0, "cartridge") == one.bytes(0, "cartridge")); // With its unsaved change.
    CHECK(both.bytes(1, "cartridge") != one.bytes(0, "cartridge"));
}
