#include "widgets/games/games_pane.h"

#include "core/exchange/exchange.h"
#include "core/games/learning/lesson.h"
#include "core/io/files.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/blend/blend_map.h"
#include "widgets/games/blend/blend_panel.h"
#include "widgets/games/blend/proposal_bar.h"
#include "widgets/games/blend/search_panel.h"
#include "widgets/games/graph/graph_browser.h"
#include "widgets/games/inspector/inspector.h"
#include "widgets/games/library/library_list.h"
#include "widgets/games/play/play_panel.h"

#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>

#include <ranges>

namespace triptych::games {
namespace {

constexpr const char* kLibrarySetting = "games/library";

/// A node glows when one of its rules fires, other than those that always do.
std::vector<float> glowOfNodes(const GameGraph& game, const RuleGlow& glow) {
    std::vector<float> nodes(std::min(glow.size(), game.nodes.size()));
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const auto& [rule, brightness] : std::views::zip(game.nodes[node].rules, glow[node])) {
            if (!rule.conditions.empty()) {
                nodes[node] = std::max(nodes[node], std::round(3 * brightness) / 3); // few levels, for few repaints
            }
        }
    }
    return nodes;
}

} // namespace

GamesPane::GamesPane(LevelExchange exchange, QWidget* parent)
    : Pane(parent), exchange_(std::move(exchange)), library_(new LibraryList), blending_(new BlendPanel),
      proposals_(new ProposalBar), browser_(new GraphBrowser), inspector_(new Inspector), play_(new PlayPanel),
      searchPanel_(new SearchPanel), middle_(new QSplitter(Qt::Vertical)), below_(new QTabWidget) {
    layOutParts();
    connectParts();
    connectSearch();
    createFileActions();
    createMenus();
    loadLibrary();
}

GamesPane::~GamesPane() {
    // Children outlive the documents, and must not call back as they lose focus on the way out.
    for (QObject* part : findChildren<QObject*>()) {
        part->disconnect(this);
    }
}

void GamesPane::layOutParts() {
    auto* learn = new QPushButton(icon("film"), tr("Learn from video…"));
    learn->setObjectName("learn");
    connect(learn, &QPushButton::clicked, this, &GamesPane::newDocument);
    auto* left = new QWidget;
    left->setMinimumWidth(220);
    left->setLayout(stacked({headingLabel(tr("Library")), {library_, 1}, learn, Gap(6), blending_},
                            {.margins = QMargins(10, 10, 10, 10)}));

    auto* top = new QWidget;
    top->setLayout(stacked({proposals_, {browser_, 1}}, {.margins = QMargins(), .between = 0}));
    below_->setObjectName("belowTabs");
    below_->addTab(play_, tr("Sampled level"));
    below_->addTab(searchPanel_, tr("Search"));
    middle_->addWidget(top);
    middle_->addWidget(below_);
    middle_->setStretchFactor(0, 1);
    middle_->setCollapsible(1, false);
    middle_->setSizes({440, 220});

    auto* columns = new QSplitter;
    for (QWidget* column : std::initializer_list<QWidget*>{left, middle_, inspector_}) {
        columns->addWidget(column);
    }
    columns->setChildrenCollapsible(false);
    columns->setStretchFactor(1, 1);
    columns->setSizes({236, 680, 300});
    setLayout(stacked({columns}, {.margins = QMargins()}));
    setFocusProxy(&browser_->canvas());
}

void GamesPane::connectParts() {
    const auto edit = [this](const QString& text, const Game& game, const QString& gesture) {
        current_->edit(text, game, gesture);
    };
    const auto choose = [this](GameDocument* document) { switchTo(*document); };
    connect(inspector_, &Inspector::edited, this, edit);
    connect(inspector_, &Inspector::nodeChosen, this, [this](NodeId node) {
        browser_->canvas().selected() == node ? inspect() : browser_->canvas().select(node);
    });
    connect(&blending_->map(), &BlendMap::moved, this,
            [this](const std::vector<float>& point, const QString& gesture) { current_->moveTo(point, gesture); });
    connect(&blending_->map(), &BlendMap::playRequested, play_, &PlayPanel::playWhenReady);
    connect(browser_, &GraphBrowser::differenceChosen, this, &GamesPane::inspect);
    connect(library_, &LibraryList::chosen, this, choose);
    connect(library_, &LibraryList::ticksChanged, this, &GamesPane::refreshLibrary);
    connect(proposals_, &ProposalBar::chosen, this, choose);
    connect(proposals_, &ProposalBar::keepRequested, this, [this] { current_->keep(); });
    connect(proposals_, &ProposalBar::dismissed, this, &GamesPane::dropProposals);
    connect(&browser_->canvas(), &GraphCanvas::selectionChanged, this, &GamesPane::inspect);
    connect(browser_, &GraphBrowser::comparedNodeSelected, this, [this](const Game& game, NodeId node) {
        node == kNoNode ? inspect() : inspector_->showNode(game, node, false);
    });

    connect(&play_->view(), &play::PlayView::playingChanged, this, &GamesPane::makeRoomForPlay);
    connect(play_, &PlayPanel::glowChanged, this, [this](const RuleGlow& glow) {
        inspector_->setGlow(glow);
        browser_->canvas().setGlow(glowOfNodes(current_->graph(), glow));
    });
    connect(play_, &PlayPanel::endedBy, this, [this](RuleRef rule) {
        browser_->canvas().select(rule.node);
        inspector_->showRule(rule);
    });
    connect(below_, &QTabWidget::currentChanged, this, [this] {
        if (below_->currentWidget() != play_) {
            play_->view().stop();
        }
    });
    connect(play_, &PlayPanel::sendRequested, this, [this](const GameLevel& level) {
        attempt(this, tr("The level could not be sent."),
                [&] { exchange_.send(toEditorLevel(current_->game(), level), toQt(current_->graph().name)); });
    });
}

void GamesPane::setCompact(bool isCompact) {
    library_->parentWidget()->setHidden(isCompact);
    inspector_->setHidden(isCompact);
    browser_->setCompact(isCompact);
    proposals_->setCompact(isCompact);
    play_->setCompact(isCompact);
}

void GamesPane::loadLibrary() {
    for (const std::filesystem::path& file : bundledGames()) {
        attempt(this, tr("A bundled game could not be opened."),
                [&] { bundled_ << &adopt(std::make_unique<GameDocument>(loadGame(file))); });
    }
    if (documents_.empty()) {
        adopt(std::make_unique<GameDocument>(Game::from(GameGraph{.name = "Empty game"})));
    }
    // The richest games make the best first look, and the best first blend.
    std::ranges::stable_sort(documents_, std::greater{},
                             [](const auto& document) { return document->graph().edgeCount(); });
    switchTo(*documents_.front());
    for (int row = 0; row < std::min(2, library_->count()); ++row) {
        library_->item(row)->setCheckState(Qt::Checked);
    }
    for (const QString& file : QSettings().value(kLibrarySetting).toStringList()) {
        try {
            adopt(std::make_unique<GameDocument>(loadWithSession(toPath(file)), toPath(file)));
        } catch (const std::exception& error) {
            const QString text = tr("A game has left the library: %1").arg(toQt(error.what()));
            QMetaObject::invokeMethod(this, [this, text] { Q_EMIT message(text); }, Qt::QueuedConnection);
        }
    }
    refreshLibrary();
    rememberLibrary();
}

void GamesPane::rememberLibrary() {
    QStringList files;
    for (const auto& document : documents_) {
        if (!document->path().empty()) {
            files << toQt(absolute(document->path()).string());
        }
    }
    files.removeDuplicates();
    QSettings().setValue(kLibrarySetting, files);
}

bool GamesPane::isBundled(const GameDocument& document) const {
    return document.path().empty() && bundled_.contains(&document);
}

QList<Document*> GamesPane::documents() {
    QList<Document*> kept;
    for (const auto& document : documents_) {
        if (!document->isProposal()) {
            kept << document.get();
        }
    }
    return kept;
}

void GamesPane::newDocument() {
    learnFrom({});
}

bool GamesPane::canOpen(const std::filesystem::path& file) const {
    return suffixOf(file) == ".game" || isVideoFile(file);
}

void GamesPane::open(const std::filesystem::path& file) {
    if (isVideoFile(file)) {
        learnFrom(file);
        return;
    }
    for (const auto& document : documents_) {
        std::error_code missing;
        if (std::filesystem::equivalent(document->path(), file, missing) && !document->changedOnDisk()) {
            switchTo(*document);
            return;
        }
    }
    switchTo(adopt(std::make_unique<GameDocument>(loadWithSession(file), file)));
    rememberLibrary();
}

GameDocument& GamesPane::adopt(std::unique_ptr<GameDocument> document) {
    GameDocument* added = documents_.emplace_back(std::move(document)).get();
    connect(added, &GameDocument::changed, this,
            [this, added] { added == current_ ? refresh(false) : refreshLibrary(); });
    connect(&added->playtest(), &Playtest::changed, this, [this, added] {
        if (added == current_ && inspector_->showsWholeGame()) {
            inspect();
        }
    });
    connect(added, &GameDocument::kept, this, &Pane::documentSwitched); // so that the window looks at documents() again
    connect(added, &Document::stateChanged, this, &GamesPane::rememberLibrary);
    connect(added, &Document::stateChanged, this, &GamesPane::refreshActions);
    return *added;
}

void GamesPane::switchTo(GameDocument& document) {
    refresh(std::exchange(current_, &document) != &document);
    Q_EMIT documentSwitched();
}

void GamesPane::closeCurrent() {
    GameDocument* closing = current_;
    if (documents().size() <= 1 && !closing->isProposal()) {
        Q_EMIT message(tr("The last game stays open."));
    } else if (closing->isProposal() || confirmClose(this, *closing, saveFilter())) {
        const auto at = std::ranges::find(documents_, closing, &std::unique_ptr<GameDocument>::get);
        const std::unique_ptr<GameDocument> closed = std::move(*at);
        documents_.erase(at);
        rememberLibrary();
        switchTo(*static_cast<GameDocument*>(documents().first()));
    }
}

void GamesPane::refresh(bool isAnother) {
    browser_->setGame(current_->game(), isAnother);
    play_->setPlaytest(current_->playtest());
    blending_->setDocument(*current_);
    proposals_->setCurrent(*current_);
    inspect();
    refreshActions();
    refreshLibrary();
    refreshSearch();
}

void GamesPane::refreshActions() {
    // The bundled games stay in the library, and their art is Triptych's own already.
    close_->setEnabled(!isBundled(*current_));
    addClip_->setEnabled(current_->game().lesson != nullptr);
    standIn_->setEnabled(!isBundled(*current_) || current_->isModified());
}

void GamesPane::refreshLibrary() {
    QList<GameDocument*> kept;
    std::vector<Game> games;
    for (Document* document : documents()) {
        kept << static_cast<GameDocument*>(document);
        games.push_back(kept.last()->game());
    }
    library_->setDocuments(kept, current_);
    blending_->setLibrary(games, static_cast<int>(library_->ticked().size()));
    browser_->setLibrary(std::move(games));
}

void GamesPane::inspect() {
    if (const NodeId node = browser_->canvas().selected(); node != kNoNode) {
        inspector_->showNode(current_->game(), node, true, browser_->difference());
    } else {
        inspector_->showGame(current_->game(), current_->playtest().appraisal());
    }
}

void GamesPane::makeRoomForPlay(bool isPlaying) {
    if (!isPlaying) {
        middle_->setSizes(std::exchange(sizesBeforePlay_, {}));
        return;
    }
    if (sizesBeforePlay_.isEmpty()) {
        sizesBeforePlay_ = middle_->sizes();
    }
    // The graph stays only where there is room to read it.
    constexpr int kRoomForPlay = 520;
    constexpr int kRoomForGraph = 260;
    const int spare = middle_->height() - kRoomForPlay;
    middle_->setSizes({spare >= kRoomForGraph ? spare : 0, kRoomForPlay});
    below_->setCurrentWidget(play_);
    play_->view().setFocus();
    browser_->canvas().select(current_->graph().player());
    inspector_->showRules();
}

} // namespace triptych::games
