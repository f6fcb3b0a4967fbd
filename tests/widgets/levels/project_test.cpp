#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/widgets/levels/studio.h"
#include "widgets/levels/project/difficulty_chart.h"
#include "widgets/levels/project/project_view.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QTreeView>

using namespace triptych;
using namespace triptych::levels;

namespace {

/// A folder of two levels, of which the second has a wall three tiles high, open in the list.
struct WholeGame : Studio {
    WholeGame() {
        saveMap(mapFromLevel(test::flatLevel(30)), folder / "hills/level2.tmx");
        saveMap(mapFromLevel(test::levelWith({30, 11, 2, 3}, Tile::Block)), folder / "hills/level10.txt");
        pane.open(folder.path());
    }
    /// Waits for the list to read so: each level's title and the first word of its verdict.
    bool comesToShow(const QString& wanted) {
        QStringList shown;
        const bool isShown = test::eventually([&] {
            shown.clear();
            for (int row = 0; row < survey.rowCount(); ++row) {
                shown << survey.index(row, ProjectSurvey::Picture).data().toString()
                      << survey.index(row, ProjectSurvey::Verdict).data().toString().section(' ', 0, 0);
            }
            return survey.isComplete() && shown.join(' ') == wanted;
        });
        UNSCOPED_INFO(shown.join(' ').toStdString());
        return isShown;
    }

    test::TempFolder folder;
    ProjectSurvey& survey = test::child<ProjectView>(pane, "projectView").survey();
    QTreeView& list = test::child<QTreeView>(pane, "levelList");
};

} // namespace

TEST_CASE_METHOD(WholeGame, "A folder opens as a list, in which a click opens a level with the same findings") {
    REQUIRE(comesToShow("level2 Beatable level10 Beatable"));
    CHECK((list.isVisible() && !canvas.isVisible()));
    CHECK(test::child<QLabel>(pane, "tally").text().startsWith("2 levels: 2 beatable"));
    CHECK_FALSE(survey.rows()[1].thumbnail.isNull());
    const LevelSummary listed = survey.summaries()[1];

    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(survey.index(1, 1)).center());
    CHECK((canvas.isVisible() && pane.document().displayName() == "level10.txt"));
    CHECK(settled().rating->overall[Aspect::Fun].value == (*listed.scores)[Aspect::Fun].value);
    REQUIRE(test::eventually([&] { return pane.analysis().simulation.has_value(); }));
    CHECK((*pane.analysis().simulation)->rateOf(Fate::Cleared) == listed.clearRate);

    key(Qt::Key_L, Qt::ControlModifier);
    auto& chart = test::child<DifficultyChart>(pane, "difficultyChart");
    REQUIRE(chart.isVisible());
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.slotOf(0).center().toPoint());
    CHECK(pane.document().displayName() == "level2.tmx");
}

TEST_CASE_METHOD(WholeGame, "The list follows levels that change, appear and vanish, and the project's settings") {
    REQUIRE(comesToShow("level2 Beatable level10 Beatable"));
    folder.write("hills/level3.tmx", "<map");
    REQUIRE(comesToShow("level2 Beatable level3 Cannot level10 Beatable"));
    saveMap(mapFromLevel(test::levelWith({30, 0, 2, 14}, Tile::Block)), folder / "hills/level3.tmx");
    REQUIRE(comesToShow("level2 Beatable level3 Not level10 Beatable"));
    std::filesystem::remove(folder / "hills/level2.tmx");
    folder.write("project.triptych",
                 R"({"format": "triptych-project-settings", "version": 1, "movement": {"jump_height": 2}})");
    CHECK(comesToShow("level3 Not level10 Not"));
}

TEST_CASE_METHOD(WholeGame, "A damaged world says so, and is listed once it is mended") {
    pane.open(folder.write("all.world", "{"));
    REQUIRE(comesToShow(""));
    CHECK(test::child<QLabel>(pane, "listProblems").text().contains("all.world:1"));
    folder.write("all.world", R"({"maps": [{"fileName": "hills/level10.txt"}, {"fileName": "hills/level2.tmx"}]})");
    CHECK(comesToShow("level10 Beatable level2 Beatable"));
}

TEST_CASE_METHOD(WholeGame, "An LDtk project opens as a list, even if its first level has lost its file") {
    copy(test::fixturePath("core/levels/fixtures"), folder / "ldtk", std::filesystem::copy_options::recursive);
    const auto file = folder / "ldtk/keep.ldtk";
    std::filesystem::remove(openMap(file).map.source->companion);
    pane.open(file);
    REQUIRE(test::eventually([&] { return survey.isComplete(); }));
    REQUIRE((list.isVisible() && survey.rowCount() == 2));
    CHECK(survey.summaries()[0].error.contains(".ldtkl: cannot be read"));
    CHECK(survey.summaries()[1].scores.has_value());
}

TEST_CASE_METHOD(WholeGame, "The list can be saved as a page, with its pictures") {
    REQUIRE(comesToShow("level2 Beatable level10 Beatable"));
    QTimer::singleShot(0, &pane, [&] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        test::child<QLineEdit>(*dialog, "fileNameEdit").setText("page.html");
        dialog->accept();
    });
    press("saveReport");
    const std::string page = readFile(folder / "page.html");
    CHECK((page.contains("<h3>level10</h3>") && page.contains("data:image/png;base64,iVBOR")));
}

TEST_CASE_METHOD(WholeGame, "My Game in the list holds for the folder that was opened") {
    REQUIRE(comesToShow("level2 Beatable level10 Beatable"));
    QTimer::singleShot(0, &pane, [] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        test::child<QDoubleSpinBox>(*dialog, "jump_height").setValue(2);
        dialog->accept();
    });
    press("projectSettings");
    CHECK(exists(folder / "project.triptych"));
    CHECK(comesToShow("level2 Beatable level10 Not"));
}
