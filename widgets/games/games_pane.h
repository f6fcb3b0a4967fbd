#pragma once

#include "core/levels/level.h"
#include "widgets/common/pane.h"
#include "widgets/games/blend/expansion_runner.h"
#include "widgets/games/library/game_document.h"

#include <QPointer>

class QSplitter;
class QTabWidget;

namespace triptych::games {

class BlendPanel;
class GraphBrowser;
class Inspector;
class LibraryList;
class PlayPanel;
class ProposalBar;
class SearchPanel;

/// The Games workspace: a library of games, each a document, with a canvas, an inspector, blending and play.
class GamesPane : public Pane {
    Q_OBJECT

public:
    /// How the pane reaches the Levels pane. Either may throw Error.
    struct LevelExchange {
        std::function<levels::Level()> openLevel;
        std::function<void(const levels::Level&, const QString& name)> send;
    };

    explicit GamesPane(LevelExchange exchange, QWidget* parent = nullptr);
    ~GamesPane() override;

    GameDocument& document() override { return *current_; }
    QList<Document*> documents() override;
    bool replacesDocument() const override { return false; }
    /// A new game is one learned from video.
    void newDocument() override;
    bool canOpen(const std::filesystem::path& file) const override;
    void open(const std::filesystem::path& file) override;
    QString openFilter() const override { return tr("Games (*.game)"); }
    QString saveFilter() const override { return openFilter(); }
    QList<QAction*> fileActions() override { return fileActions_; }
    QList<QMenu*> menus() override { return {menu_}; }
    QList<QAction*> viewActions() override { return viewActions_; }
    void setCompact(bool isCompact) override;

    bool isSearching() const { return runner_.isRunning(); }

private:
    void layOutParts();
    void connectParts();
    void loadLibrary();
    void rememberLibrary();
    bool isBundled(const GameDocument& document) const;

    // game_menus.cpp
    QAction* adoptAction(QAction* action);
    QAction* createAction(const char* name, const QString& text, const QKeySequence& keys,
                          std::function<void()> perform);
    void exportFigure();
    void exportReport();
    void createFileActions();
    void createMenus();

    GameDocument& adopt(std::unique_ptr<GameDocument> document);
    void switchTo(GameDocument& document);
    void closeCurrent();
    void refresh(bool isAnother);
    void refreshActions();
    void refreshLibrary();
    void inspect();
    void makeRoomForPlay(bool isPlaying);

    // game_learning.cpp
    /// Opens the wizard, and begins to watch `video` unless that is empty.
    void learnFrom(const std::filesystem::path& video);
    void addClip();

    // game_search.cpp
    void connectSearch();
    void refreshSearch();
    /// With `continued`, searches on from that blend; otherwise fills the gallery from the ticked games.
    void search(GameDocument* continued);
    void takeResult(const Expansion& result, std::uint64_t seed);
    void dropProposals();

    LevelExchange exchange_;
    LibraryList* library_;
    BlendPanel* blending_;
    ProposalBar* proposals_;
    GraphBrowser* browser_;
    Inspector* inspector_;
    PlayPanel* play_;
    SearchPanel* searchPanel_;
    QSplitter* middle_;
    QTabWidget* below_;
    QList<int> sizesBeforePlay_;
    QList<QAction*> fileActions_;
    QList<QAction*> viewActions_;
    QMenu* menu_ = nullptr;
    QAction* standIn_ = nullptr;
    QAction* addClip_ = nullptr;
    QAction* close_ = nullptr;

    std::vector<std::unique_ptr<GameDocument>> documents_;
    QList<QPointer<GameDocument>> bundled_;
    GameDocument* current_ = nullptr;
    std::optional<QPointer<GameDocument>> continued_;
    bool awaitsFirstResult_ = false;
    std::uint64_t nextSeed_ = 0;
    SearchRecord asked_; ///< the goal and taste of the search in hand
    ExpansionRunner runner_;
};

} // namespace triptych::games
