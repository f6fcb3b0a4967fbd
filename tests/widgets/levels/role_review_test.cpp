#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/settings_file.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/roles/guess_overlay.h"
#include "widgets/levels/roles/guess_row.h"
#include "widgets/render/levels/exports.h"

#include <QListWidget>
#include <QMenu>
#include <fmt/format.h>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// A game whose maps have a floor of which nothing is said, and two objects of one class.
struct OwnGame : Studio {
    OwnGame() {
        QSettings().setValue(RoleReview::kUnaskedSetting, true);
        QImage tiles(16, 16, QImage::Format_RGB32);
        tiles.fill(Qt::red);
        saveImage(tiles, folder / "tiles.png");
    }
    std::filesystem::path write(const char* name) const {
        return folder.write(name, R"(<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
<layer name="Main" width="8" height="4"><data encoding="csv">
0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1</data></layer>
<objectgroup name="Things"><object id="1" type="zork" x="32" y="32" width="16" height="16"/>
<object id="2" type="zork" x="80" y="32" width="16" height="16"/></objectgroup></map>)");
    }
    /// Clicks a cell of the map, and then these entries of the menu.
    void correct(Cell cell, const QStringList& entries) {
        QTest::mouseClick(&overlay, Qt::LeftButton, {}, canvas.centreOf(cell));
        auto* top = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        REQUIRE(top != nullptr);
        const QMenu* menu = top;
        for (const QString& entry : entries) {
            const QList<QAction*> actions = menu->actions();
            const auto found = std::ranges::find(actions, entry, &QAction::iconText);
            REQUIRE(found != actions.end());
            menu = (*found)->menu();
            if (menu == nullptr) {
                (*found)->trigger();
            }
        }
        top->close();
    }

    test::TempFolder folder;
    GuessOverlay& overlay = test::child<GuessOverlay>(pane, "guessOverlay");
};

} // namespace

TEST_CASE_METHOD(OwnGame, "A click corrects a role for the whole game, or for one object of one level") {
    const auto file = write("one.tmx");
    const std::string before = readFile(file);
    pane.open(file);
    REQUIRE(overlay.isVisible());
    correct({2, 2}, {"Coin"});
    CHECK((at({2, 2}) == Tile::Coin && at({5, 2}) == Tile::Coin));
    correct({5, 2}, {"Only This One", "Exit"});
    CHECK((at({2, 2}) == Tile::Coin && at({5, 2}) == Tile::Exit));
    CHECK(test::levelIn(file).tiles == tiles());
    CHECK(test::levelIn(write("two.tmx")).tiles[{5, 2}] == Tile::Coin);
    CHECK((readFile(file) == before && !pane.document().isModified()));

    history().undo();
    CHECK((test::levelIn(file).tiles[{5, 2}] == Tile::Coin && !exists(settingsFileFor(file))));
    correct({2, 2}, {"Back to the Guess"});
    CHECK((at({2, 2}) != Tile::Coin && !exists(folder / "project.triptych")));
}

TEST_CASE_METHOD(OwnGame, "The guesses are shown once for a game, and never for a level made here") {
    pane.open(write("one.tmx"));
    REQUIRE(overlay.isVisible());
    press("confirmGuesses");
    CHECK(std::ranges::none_of(overlay.guesses(), &RoleGuess::doubtful));
    press("endReview");
    CHECK((!overlay.isVisible() && test::child<QWidget>(pane, "palette").isVisible()));

    saveMap(mapFromLevel(test::flatLevel()), folder / "elsewhere/own.tmx");
    for (const auto& file : {write("two.tmx"), folder / "one.tmx", folder / "elsewhere/own.tmx",
                             folder.write("elsewhere/text.txt", "M--F\nXXXX\n")}) {
        pane.open(file);
        CHECK_FALSE(overlay.isVisible());
    }
}

TEST_CASE_METHOD(OwnGame, "Confirming one map's doors, a row at a time, leaves another map its start and exit") {
    const auto withDoors = [&](const char* name, int firstId) {
        std::string doors;
        for (const char* door : {R"(name="main" x="0")", R"(x="48")", R"(x="112")"}) {
            doors += fmt::format(R"(<object id="{}" type="door" {} y="32" width="16" height="16"/>)", firstId++, door);
        }
        return folder.write(name, replaceAll(readFile(write(name)), "</objectgroup>", doors + "</objectgroup>"));
    };
    const TileGrid other = test::levelIn(withDoors("two.tmx", 20)).tiles;
    REQUIRE(findMarker(other, Tile::Exit));
    pane.open(withDoors("one.tmx", 10));
    const TileGrid guessed = tiles();
    auto& list = test::child<QListWidget>(pane, "guessList");
    const auto doubts = [&] { return std::ranges::count_if(overlay.guesses(), &RoleGuess::doubtful); };
    REQUIRE(doubts() > 1);
    for (auto left = doubts(); left > 0; --left) {
        const QRectF button = GuessRow::confirmButton(list.visualItemRect(list.item(0)), list.font());
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, button.center().toPoint());
        REQUIRE(test::eventually([&] { return doubts() < left; }));
    }
    CHECK(tiles() == guessed);
    CHECK(test::levelIn(folder / "two.tmx").tiles == other);
}

TEST_CASE_METHOD(OwnGame, "A verdict other than yes leads to the guesses") {
    pane.open(write("one.tmx"));
    correct({4, 3}, {"Spikes"});
    press("endReview");
    CHECK(settled().solution->beatable != Beatable::Yes);
    REQUIRE(test::child<QWidget>(pane, "checkRoles").isVisible());
    press("checkRoles");
    CHECK((overlay.isVisible() && test::child<QListWidget>(pane, "guessList").count() >= 2));
}
