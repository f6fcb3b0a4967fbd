#include "app/main_window.h"
#include "core/io/files.h"
#include "tests/app/window/answers.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "widgets/levels/level_pane.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QProcess>
#include <QStandardPaths>

#include <csignal>

using namespace triptych;
using test::answerWith;
using test::child;
using test::whenAsked;

namespace {

constexpr std::size_t kLevels = 0;
constexpr std::size_t kCards = 1;
constexpr std::string_view kSet =
    R"({"format": "triptych-cardset", "version": 1, "game": "magic", "cards": [{"name": "Owl"}]})";

struct Studio {
    Studio() { test::showAndActivate(window); }

    QLineEdit& cardName() { return child<QLineEdit>(window.pane(kCards), "name"); }

    MainWindow window{studioPanes(Device::Cpu)};
};

} // namespace

TEST_CASE("Each file opens in its own pane, whichever is in front, and is remembered") {
    const test::TempFolder folder;
    Studio studio;
    studio.window.openFile(folder.write("owl.cardset", kSet));
    CHECK(&studio.window.activePane() == &studio.window.pane(kCards));
    CHECK(studio.window.windowTitle().startsWith("owl.cardset"));
    CHECK(studio.window.pane(kCards).isAncestorOf(studio.window.focusWidget()));
    studio.window.openFile(
        folder.write("flat.txt", "----------------\n----------------\n-M------------F-\nXXXXXXXXXXXXXXXX\n"));
    CHECK(&studio.window.activePane() == &studio.window.pane(kLevels));

    const auto menus = studio.window.findChildren<QMenu*>();
    const QMenu* recent = *std::ranges::find(menus, "Open &Recent", &QMenu::title);
    recent->actions().at(1)->trigger();
    CHECK(test::eventually([&] { return studio.window.windowTitle().startsWith("owl.cardset"); }));
}

TEST_CASE("Ctrl+Z in a text box undoes the document, and closing asks about unsaved work") {
    Studio studio;
    studio.window.showPane(kCards);
    studio.cardName().setFocus();
    QTest::keyClicks(&studio.cardName(), "Owl");
    CHECK(studio.window.isWindowModified());
    answerWith("Cancel");
    CHECK_FALSE(studio.window.close());

    test::showAndActivate(studio.window);
    QTest::keyClick(&studio.cardName(), Qt::Key_Z, Qt::ControlModifier);
    CHECK(studio.cardName().text().isEmpty());
    CHECK(studio.window.close());
}

TEST_CASE("The command list runs a command by a part of its name") {
    Studio studio;
    studio.window.showPane(kLevels);
    whenAsked([](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QLineEdit*>(), "view cards");
        QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
    });
    child<QAction>(studio.window, "findCommand").trigger();
    CHECK(&studio.window.activePane() == &studio.window.pane(kCards));
}

// Run by the next test, in a process of its own.
TEST_CASE("Edit and crash", "[.]") {
    qputenv("XDG_DATA_HOME", qgetenv("CRASH_DATA_HOME"));
    Studio studio;
    studio.window.openFile(qgetenv("CRASH_FILE").toStdString());
    QTest::keyClick(&studio.cardName(), Qt::Key_End);
    QTest::keyClicks(&studio.cardName(), "bear");
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    REQUIRE(test::eventually(
        [&] { return QDirIterator(data, {"origin.json"}, QDir::Files, QDirIterator::Subdirectories).hasNext(); }));
    std::raise(SIGKILL);
}

TEST_CASE("Work that a crash cut short is offered back, apart from its file") {
    const test::TempFolder folder;
    const auto file = folder.write("owl.cardset", kSet);
    qputenv("CRASH_FILE", file.string());
    qputenv("CRASH_DATA_HOME", qgetenv("XDG_DATA_HOME"));
    REQUIRE(QProcess::execute(QApplication::applicationFilePath(), {"Edit and crash"}) == -1);

    Studio studio;
    answerWith("Recover");
    studio.window.offerRecovery();
    CHECK(studio.cardName().text() == "Owlbear");
    CHECK(studio.window.activePane().document().path() == file);
    CHECK(studio.window.isWindowModified());
    CHECK(readFile(file) == kSet);
    CHECK(Recovery::findLeftovers().empty());
    studio.window.activePane().newDocument();
    CHECK_FALSE(studio.window.isWindowModified());
}

TEST_CASE("A recovered LDtk level is the one that was edited, and can be saved under a new name") {
    const test::TempFolder folder;
    const std::filesystem::path project = test::fixturePath("core/levels/fixtures/rooms.ldtk");
    const auto copies = std::filesystem::path(qgetenv("XDG_DATA_HOME").toStdString()) / "triptych/recovery";
    levels::IdGrid edited;
    {
        Studio studio;
        auto& pane = studio.window.showPane<levels::LevelPane>();
        pane.openPart(project, "Sky/Roof");
        const std::size_t layer = pane.document().activeLayer();
        pane.document().edit("Clear", [&](levels::Map& map) { map.layers[layer].cells = {map.width, map.height}; });
        REQUIRE(pane.document().isModified());
        edited = pane.document().activeTiles()->cells;
        REQUIRE(test::eventually([&] {
            return QDirIterator(copies.c_str(), {"origin.json"}, QDir::Files, QDirIterator::Subdirectories).hasNext();
        }));
    }
    Studio studio;
    answerWith("Recover");
    studio.window.offerRecovery();
    auto& pane = studio.window.pane<levels::LevelPane>();
    CHECK(pane.document().title() == "Sky/Roof");
    CHECK(pane.document().path() == project);
    pane.document().saveAs(folder / "mine.ldtk");
    const levels::OpenedMap saved = levels::openMap(folder / "mine.ldtk", {.part = "Sky/Roof"});
    CHECK(saved.map.layers.at(pane.document().activeLayer()).cells == edited);
    CHECK(saved.parts.size() == 2);
}
