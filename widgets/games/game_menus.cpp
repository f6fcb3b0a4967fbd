#include "core/games/expansion/edits.h"
#include "core/games/learning/vision/sprites.h"
#include "core/io/files.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/progress.h"
#include "widgets/common/strings.h"
#include "widgets/games/games_pane.h"
#include "widgets/games/graph/graph_browser.h"
#include "widgets/games/inspector/inspector.h"
#include "widgets/games/library/library_list.h"
#include "widgets/render/games/game_report.h"
#include "widgets/render/games/graph_export.h"
#include "widgets/web/page_export.h"

#include <QFileDialog>
#include <QMenu>
#include <QToolButton>

namespace triptych::games {
namespace {

/// The menu's way to press a button. It is available whenever the button is.
class ButtonAction : public QAction {
public:
    ButtonAction(QAbstractButton& button, const QString& text, const QKeySequence& keys) : QAction(text, &button) {
        setObjectName(button.objectName() + "Action");
        setShortcut(keys);
        setEnabled(button.isEnabled());
        setCheckable(button.isCheckable());
        button.installEventFilter(this);
        connect(this, &QAction::triggered, &button, &QAbstractButton::click);
        connect(&button, &QAbstractButton::toggled, this, &QAction::setChecked);
        if (!keys.isEmpty()) {
            const QString tip = button.toolTip().isEmpty() ? iconText() : button.toolTip();
            button.setToolTip(QString("%1 (%2)").arg(tip, keys.toString(QKeySequence::NativeText)));
        }
    }

protected:
    bool eventFilter(QObject* button, QEvent* event) override {
        if (event->type() == QEvent::EnabledChange) {
            setEnabled(static_cast<QWidget*>(button)->isEnabled());
        }
        return false;
    }
};

} // namespace

QAction* GamesPane::adoptAction(QAction* action) {
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(action);
    return action;
}

QAction* GamesPane::createAction(const char* name, const QString& text, const QKeySequence& keys,
                                 std::function<void()> perform) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, std::move(perform));
    return adoptAction(action);
}

void GamesPane::exportFigure() {
    const auto file = askSavePath(this, tr("Export Graph"), toQt(current_->graph().name).replace('/', '-') + ".svg",
                                  tr("The view, as SVG (*.svg);;The view, as PNG (*.png);;"
                                     "The whole graph, for Graphviz (*.dot);;The whole graph, as JSON (*.json)"));
    if (!file) {
        return;
    }
    attempt(this, tr("The graph could not be exported."), [&] {
        const bool isPicture = suffixOf(*file) == ".svg" || suffixOf(*file) == ".png";
        isPicture ? exportFigures(browser_->figures(), *file) : exportGame(current_->game(), *file);
    });
}

void GamesPane::exportReport() {
    const SavedGame saved = current_->saved();
    const auto file = askSavePath(this, tr("Export Report"), toQt(current_->graph().name).replace('/', '-') + ".pdf",
                                  tr("PDF (*.pdf);;Web page (*.html)"));
    if (!file) {
        return;
    }
    attempt(this, tr("The report could not be written."), [&] {
        if (runWithProgress(this, tr("Writing the report…"), [&](const Job& job) { writeReport(saved, *file, job); })) {
            Q_EMIT message(tr("The report is in %1.").arg(toQt(file->string())));
        }
    });
}

void GamesPane::createFileActions() {
    const auto attach = [this] {
        const QString folder =
            QFileDialog::getExistingDirectory(this, tr("The Sprites That This Game Was Learned From"));
        if (!folder.isEmpty()) {
            attempt(this, tr("The sprites could not be attached."), [&] {
                current_->edit(tr("Attach Sprites"),
                               withSprites(current_->game(), readSprites(toPath(folder)), toPath(folder)));
            });
        }
    };
    const auto share = [this] {
        const SavedGame saved = current_->saved();
        web::exportGamePage(*this, saved.game, saved.session.level, saved.session.levelSeed);
    };
    standIn_ = createAction("useStandIn", tr("Use Stand-&in Art"), {},
                            [this] { current_->edit(tr("Use Stand-in Art"), withStandInArt(current_->game())); });
    close_ = createAction("closeGame", tr("&Close Game"), tr("Ctrl+W"), [this] { closeCurrent(); });
    addClip_ = createAction("addClip", tr("A&dd a Clip…"), {}, [this] { addClip(); });
    fileActions_ = {createAction("learnAction", tr("&Learn from Video…"), {}, [this] { newDocument(); }),
                    addClip_,
                    createAction("exportWebPage", tr("Export as a &Web Page…"), {}, share),
                    createAction("exportGraph", tr("&Export Graph…"), {}, [this] { exportFigure(); }),
                    createAction("exportReport", tr("Export a &Report to Hand In…"), {}, [this] { exportReport(); }),
                    createAction("attachSprites", tr("Attach Original S&prites…"), {}, attach),
                    standIn_,
                    close_};
}

void GamesPane::createMenus() {
    const auto press = [this](const char* button, const QString& text, const QKeySequence& keys = {}) {
        return adoptAction(new ButtonAction(*findChild<QAbstractButton*>(button), text, keys));
    };
    menu_ = new QMenu(tr("&Game"), this);
    menu_->addActions({press("play", tr("&Play or Stop"), Qt::Key_F5),
                       press("watch", tr("&Watch a Way Through"), Qt::Key_F7),
                       press("newLevel", tr("&New Level"), tr("Ctrl+R")), press("sendLevel", tr("Send to &Levels"))});
    menu_->addSeparator();
    menu_->addActions({press("expand", tr("&Expand the Ticked Games, or Stop"), tr("Ctrl+E")),
                       press("keep", tr("&Keep This Blend"), tr("Ctrl+Return")),
                       press("searchAgain", tr("&Search Again from Here"), tr("Ctrl+Shift+E"))});
    menu_->addSeparator();
    menu_->addAction(createAction("addRuleAction", tr("&Add a Rule…"), {}, [this] {
        if (browser_->canvas().selected() == kNoNode) {
            browser_->canvas().select(current_->graph().player());
        }
        inspector_->showRules();
        findChild<QAction*>("addRule")->trigger();
    }));

    menu_->addSeparator();
    const auto turn = [this](int step) {
        return [this, step] {
            const int count = library_->count();
            library_->setCurrentRow((library_->currentRow() + count + step) % count);
        };
    };
    menu_->addActions({createAction("nextGame", tr("Ne&xt Game"), tr("Ctrl+PgDown"), turn(1)),
                       createAction("previousGame", tr("Pre&vious Game"), tr("Ctrl+PgUp"), turn(-1))});

    QMenu* compare = findChild<QToolButton*>("compare")->menu();
    compare->setTitle(tr("&Compare With"));
    viewActions_ = {
        createAction("findNode", tr("&Find a Node"), QKeySequence::Find, [this] { browser_->focusSearch(); }),
        press("fit-graph", tr("Fit the &Graph"), tr("Ctrl+0")),
        press("focus-node", tr("Only the Selected Node's &Neighbours")),
        findChild<QToolButton*>("difference")->menu()->menuAction(), compare->menuAction()};
}

} // namespace triptych::games
