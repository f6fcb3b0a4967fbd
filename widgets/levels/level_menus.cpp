#include "core/levels/map/roles.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/colours.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/dialogs/level_dialogs.h"
#include "widgets/levels/edit_commands.h"
#include "widgets/levels/game_commands.h"
#include "widgets/levels/generator_commands.h"
#include "widgets/levels/level_pane.h"
#include "widgets/levels/panels/feedback_panel.h"
#include "widgets/levels/panels/gauge.h"
#include "widgets/levels/panels/suggestion_strip.h"
#include "widgets/levels/panels/tool_box.h"
#include "widgets/levels/project/project_view.h"
#include "widgets/play/play_view.h"
#include "widgets/render/levels/exports.h"
#include "widgets/render/levels/world_painter.h"
#include "widgets/web/page_export.h"

#include <QActionGroup>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QRandomGenerator>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

namespace triptych::levels {
namespace {

constexpr auto kOwnModelSetting = "levels/useOwnModel";

/// The level with its start at a cell, or at the first open one above it.
Level startingFrom(Level level, Cell from) {
    level.tiles.area().forEach(
        [&](Cell cell) { level.tiles[cell] = level.tiles[cell] == Tile::Start ? Tile::Air : level.tiles[cell]; });
    while (from.y > 0 && level.game->kind(level.tiles.at(from)).has(Solid)) {
        --from.y;
    }
    level.tiles.set(from, Tile::Start);
    return level;
}

} // namespace

void LevelPane::createMenus() {
    createFileActions();
    const auto addMenu = [this](const QString& title, const QList<QList<QAction*>>& groups) {
        auto* menu = menus_.emplace_back(new QMenu(title, this));
        for (const QList<QAction*>& group : groups) {
            menu->addActions(group);
            menu->addSeparator();
        }
    };
    viewActions_ = createZoomActions() << separatorIn(*this) << createOverlayActions() << canvas_->actions();
    addMenu(tr("&Tools"), {tools_->choices()});
    addMenu(tr("&Level"), {createPlayActions(), game_->menuActions(), createModelActions()});
    addMenu(tr("&Suggest"), {suggestions_->requests(), {generator_->menu()->menuAction()}});
}

void LevelPane::createFileActions() {
    const auto exportAs = [this](const char* suffix, const QString& filter,
                                 const std::function<void(const std::filesystem::path&)>& write) {
        return [=, this] {
            const QString name = QFileInfo(document().displayName()).completeBaseName() + suffix;
            if (const auto file = askSavePath(
                    this, tr("Export"), toQt((document().path().parent_path() / toPath(name)).string()), filter)) {
                attempt(this, tr("The level could not be exported."), [&] { write(*file); });
            }
        };
    };
    const auto turnTab = [this](int step) {
        return [=, this] {
            tabBar_->setCurrentIndex((tabBar_->currentIndex() + tabBar_->count() + step) % tabBar_->count());
        };
    };
    fileActions_ = {
        game_->openFolder(),
        edits_->newFromTileset(),
        addCommand(*this, {"exportWebPage", tr("Export as a &Web Page…")},
                   [this] {
                       const QString name = QFileInfo(document().displayName()).completeBaseName();
                       web::exportLevelPage(*this, document().parts().size() > 1 ? document().title() : name,
                                            document().map(), openMaps(), game_->list()->survey().path());
                   }),
        addCommand(*this, {"exportPicture", tr("Export &Picture…")},
                   exportAs(".png", tr("PNG picture (*.png)"),
                            [this](const auto& file) { saveImage(renderWholeMap(painter_, document().map()), file); })),
        addCommand(*this, {"exportVglc", tr("Export &VGLC Text…")},
                   exportAs("-vglc.txt", tr("VGLC text (*.txt)"),
                            [this](const auto& file) {
                                for (const std::string& loss : saveMap(document().map(), file, {.vglc = true})) {
                                    Q_EMIT message(toQt(loss));
                                }
                            })),
        addCommand(*this, {"reload", tr("&Reload"), {tr("Ctrl+R")}},
                   [this] {
                       if (document().path().empty()) {
                           Q_EMIT message(tr("This level has no file yet."));
                       } else {
                           attempt(this, tr("The file could not be read again."), [this] { document().reload(); });
                       }
                   }),
        separatorIn(*this),
        addCommand(*this, {"nextTab", tr("Ne&xt Level"), {tr("Ctrl+Tab"), tr("Ctrl+PgDown")}}, turnTab(1)),
        addCommand(*this, {"previousTab", tr("Prev&ious Level"), {tr("Ctrl+Shift+Tab"), tr("Ctrl+PgUp")}}, turnTab(-1)),
        addCommand(*this, {"closeTab", tr("&Close Level"), {tr("Ctrl+W")}},
                   [this] { closeTab(tabBar_->currentIndex()); }),
    };
}

QList<QAction*> LevelPane::createZoomActions() {
    return {
        addCommand(*this, {"zoomIn", tr("Zoom In"), {tr("Ctrl++"), tr("Ctrl+="), Qt::Key_Plus}},
                   [this] { canvas_->zoomBy(1); }),
        addCommand(*this, {"zoomOut", tr("Zoom Out"), {tr("Ctrl+-"), Qt::Key_Minus}}, [this] { canvas_->zoomBy(-1); }),
        addCommand(*this,
                   {"zoomToFit",
                    tr("Fit in View"),
                    {tr("Ctrl+0"), tr("Ctrl+/")},
                    "level-fit",
                    tr("Fits the height, and then the whole level.")},
                   [this] { canvas_->fit(); }),
    };
}

QList<QAction*> LevelPane::createOverlayActions() {
    const auto addToggle = [this](const Command& command, bool Overlays::* flag) {
        QAction* action = addCommand(*this, command, [this, flag] {
            Overlays overlays = canvas_->overlays();
            overlays.*flag = !(overlays.*flag);
            canvas_->setOverlays(overlays);
        });
        action->setCheckable(true);
        action->setChecked(canvas_->overlays().*flag);
        return action;
    };
    QList<QAction*> actions{
        addToggle({"showPath",
                   tr("Solver's Path"),
                   {Qt::Key_1},
                   "route",
                   tr("One dot a tick, and where the player gets stuck.")},
                  &Overlays::path),
        addToggle({"showDeaths",
                   tr("Deaths"),
                   {Qt::Key_2},
                   "deaths",
                   tr("Where the simulated player dies (crosses) or is stuck (rings).")},
                  &Overlays::deaths),
        addToggle(
            {"showRoles", tr("Roles"), {Qt::Key_3}, "roles", tr("A map with its own tileset, as the models see it.")},
            &Overlays::roles),
        addToggle({"showGrid", tr("Grid"), {tr("Ctrl+G")}, "level-grid"}, &Overlays::grid),
    };
    auto* explanations = new QActionGroup(this);
    explanations->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const Aspect aspect : kAspects) {
        QAction* action = addCommand(
            *this, {"explain", tr("What Pushes %1").arg(titleOf(aspect)), {Qt::Key_4 + std::to_underlying(aspect)}},
            [this, aspect] {
                Overlays overlays = canvas_->overlays();
                overlays.contributions = overlays.contributions == aspect ? std::nullopt : std::optional(aspect);
                canvas_->setOverlays(overlays);
                analyst_.setExplaining(overlays.contributions.has_value());
                Q_EMIT message(overlays.contributions
                                   ? tr("Orange tiles raise %1, and blue ones lower it.").arg(titleOf(aspect))
                                   : QString());
            });
        action->setCheckable(true);
        connect(&feedback_->gauge(aspect), &Gauge::clicked, action, &QAction::trigger);
        connect(action, &QAction::toggled, &feedback_->gauge(aspect), &Gauge::setChecked);
        actions.append(explanations->addAction(action));
    }
    return actions;
}

QList<QAction*> LevelPane::createPlayActions() {
    QList<QAction*> actions{
        addCommand(*this, {"play", tr("&Play"), {Qt::Key_F5}, "play", tr("F6 plays from the mouse pointer.")},
                   [this] { startPlaying(std::bind_front(&play::PlayView::play, playView_)); }),
        addCommand(*this, {"playFromPointer", tr("Play from the Pointe&r"), {Qt::Key_F6, tr("Shift+F5")}},
                   [this] {
                       const QPoint middle = canvas_->visibleCells()
                                                 .intersected(MapPainter::boxOf(document().map().area(), {1, 1}))
                                                 .center()
                                                 .toPoint();
                       const Cell from = canvas_->hoveredCell().value_or(Cell{middle.x(), middle.y()});
                       startPlaying(std::bind_front(&play::PlayView::play, playView_), from);
                   }),
        addCommand(*this, {"watchSolver", tr("Watch the &Solver"), {Qt::Key_F7}}, [this] { watchSolver(); }),
        addCommand(
            *this,
            {"watchPlayer", tr("&Watch the Simulated Player"), {Qt::Key_F8}, "level-eye", tr("F7 watches the solver.")},
            [this] { watchSimulatedPlayer(); }),
    };
    actions.back()->setIconText(tr("Watch"));
    return actions;
}

void LevelPane::startPlaying(const std::function<void(play::Show)>& start, std::optional<Cell> from) {
    const Map& map = document().map();
    if (auto arena = prepare(from ? startingFrom(flatten(map), *from) : flatten(map))) {
        start({std::move(*arena), std::make_unique<WorldPainter>(painter_, map, currentTheme().isDark)});
    } else {
        showProblem(this, tr("The level cannot be played yet."), toQt(arena.error()));
    }
}

void LevelPane::watchSolver() {
    if (const std::optional<Solution>& solution = analysis().solution) {
        startPlaying([&](play::Show show) { playView_->watch(std::move(show), tr("The solver"), {solution->inputs}); });
    } else {
        Q_EMIT message(tr("The solver is still searching."));
    }
}

void LevelPane::watchSimulatedPlayer() {
    const auto& simulation = analysis().simulation;
    if (!simulation || !*simulation) {
        Q_EMIT message(simulation ? toQt(simulation->error()) : tr("The simulated player has no runs to show yet."));
        return;
    }
    std::vector<std::vector<Buttons>> runs;
    std::ranges::transform((*simulation)->runs, std::back_inserter(runs), &play::Run::inputs);
    std::ranges::shuffle(runs, *QRandomGenerator::global()); // They come in the order in which they ended.
    startPlaying([&](play::Show show) {
        playView_->watch(std::move(show), tr("The simulated %1 player").arg(toQt(keyOf(analyst_.skill()))),
                         std::move(runs));
    });
}

QList<QAction*> LevelPane::createModelActions() {
    ownModelChoice_ =
        addCommand(*this, {"useOwnModel", tr("&Use My Model")}, [this] { useOwnModel(ownModelChoice_->isChecked()); });
    ownModelChoice_->setCheckable(true);
    connect(&ownModel_, &OwnModel::failed, this,
            [this](const QString& cause) { showProblem(this, tr("Your model could not be trained."), cause); });
    connect(&ownModel_, &OwnModel::trained, this, [this](const QString& report) {
        useOwnModel(true);
        auto* box = new QMessageBox(
            QMessageBox::Information, tr("Your Model"),
            tr("The scores now come from your model. Use My Model in the Level menu switches back.\n\n") + report,
            QMessageBox::Ok, this);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
    return {
        addCommand(*this, {"rateLevel", tr("R&ate This Level…")}, [this] { rateLevel(); }),
        addCommand(*this, {"trainOwnModel", tr("&Train on My Ratings")},
                   [this] {
                       if (attempt(this, tr("Your model cannot be trained yet."), [this] { ownModel_.train(); })) {
                           Q_EMIT message(tr("Training on your ratings. You can go on working."));
                       }
                   }),
        ownModelChoice_,
    };
}

void LevelPane::rateLevel() {
    if (const auto scores = askRatings(this)) {
        attempt(this, tr("Your rating could not be stored."), [&] {
            OwnModel::addRating(toPath(document().displayName()).stem().string(), flatten(document().map()), *scores);
            Q_EMIT message(tr("Ratings stored so far: %1. Train on My Ratings is in the Level menu.")
                               .arg(OwnModel::ratingCount()));
        });
    }
}

void LevelPane::loadModels() {
    try {
        analyst_.setPlayer(models_.loadPlayer());
    } catch (const std::exception& error) {
        modelProblems_.push_back(tr("The simulated player is off. ").toStdString() + error.what());
    }
    try {
        shippedRater_ = models_.loadRater({});
    } catch (const std::exception& error) {
        modelProblems_.push_back(tr("Ratings and suggestions are off. ").toStdString() + error.what());
    }
    useOwnModel(QSettings().value(kOwnModelSetting).toBool() && exists(OwnModel::weights()));
}

void LevelPane::useOwnModel(bool isOn) {
    std::shared_ptr<const LevelRater> rater = shippedRater_;
    isOn = isOn && attempt(this, tr("Your model could not be loaded."),
                           [&] { rater = models_.loadRater(OwnModel::weights()); });
    QSettings().setValue(kOwnModelSetting, isOn);
    ownModelChoice_->setEnabled(exists(OwnModel::weights()));
    ownModelChoice_->setChecked(isOn);
    feedback_->setModelName(isOn ? tr("Ratings, by your model") : tr("Predicted ratings"));
    suggestions_->clear();
    analyst_.setRater(std::move(rater));
}

} // namespace triptych::levels
