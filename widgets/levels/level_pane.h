#pragma once

#include "widgets/common/pane.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/state/analyst.h"
#include "widgets/levels/state/level_models.h"
#include "widgets/levels/state/own_model.h"

class QSplitter;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace triptych::play {
class PlayView;
struct Show;
} // namespace triptych::play

namespace triptych::levels {

class CurveView;
class EditCommands;
class FeedbackPanel;
class GameCommands;
class GeneratorCommands;
class Minimap;
class SuggestionStrip;
class ToolBox;
class ToolColumn;

/// The level editor. It lays the parts out and keeps them all on the level whose tab is in front.
class LevelPane : public Pane {
    Q_OBJECT

public:
    explicit LevelPane(LevelModels models, QWidget* parent = nullptr);
    ~LevelPane() override;

    LevelDocument& document() override { return bench_.document(); }
    QList<Document*> documents() override;
    bool replacesDocument() const override { return false; }
    void newDocument() override;
    bool canOpen(const std::filesystem::path& file) const override;
    void open(const std::filesystem::path& file) override;
    void openPart(const std::filesystem::path& file, const std::string& part) override;
    QString openFilter() const override;
    QString saveFilter() const override;
    QList<QAction*> fileActions() override { return fileActions_; }
    QList<QAction*> editActions() override;
    QList<QAction*> viewActions() override { return viewActions_; }
    QList<QMenu*> menus() override { return menus_; }
    void setCompact(bool isCompact) override;

    /// Opens a level that has no file yet, in a new tab. `name` is offered when it is first saved.
    void openLevel(const Level& level, const QString& name);
    const Analysis& analysis() const { return analyst_.analysis(); }

private:
    struct Tab {
        std::unique_ptr<LevelDocument> document;
        LevelCanvas::View view;
    };

    // level_pane.cpp: the parts and the tabs.
    void arrange();
    void chooseStage();
    QWidget* createWorkArea();
    void openExample();
    void openTab(const std::filesystem::path& file, const std::string& part);
    void openGenerated(const Map& map);
    std::vector<Map> openMaps() const;
    void addTab(std::unique_ptr<LevelDocument> document);
    void bringToFront(int index);
    void closeTab(int index);
    void followMap();
    void followFocus();
    void showNames();
    void showNotes();

    // level_menus.cpp: the commands.
    void createFileActions();
    QList<QAction*> createPlayActions();
    QList<QAction*> createOverlayActions();
    QList<QAction*> createZoomActions();
    QList<QAction*> createModelActions();
    void createMenus();
    void startPlaying(const std::function<void(play::Show)>& start, std::optional<Cell> from = {});
    void watchSolver();
    void watchSimulatedPlayer();
    void rateLevel();
    void loadModels();
    void useOwnModel(bool isOn);

    LevelModels models_;
    std::shared_ptr<const LevelRater> shippedRater_;
    std::vector<std::string> modelProblems_;
    MapPainter painter_;
    std::vector<Tab> tabs_;
    Workbench bench_;
    Analyst analyst_;
    OwnModel ownModel_;

    LevelCanvas* canvas_;
    play::PlayView* playView_;
    ToolBox* tools_;
    EditCommands* edits_;
    ToolColumn* toolColumn_;
    Minimap* minimap_;
    CurveView* curves_;
    SuggestionStrip* suggestions_;
    GeneratorCommands* generator_;
    FeedbackPanel* feedback_;
    GameCommands* game_;
    QTabBar* tabBar_;
    QStackedWidget* stage_;
    QToolButton* parts_;
    QSplitter* splitter_; ///< Holds the work area and, unless the pane is compact, the tool column.
    QAction* ownModelChoice_ = nullptr;
    QList<QWidget*> extras_; ///< What a compact pane does without.
    bool isCompact_ = false;
    QList<QAction*> fileActions_;
    QList<QAction*> viewActions_;
    QList<QMenu*> menus_;
};

} // namespace triptych::levels
