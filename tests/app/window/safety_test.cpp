#include "app/main_window.h"
#include "app/settings.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "core/io/text.h"
#include "tests/app/window/answers.h"
#include "tests/support/files.h"
#include "tests/support/gui.h"
#include "tests/support/read_only.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/pane.h"
#include "widgets/common/strings.h"
#include <triptych/error.h>

#include <QAbstractScrollArea>
#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>
#include <QSettings>
#include <QStandardPaths>
#include <QStatusBar>
#include <catch2/generators/catch_generators.hpp>

using namespace triptych;
namespace fs = std::filesystem;

namespace {

/// A window with one pane's example open from a folder of its own, and edited as a user would.
struct Edited {
    explicit Edited(const fs::path& example) : file(folder.write(example.filename(), readFile(resourcePath(example)))) {
        test::showAndActivate(window);
        window.openFile(file);
        QCoreApplication::processEvents();
        if (suffixOf(file) == ".txt") {
            auto& canvas = *test::child<QAbstractScrollArea>(window.activePane(), "levelCanvas").viewport();
            QTest::mouseClick(&canvas, Qt::LeftButton, {}, {canvas.width() / 2, canvas.height() / 3});
        } else {
            auto& name =
                test::child<QLineEdit>(window.activePane(), suffixOf(file) == ".game" ? "inspectedName" : "name");
            QTest::keyClicks(&name, "Z");
            Q_EMIT name.editingFinished();
        }
        REQUIRE(window.isWindowModified());
    }

    /// Presses Ctrl+S, and returns what the window says before it gets this answer.
    QString save(const QString& answer) {
        QString said;
        test::answerWith(answer, &said);
        test::showAndActivate(window);
        QTest::keyClick(&window, Qt::Key_S, Qt::ControlModifier);
        return said;
    }

    test::TempFolder folder;
    fs::path file;
    MainWindow window{studioPanes(Device::Cpu)};
};

fs::path emptyRecoveryFolder() {
    fs::path folder =
        toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "triptych/recovery";
    remove_all(folder);
    return folder;
}

bool showsNotice(const QWidget& window, const QString& words) {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(words);
    });
}

constexpr std::array kExamples{"examples/levels/meadow.txt", "examples/cards/lantern-tide.cardset",
                               "games/platformer.game"};

} // namespace

TEST_CASE("In every pane, a read-only folder and another program's change lose nothing") {
    const char* example = kExamples.at(GENERATE(0, 1, 2));
    INFO(example);
    Edited work(example);
    const std::string original = readFile(work.file);
    {
        const test::ReadOnly locked(work.folder.path());
        const QString said = work.save("OK");
        CHECK((said.contains(toQt(work.file.string())) && said.contains("Permission denied")));
    }
    CHECK((readFile(work.file) == original));
    CHECK(work.window.isWindowModified());

    writeFileAtomically(work.file, "theirs");
    last_write_time(work.file, last_write_time(work.file) + std::chrono::seconds(1));
    CHECK(work.save("Cancel").contains("Another program"));
    CHECK(readFile(work.file) == "theirs");
    CHECK(work.window.isWindowModified());

    work.save("Overwrite");
    CHECK_FALSE(work.window.isWindowModified());
    CHECK((readFile(work.file) != "theirs" && readFile(work.file) != original));
}

TEST_CASE("In every pane, a copy of unsaved work is recovered as it was") {
    const char* example = kExamples.at(GENERATE(0, 1, 2));
    INFO(example);
    const fs::path copies = emptyRecoveryFolder();
    Edited work(example);
    REQUIRE(test::eventually([&] {
        return QDirIterator(toQt(copies.string()), {"origin.json"}, QDir::Files, QDirIterator::Subdirectories)
            .hasNext();
    }));
    // What a crash leaves is these files without a living owner.
    for (const auto& run : std::vector(fs::directory_iterator(copies), {})) {
        if (run.is_directory()) {
            copy(run.path(), copies / "crashed", fs::copy_options::recursive);
        }
    }
    MainWindow next(studioPanes(Device::Cpu));
    test::answerWith("Recover");
    next.offerRecovery();
    CHECK(next.activePane().document().path() == work.file);
    CHECK(next.isWindowModified());
    // A game is saved with its sampled level, for which either window may still be waiting.
    CHECK(test::eventually([&] {
        const fs::path before = work.folder / "before" / work.file.filename();
        work.window.activePane().document().writer()(before);
        next.activePane().document().saveAs(work.file);
        return readFile(work.file) == readFile(before);
    }));
}

TEST_CASE("Copies of unsaved work go only when the user has saved or discarded it") {
    emptyRecoveryFolder();
    const std::string answer = GENERATE("", "Save", "Discard");
    {
        Edited work(kExamples.at(GENERATE(0, 1, 2)));
        if (!answer.empty()) {
            test::answerWith(toQt(answer));
            REQUIRE(work.window.close());
        }
    }
    CHECK(Recovery::findLeftovers().size() == (answer.empty() ? 1 : 0));
}

TEST_CASE("A save that worked is not reported as failed") {
    Edited work(kExamples.at(GENERATE(0, 1, 2)));
    Document& document = work.window.activePane().document();
    const auto broken = QObject::connect(&document, &Document::stateChanged, [] { throw Error("a view broke"); });
    CHECK(saveDocument(&work.window, document, {}));
    QObject::disconnect(broken);
    CHECK(showsNotice(work.window, "was saved"));
    CHECK_FALSE(document.isModified());

    work.folder.write("meadow.txt.triptych", "damaged");
    CHECK(saveDocument(&work.window, document, {}));
    CHECK(showsNotice(work.window, "is saved, but") == (suffixOf(work.file) == ".txt"));
}

TEST_CASE("Cards tells when its file changes on disk, and Reload takes that version") {
    Edited work(kExamples.at(1));
    Pane& pane = work.window.activePane();
    pane.document().saveAs(work.file);
    const auto later = last_write_time(work.file) + std::chrono::seconds(1);
    writeFileAtomically(work.file, readFile(test::fixturePath("core/cards/version-1.cardset")));
    last_write_time(work.file, later);
    REQUIRE(test::eventually([&] { return showsNotice(work.window, "Another program has changed"); }));
    test::child<QAction>(pane, "reloadCards").trigger();
    CHECK_FALSE(pane.document().changedOnDisk());
}

TEST_CASE("With its models damaged or missing, a pane names the file and editing goes on") {
    const test::TempFolder resources;
    for (const auto& entry : fs::directory_iterator(resourcePath(""))) {
        if (entry.path().filename() != "weights") {
            create_symlink(entry.path(), resources / entry.path().filename());
        }
    }
    if (GENERATE(true, false)) {
        for (const auto& entry : fs::directory_iterator(resourcePath("weights"))) {
            resources.write("weights" / entry.path().filename(), readFile(entry.path()).substr(0, 5000));
        }
    }
    qputenv("TRIPTYCH_RESOURCES", resources.path().string());
    const auto restore = qScopeGuard([] { qunsetenv("TRIPTYCH_RESOURCES"); });

    const auto [pane, model] = GENERATE(
        table<int, const char*>({{0, "level-rating.safetensors"}, {0, "level-player.safetensors"}, {1, "card-magic"}}));
    INFO(model);
    Edited work(kExamples.at(pane));
    CHECK(test::eventually([&] {
        return std::ranges::any_of(work.window.findChildren<QWidget*>(), [&](const QWidget* widget) {
            return (widget->property("text").toString() + widget->accessibleDescription()).contains(model);
        });
    }));
}

TEST_CASE("The first versions of the settings and of a recovery note are read, and newer ones are left alone") {
    const auto restore = qScopeGuard([] {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, qEnvironmentVariable("XDG_CONFIG_HOME"));
        QSettings().clear();
    });
    const fs::path file = toPath(QSettings().fileName());
    const std::string settings = readFile(test::fixturePath("app/window/settings-v1.conf"));
    writeFileAtomically(file, settings);
    CHECK(openSettings().isEmpty());
    MainWindow window(studioPanes(Device::Cpu));
    CHECK(&window.activePane() == &window.pane(1));
    QSettings().sync();

    const std::string newer = replaceAll(settings, "version=1", "version=99");
    writeFileAtomically(file, newer);
    CHECK(openSettings().contains("newer Triptych"));
    CHECK_FALSE(QSettings().contains("pane"));
    QSettings().sync();
    CHECK(readFile(file) == newer);

    const fs::path work = emptyRecoveryFolder() / "old/1";
    const std::string note = readFile(test::fixturePath("app/window/recovery-v1.json"));
    writeFileAtomically(work / "work/owl.cardset", readFile(test::fixturePath("core/cards/version-1.cardset")));
    writeFileAtomically(work / "origin.json", replaceAll(note, "\"version\":1", "\"version\":2"));
    window.offerRecovery();
    const QString said = window.statusBar()->currentMessage();
    CHECK((said.contains("origin.json") && said.contains("update Triptych")));

    writeFileAtomically(work / "origin.json", note);
    test::answerWith("Recover");
    window.offerRecovery();
    CHECK(window.activePane().document().path() == "/sets/owl.cardset");
}
