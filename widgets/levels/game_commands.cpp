#include "widgets/levels/game_commands.h"

#include "widgets/common/dialogs.h"
#include "widgets/common/pane.h"
#include "widgets/common/strings.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/dialogs/game_menu.h"
#include "widgets/levels/my_game/my_game_dialog.h"
#include "widgets/levels/project/project_view.h"
#include "widgets/levels/roles/role_review.h"
#include "widgets/levels/tools/workbench.h"

#include <QFileDialog>
#include <QSettings>

namespace triptych::levels {

GameCommands::GameCommands(Workbench& bench, const Analyst& analyst, LevelCanvas& canvas, MapPainter& painter,
                           Pane& pane)
    : QObject(&pane), bench_(&bench), painter_(&painter), pane_(&pane), list_(new ProjectView(analyst)),
      review_(new RoleReview(canvas, painter)) {
    openFolder_ = addCommand(pane, {"openFolder", tr("Open a Game's &Folder…"), {tr("Ctrl+Shift+O")}}, [this] {
        const QString folder =
            QFileDialog::getExistingDirectory(pane_, tr("Open a Game's Folder"), toQt(list_->folder().string()));
        if (!folder.isEmpty()) {
            showGame(toPath(folder));
        }
    });
    allLevels_ = addCommand(pane,
                            {"allLevels",
                             tr("A&ll Levels"),
                             {tr("Ctrl+L")},
                             "all-levels",
                             tr("The whole game, with its difficulty curve.")},
                            [this] { showList(allLevels_->isChecked()); });
    allLevels_->setCheckable(true);
    myGame_ = addCommand(pane, {"myGame", tr("&My Game…"), {tr("Ctrl+M")}}, [this] { editGame(); });
    roles_ = addCommand(pane, {"editRoles", tr("R&oles of Tiles and Objects"), {Qt::Key_F4}, "roles"},
                        [this] { roles_->isChecked() ? reviewRoles() : review_->end(); });
    roles_->setCheckable(true);
    auto* unasked = new QAction(tr("Show Roles for &New Maps"), this);
    unasked->setCheckable(true);
    unasked->setChecked(QSettings().value(RoleReview::kUnaskedSetting, true).toBool());
    connect(unasked, &QAction::triggered, [](bool isOn) { QSettings().setValue(RoleReview::kUnaskedSetting, isOn); });
    auto* games = new GameMenu([this] { return bench_->document().map().game; }, &pane);
    menuActions_ = {allLevels_, myGame_, games->menuAction(), roles_, unasked};

    connect(games, &GameMenu::chosen, this, &GameCommands::chooseGame);
    connect(review_, &RoleReview::toggled, this, [this] { roles_->setChecked(review_->isOn()); });
    connect(list_, &ProjectView::message, &pane, &Pane::message);
    connect(list_, &ProjectView::chosen, this, &GameCommands::open);
    connect(list_, &ProjectView::settingsWanted, this, [this](const ListedLevel& first) {
        if (list_->survey().lists(bench_->document().path()) || open(first)) {
            allLevels_->setChecked(true);
            editGame();
        }
    });
}

void GameCommands::showGame(const std::filesystem::path& path) {
    list_->survey().open(path);
    allLevels_->setChecked(true);
}

void GameCommands::showList(bool isShown) {
    if (!isShown) {
        return;
    }
    list_->openAround(bench_->document().path());
    if (list_->survey().path().empty()) {
        allLevels_->setChecked(false);
        openFolder_->trigger();
    }
}

void GameCommands::followLevel() {
    allLevels_->setChecked(false);
    review_->end();
}

void GameCommands::introduceLevel() {
    if (RoleReview::isDue(bench_->document())) {
        reviewRoles();
    }
}

void GameCommands::reviewRoles() {
    allLevels_->setChecked(false);
    review_->begin(bench_->document(), projectFolder());
}

std::filesystem::path GameCommands::projectFolder() const {
    return proposeProjectFolder(bench_->document().path(), list_->folder());
}

bool GameCommands::open(const ListedLevel& level) {
    const bool isOpen =
        attempt(pane_, tr("The level could not be opened."), [&] { pane_->openPart(level.file, level.part); });
    allLevels_->setChecked(!isOpen);
    return isOpen;
}

void GameCommands::editGame() {
    attempt(pane_, tr("The settings could not be stored."), [this] {
        LevelDocument& level = bench_->document();
        if (MyGameDialog dialog(level, projectFolder(), allLevels_->isChecked(), *painter_, pane_);
            dialog.exec() == QDialog::Accepted) {
            level.setGame(tr("Change My Game"), dialog.settings(), dialog.project());
        }
    });
}

/// Trying a level under another game leaves the rest of its project alone.
void GameCommands::chooseGame(const SharedDefinition& game) {
    attempt(pane_, tr("The setting could not be stored beside the level."), [&] {
        LevelDocument& level = bench_->document();
        level.setGame(tr("Change Game"), level.inheritedUnder(game));
    });
}

} // namespace triptych::levels
