#include "widgets/levels/level_pane.h"

#include "core/common/mapped.h"
#include "core/io/files.h"
#include "core/io/resources.h"
#include "core/levels/map/roles.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/edit_commands.h"
#include "widgets/levels/game_commands.h"
#include "widgets/levels/generator_commands.h"
#include "widgets/levels/panels/curve_view.h"
#include "widgets/levels/panels/feedback_panel.h"
#include "widgets/levels/panels/gauge.h"
#include "widgets/levels/panels/minimap.h"
#include "widgets/levels/panels/suggestion_strip.h"
#include "widgets/levels/panels/tool_box.h"
#include "widgets/levels/panels/tool_column.h"
#include "widgets/levels/project/project_view.h"
#include "widgets/levels/roles/role_review.h"
#include "widgets/play/play_view.h"
#include <triptych/error.h>

#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace triptych::levels {
namespace {

constexpr int kWidestTitle = 150;
constexpr int kFeedbackWidth = 236;

/// Flat ground from a start to an exit.
Level starterLevel() {
    constexpr int kColumns = 64;
    constexpr int kRows = 16;
    Level level{.tiles = TileGrid(kColumns, kRows)};
    level.tiles.fill({0, kRows - 2, kColumns, 2}, Tile::Ground);
    level.tiles[{2, kRows - 3}] = Tile::Start;
    level.tiles[{kColumns - 3, kRows - 3}] = Tile::Exit;
    return level;
}

} // namespace

LevelPane::LevelPane(LevelModels models, QWidget* parent)
    : Pane(parent), models_(std::move(models)), canvas_(new LevelCanvas(bench_, analyst_, painter_)),
      playView_(new play::PlayView), tools_(new ToolBox(bench_, *canvas_, *this)),
      edits_(new EditCommands(bench_, *tools_, *canvas_, *this)),
      toolColumn_(new ToolColumn(bench_, *tools_, *canvas_, painter_)), minimap_(new Minimap(*canvas_)),
      curves_(new CurveView(analyst_, *canvas_)),
      suggestions_(new SuggestionStrip(bench_, analyst_, *canvas_, painter_, *this)),
      generator_(new GeneratorCommands(
          bench_, *canvas_, *suggestions_, [this] { return openMaps(); }, *this)),
      feedback_(new FeedbackPanel(analyst_)), game_(new GameCommands(bench_, analyst_, *canvas_, painter_, *this)),
      tabBar_(new QTabBar), stage_(new QStackedWidget), parts_(new QToolButton), splitter_(new QSplitter) {
    createMenus();
    loadModels();
    openExample(); // Before the layout, which asks the canvas about its map.

    splitter_->setObjectName("paletteSplitter");
    splitter_->setChildrenCollapsible(false);
    splitter_->addWidget(createWorkArea());
    splitter_->setStretchFactor(0, 1);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    arrange();
    setFocusProxy(canvas_);

    connect(&bench_, &Workbench::hinted, this, &Pane::message);
    connect(&analyst_, &Analyst::failed, this, &Pane::message);
    connect(edits_, &EditCommands::created, this, [this](const OpenedMap& opened) {
        addTab(std::make_unique<LevelDocument>(opened, "", tr("Untitled") + ".tmx"));
    });
    connect(suggestions_, &SuggestionStrip::curveWanted, curves_, &CurveView::awaitTarget);
    connect(suggestions_, &SuggestionStrip::curveWanted, this, &LevelPane::arrange);
    connect(suggestions_, &SuggestionStrip::cleared, curves_, &CurveView::clearTarget);
    connect(curves_, &CurveView::targetDrawn, this, &LevelPane::arrange);
    connect(curves_, &CurveView::targetDrawn, generator_, &GeneratorCommands::followCurve);
    connect(generator_, &GeneratorCommands::created, this, &LevelPane::openGenerated);
    auto* rate = new QPushButton(tr("Rate This Level…"));
    rate->setObjectName("rateAfterPlay");
    playView_->offerAfterPlay(rate);
    connect(rate, &QPushButton::clicked, this, &LevelPane::rateLevel);
    connect(playView_, &play::PlayView::playingChanged, this, [this](bool isPlaying) {
        game_->allLevels()->setChecked(game_->allLevels()->isChecked() && !isPlaying);
        chooseStage();
    });
    connect(game_->allLevels(), &QAction::toggled, this, &LevelPane::chooseStage);
    connect(game_->review(), &RoleReview::toggled, this, &LevelPane::arrange);
    connect(feedback_, &FeedbackPanel::rolesWanted, game_, &GameCommands::reviewRoles);
    connect(feedback_, &FeedbackPanel::gameWanted, game_->myGame(), &QAction::trigger);
    for (const QAction* tool : tools_->choices()) {
        connect(tool, &QAction::triggered, game_->review(), &RoleReview::end);
    }
    connect(stage_, &QStackedWidget::currentChanged, this, &LevelPane::arrange);
}

LevelPane::~LevelPane() {
    // The parts refer to members, which would otherwise go first.
    canvas_->clearFocus();
    tabBar_->disconnect(this);
    stage_->disconnect(this);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void LevelPane::setCompact(bool isCompact) {
    isCompact_ = isCompact;
    arrange();
}

void LevelPane::arrange() {
    auto& grid = static_cast<QGridLayout&>(*layout());
    if (isCompact_) {
        grid.addWidget(splitter_, 0, 0, 1, 3);
        grid.addWidget(toolColumn_, 1, 0);
        grid.addWidget(feedback_, 1, 1, 1, 2);
    } else {
        splitter_->insertWidget(0, toolColumn_);
        grid.addWidget(splitter_, 0, 0, 1, 2);
        grid.addWidget(feedback_, 0, 2);
    }
    grid.setRowStretch(0, 1);
    grid.setColumnStretch(1, 1);
    feedback_->setMinimumWidth(isCompact_ ? 0 : kFeedbackWidth);
    feedback_->setMaximumWidth(isCompact_ ? QWIDGETSIZE_MAX : kFeedbackWidth);
    feedback_->setCompact(isCompact_);
    suggestions_->setCompact(isCompact_);
    toolColumn_->setCompact(isCompact_);
    const bool isListing = stage_->currentWidget() == game_->list();
    const bool showsCanvas = stage_->currentWidget() == canvas_;
    const bool isReviewing = game_->review()->isOn();
    game_->review()->setHidden(isListing || !isReviewing);
    toolColumn_->setHidden(isListing || isReviewing);
    feedback_->setHidden(isListing);
    minimap_->setHidden(!showsCanvas);
    curves_->setHidden(!showsCanvas || ((isCompact_ || isReviewing) && !curves_->isAwaitingTarget()));
    suggestions_->setHidden(!showsCanvas);
    for (QWidget* extra : extras_) {
        extra->setHidden(isCompact_ || isListing);
    }
    for (const char* name : {"watchPlayerButton", "playButton"}) {
        findChild<QWidget*>(name)->setHidden(isListing);
    }
}

void LevelPane::chooseStage() {
    if (game_->allLevels()->isChecked()) {
        playView_->stop();
        stage_->setCurrentWidget(game_->list());
    } else {
        stage_->setCurrentWidget(playView_->world() != nullptr ? static_cast<QWidget*>(playView_) : canvas_);
    }
    setFocusProxy(stage_->currentWidget());
    setFocus();
}

QWidget* LevelPane::createWorkArea() {
    tabBar_->setObjectName("levelTabs");
    tabBar_->setAccessibleName(tr("Open levels"));
    tabBar_->setExpanding(false);
    tabBar_->setDrawBase(false);
    tabBar_->setElideMode(Qt::ElideNone);
    tabBar_->setFocusPolicy(Qt::TabFocus);
    connect(tabBar_, &QTabBar::currentChanged, this, &LevelPane::bringToFront);
    connect(tabBar_, &QTabBar::tabBarClicked, this, [this] { game_->allLevels()->setChecked(false); });
    parts_->setObjectName("otherLevels");
    parts_->setText(tr("Other Levels ▾"));
    parts_->setPopupMode(QToolButton::InstantPopup);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    bar->setSpacing(2);
    bar->addWidget(buttonFor(game_->allLevels()));
    bar->addWidget(tabBar_, 1);
    bar->addWidget(parts_);
    for (const char* name : {"showPath", "showDeaths", "showRoles", "showGrid", "zoomToFit"}) {
        bar->addWidget(extras_.emplace_back(buttonFor(findChild<QAction*>(name))));
    }
    bar->addSpacing(10);
    for (const char* name : {"watchPlayer", "play"}) {
        bar->addWidget(buttonFor(findChild<QAction*>(name), Qt::ToolButtonTextBesideIcon));
    }

    stage_->addWidget(canvas_);
    stage_->addWidget(playView_);
    stage_->addWidget(game_->list());
    auto* layout = new QVBoxLayout;
    layout->setSpacing(1);
    layout->addLayout(bar);
    layout->addWidget(stage_, 1);
    layout->addWidget(minimap_);
    layout->addWidget(curves_);
    layout->addWidget(suggestions_);
    auto* area = new QWidget;
    area->setLayout(sideBySide({game_->review(), {layout, 1}}, {QMargins(), 0}));
    return area;
}

QList<Document*> LevelPane::documents() {
    QList<Document*> all;
    std::ranges::transform(tabs_, std::back_inserter(all), [](const Tab& tab) { return tab.document.get(); });
    return all;
}

QList<QAction*> LevelPane::editActions() {
    return edits_->menuActions();
}

bool LevelPane::canOpen(const std::filesystem::path& file) const {
    return isCollection(file) || isMapFile(file);
}

QString LevelPane::openFilter() const {
    return tr("Levels and projects (*.tmx *.tmj *.json *.ldtk *.txt *.tiled-project *.world)");
}

QString LevelPane::saveFilter() const {
    const QString common = tr("Tiled map (*.tmx);;Tiled JSON map (*.tmj *.json);;Text level (*.txt)");
    return bench_.document().map().source->format == MapFormat::Ldtk ? tr("LDtk project (*.ldtk);;") + common : common;
}

void LevelPane::newDocument() {
    openLevel(starterLevel(), tr("Untitled"));
}

void LevelPane::openLevel(const Level& level, const QString& name) {
    addTab(std::make_unique<LevelDocument>(OpenedMap{mapFromLevel(level)}, "", name + ".tmx"));
}

void LevelPane::openGenerated(const Map& map) {
    const std::filesystem::path like = toPath(document().displayName());
    auto made = std::make_unique<LevelDocument>(OpenedMap{map}, "",
                                                toQt(like.stem().string() + "-new" + like.extension().string()));
    made->undoStack().resetClean(); // It exists nowhere else.
    addTab(std::move(made));
}

std::vector<Map> LevelPane::openMaps() const {
    return mapped(tabs_, [](const Tab& tab) { return tab.document->map(); });
}

void LevelPane::openExample() {
    Level example = starterLevel();
    try {
        example = flatten(openMap(resourcePath("examples/levels/meadow.txt")).map);
    } catch (const std::exception& error) {
        modelProblems_.emplace_back(error.what());
    }
    openLevel(example, tr("Meadow"));
}

void LevelPane::open(const std::filesystem::path& file) {
    const bool hasSeveral = suffixOf(file) == ".ldtk" && listLevels(file).levels.size() > 1;
    if (!hasSeveral && !isCollection(file)) {
        openPart(file, {});
        return;
    }
    if (hasSeveral) {
        try {
            openTab(file, {});
        } catch (const Error& error) { // The others may be sound.
            Q_EMIT message(toQt(error.what()));
        }
    }
    game_->showGame(file);
}

void LevelPane::openPart(const std::filesystem::path& file, const std::string& part) {
    openTab(file, part);
    if (!isCompact_) {
        game_->introduceLevel();
    }
}

void LevelPane::openTab(const std::filesystem::path& file, const std::string& part) {
    // The example makes way for the designer's first file.
    const bool onlyExample = tabs_.size() == 1 && document().path().empty() && document().undoStack().count() == 0 &&
                             !document().isModified() && document().displayName() == tr("Meadow") + ".tmx";
    OpenedMap opened = openMap(file, {.part = part});
    const auto already = std::ranges::find_if(tabs_, [&](const Tab& tab) {
        std::error_code missing;
        return equivalent(tab.document->path(), file, missing) &&
               tab.document->map().source->part == opened.map.source->part;
    });
    if (already != tabs_.end()) {
        tabBar_->setCurrentIndex(static_cast<int>(already - tabs_.begin()));
    } else {
        addTab(std::make_unique<LevelDocument>(std::move(opened), absolute(file), QString()));
    }
    if (onlyExample) {
        closeTab(0);
    }
}

void LevelPane::addTab(std::unique_ptr<LevelDocument> document) {
    LevelDocument* added = document.get();
    const auto whileInFront = [this, added](auto slot) {
        return [this, added, slot] {
            if (&bench_.document() == added) {
                std::invoke(slot, this);
            }
        };
    };
    connect(added, &LevelDocument::mapChanged, this, whileInFront(&LevelPane::followMap));
    connect(added, &LevelDocument::focusChanged, this, whileInFront(&LevelPane::followFocus));
    connect(added, &LevelDocument::changeBegan, this, whileInFront([](LevelPane* pane) {
                std::ranges::for_each(pane->findChildren<Gauge*>(), &Gauge::setBaseline);
            }));
    connect(added, &LevelDocument::reloaded, this, [this, added] {
        painter_.forgetImages();
        showNotes();
        Q_EMIT message(tr("Read %1 again.").arg(added->displayName()));
    });
    connect(added, &Document::stateChanged, this, &LevelPane::showNames);
    std::ranges::for_each(tabs_, [added](const Tab& tab) { added->meet(*tab.document); });
    tabs_.push_back({std::move(document), {}});

    const QSignalBlocker blocker(tabBar_);
    const int index = tabBar_->addTab({});
    auto* close = new QToolButton;
    close->setIcon(icon("level-close"));
    close->setIconSize({10, 10});
    close->setAccessibleName(tr("Close"));
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this,
            [this, added] { closeTab(static_cast<int>(documents().indexOf(added))); });
    tabBar_->setTabButton(index, QTabBar::RightSide, close);
    tabBar_->setCurrentIndex(index);
    bringToFront(index);
    canvas_->centreOn({0, 1.0 * added->map().height}); // Where a level that is too large to fit usually starts.
}

void LevelPane::bringToFront(int index) {
    const Tab& chosen = tabs_.at(index);
    for (Tab& tab : tabs_) {
        if (bench_.holds(*tab.document)) {
            canvas_->setTool(tools_->current()); // Ends a drag.
            tab.view = canvas_->view();
        }
    }
    game_->followLevel();
    bench_.setDocument(*chosen.document);
    for (const Aspect aspect : kAspects) {
        feedback_->gauge(aspect).reset();
    }
    followMap();
    canvas_->setView(chosen.view);
    showNames();
    showNotes();

    delete parts_->menu();
    auto* others = new QMenu(parts_);
    for (const std::string& part : document().parts()) {
        const auto openIt = [this, part] {
            attempt(this, tr("The level could not be opened."),
                    [&] { openPart(std::filesystem::path(document().path()), part); });
        };
        // Queued, because opening it replaces this menu.
        others->addAction(toQt(part).replace("&", "&&"), this, openIt, Qt::QueuedConnection);
    }
    parts_->setMenu(others);
    parts_->setHidden(document().parts().size() < 2);
    Q_EMIT documentSwitched();
}

void LevelPane::closeTab(int index) {
    if (tabs_.at(index).document->isModified()) {
        tabBar_->setCurrentIndex(index);
        if (!confirmClose(this, document(), saveFilter())) {
            return;
        }
    }
    if (tabs_.size() == 1) {
        newDocument();
    }
    const Tab closed = std::move(tabs_[index]);
    tabs_.erase(tabs_.begin() + index);
    const QSignalBlocker blocker(tabBar_);
    tabBar_->removeTab(index);
    bringToFront(tabBar_->currentIndex());
}

void LevelPane::followMap() {
    playView_->stop();
    if (bench_.stamp().game != document().map().game) {
        bench_.setStamp(bench_.stamp());
    }
    suggestions_->clear();
    analyst_.analyse(document().map());
    minimap_->setMap(document().map());
    canvas_->refresh();
    followFocus();
}

void LevelPane::followFocus() {
    toolColumn_->refresh();
    canvas_->viewport()->update();
}

void LevelPane::showNames() {
    for (int index = 0; index < std::ssize(tabs_); ++index) {
        const LevelDocument& level = *tabs_[index].document;
        QString title = fontMetrics().elidedText(level.title(), Qt::ElideMiddle, kWidestTitle);
        tabBar_->setTabText(index, title.replace("&", "&&") + (level.isModified() ? " •" : ""));
        tabBar_->setTabToolTip(index,
                               plainToolTip(level.path().empty() ? tr("Not saved yet") : toQt(level.path().string())));
    }
}

void LevelPane::showNotes() {
    std::vector<std::string> notes = modelProblems_;
    std::ranges::copy(document().warnings(), std::back_inserter(notes));
    feedback_->setNotes(std::move(notes));
}

} // namespace triptych::levels
