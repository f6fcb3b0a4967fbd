#include "app/main_window.h"

#include "app/command_list.h"
#include "app/manual.h"
#include "app/pane_frame.h"
#include "app/recent_files.h"
#include "core/common/system.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/icons.h"
#include "widgets/common/pane.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/common/worker.h"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QStyleHints>
#include <QTimer>
#include <QToolBar>

namespace triptych {
namespace {

constexpr int kMessageMs = 8000;

Qt::ColorScheme chosenScheme() {
    return static_cast<Qt::ColorScheme>(QSettings().value("colorScheme").toInt());
}

/// On a worker, since it takes some milliseconds.
void releaseMemoryNowAndThen(QObject& owner) {
    auto* worker = new Worker(&owner);
    auto* timer = new QTimer(worker);
    timer->callOnTimeout(worker, [worker] {
        worker->run(
            [](const Job&) {
                os::releaseFreedMemory();
                return std::monostate();
            },
            [](std::monostate) {});
    });
    timer->start(std::chrono::seconds(10));
}

} // namespace

MainWindow::MainWindow(std::vector<PaneEntry> entries)
    : splitter_(new QSplitter(this)), paneActions_(new QActionGroup(this)), fileMenu_(new QMenu(tr("&File"), this)),
      editMenu_(new QMenu(tr("&Edit"), this)), viewMenu_(new QMenu(tr("&View"), this)),
      helpMenu_(new QMenu(tr("&Help"), this)), recentFiles_(new RecentFiles(this)) {
    applyTheme(chosenScheme());
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, [] { applyTheme(chosenScheme()); });
    setWindowIcon(icon("triptych"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    statusBar()->setSizeGripEnabled(false);

    for (PaneEntry& entry : entries) {
        PaneFrame* frame = frames_.emplace_back(new PaneFrame(std::move(entry)));
        connect(frame, &PaneFrame::paneMade, this, [this, frame](Pane& made) { adopt(made, *frame); });
        splitter_->addWidget(frame);
    }
    splitter_->setChildrenCollapsible(false);
    setCentralWidget(splitter_);
    createRail();
    createViewMenu();
    createHelpMenu();
    releaseMemoryNowAndThen(*this);
    connect(recentFiles_, &RecentFiles::chosen, this, &MainWindow::openFile);
    connect(&recovery_, &Recovery::failed, this, [this](const QString& text) { statusBar()->showMessage(text); });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) { followFocus(focused); });

    resize(1280, 720);
    // A title bar would push the status bar off a screen that is only just large enough.
    if (const int room = screen()->availableSize().height();
        !restoreGeometry(QSettings().value("geometry").toByteArray()) && room < height() + 60) {
        setWindowState(Qt::WindowMaximized);
    }
    showPane(std::min<std::size_t>(QSettings().value("pane").toUInt(), frames_.size() - 1)).setFocus();
}

MainWindow::~MainWindow() {
    recovery_.stop();
    // The panes go first, while the members that their signals reach still exist.
    qApp->disconnect(this);
    delete takeCentralWidget();
}

void MainWindow::createRail() {
    auto* rail = new QToolBar(tr("Panes"), this);
    rail->setObjectName("rail");
    rail->setMovable(false);
    rail->setIconSize({24, 24});
    rail->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    addToolBar(Qt::LeftToolBarArea, rail);
    for (std::size_t index = 0; index < frames_.size(); ++index) {
        const PaneEntry& entry = frames_[index]->entry();
        QAction* action = paneActions_->addAction(icon(entry.iconName), entry.title);
        action->setCheckable(true);
        action->setShortcut(tr("Ctrl+%1").arg(index + 1));
        action->setToolTip(QString("%1 (%2)").arg(action->text(), action->shortcut().toString()));
        connect(action, &QAction::triggered, this, [this, index] { showPane(index).setFocus(); });
    }
    rail->addActions(paneActions_->actions());
}

void MainWindow::createViewMenu() {
    viewMenu_->addActions(paneActions_->actions());
    sideBySide_ = viewMenu_->addAction(icon("side-by-side"), tr("All Three &Side by Side"), tr("Ctrl+4"), this,
                                       &MainWindow::setSideBySide);
    sideBySide_->setCheckable(true);
    viewMenu_->addSeparator();
    auto* schemes = new QActionGroup(this);
    for (const auto& [title, scheme] :
         {std::pair(tr("Follow the S&ystem"), Qt::ColorScheme::Unknown),
          std::pair(tr("&Light"), Qt::ColorScheme::Light), std::pair(tr("&Dark"), Qt::ColorScheme::Dark)}) {
        QAction* action = schemes->addAction(title);
        action->setCheckable(true);
        action->setChecked(scheme == chosenScheme());
        connect(action, &QAction::triggered, this, [scheme] {
            QSettings().setValue("colorScheme", static_cast<int>(scheme));
            applyTheme(scheme);
        });
    }
    viewMenu_->addMenu(tr("&Appearance"))->addActions(schemes->actions());
    viewMenu_->addSeparator();
    ownViewActions_ = viewMenu_->actions().size();
}

void MainWindow::createHelpMenu() {
    const auto openManual = [this] {
        attempt(this, tr("The manual could not be opened."), [this] {
            delete findChild<Manual*>();
            (new Manual(frames_[active_]->entry().iconName, this))->show();
        });
    };
    helpMenu_->addAction(tr("&Manual"), Qt::Key_F1, this, openManual)->setObjectName("manual");
    helpMenu_->addAction(tr("Find a &Command…"), tr("Ctrl+Shift+P"), this, &MainWindow::findCommand)
        ->setObjectName("findCommand");
    helpMenu_->addAction(tr("Show the &Hint Again"), this, [this] { frames_[active_]->setHintShown(true); });
    helpMenu_->addAction(tr("&About Triptych"), this, [this] {
        QMessageBox::about(this, tr("About Triptych"),
                           tr("<h3>Triptych %1</h3>A design studio for levels, cards and games, under the MIT licence.")
                               .arg(TRIPTYCH_VERSION));
    });
}

void MainWindow::rebuildMenus() {
    Pane& active = activePane();
    fileMenu_->clear();
    fileMenu_->addAction(tr("&New"), QKeySequence::New, this, [this, &active] {
        if (mayReplaceDocument(active)) {
            active.newDocument();
        }
    });
    // Queued, because opening may switch panes and so delete this very action.
    fileMenu_->addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::chooseFile, Qt::QueuedConnection);
    fileMenu_->addMenu(recentFiles_);
    fileMenu_->addAction(tr("&Save"), QKeySequence::Save, this,
                         [this, &active] { saveDocument(this, active.document(), active.saveFilter()); });
    fileMenu_->addAction(tr("Save &As…"), tr("Ctrl+Shift+S"), this,
                         [this, &active] { saveDocumentAs(this, active.document(), active.saveFilter()); });
    fileMenu_->addSeparator();
    fileMenu_->addActions(active.fileActions());
    fileMenu_->addSeparator();
    fileMenu_->addAction(tr("&Quit"), tr("Ctrl+Q"), this, &QWidget::close);

    editMenu_->clear();
    QAction* undo = undoGroup_.createUndoAction(editMenu_, tr("&Undo"));
    undo->setIcon(icon("undo"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = undoGroup_.createRedoAction(editMenu_, tr("&Redo"));
    redo->setIcon(icon("redo"));
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    editMenu_->addActions({undo, redo});
    editMenu_->addSeparator();
    editMenu_->addActions(active.editActions());

    for (QAction* action : viewMenu_->actions().mid(ownViewActions_)) {
        viewMenu_->removeAction(action);
    }
    viewMenu_->addActions(active.viewActions());

    menuBar()->clear();
    for (QMenu* menu : QList{fileMenu_, editMenu_, viewMenu_} + active.menus() + QList{helpMenu_}) {
        menuBar()->addMenu(menu);
    }
}

Pane& MainWindow::pane(std::size_t index) {
    return frames_.at(index)->pane();
}

std::size_t MainWindow::indexOf(const QMetaObject& kind) const {
    return std::ranges::find(frames_, &kind, [](const PaneFrame* frame) { return frame->entry().kind; }) -
           frames_.begin();
}

void MainWindow::adopt(Pane& made, PaneFrame& frame) {
    const auto watchDocuments = [this, &made, &frame] {
        for (Document* document : made.documents()) {
            recovery_.watch(*document, frame.entry().title);
            connect(document, &Document::noticed, &frame, &PaneFrame::showNotice, Qt::UniqueConnection);
        }
    };
    watchDocuments();
    connect(&made, &Pane::documentSwitched, this, watchDocuments);
    connect(&made, &Pane::documentSwitched, this, &MainWindow::followDocument);
    connect(&made, &Pane::message, this, [this](const QString& text) { statusBar()->showMessage(text, kMessageMs); });
}

Pane& MainWindow::showPane(std::size_t index) {
    activate(index);
    for (std::size_t other = 0; other < frames_.size(); ++other) {
        frames_[other]->setVisible(other == index || sideBySide_->isChecked());
    }
    // Side by side, the keys must go to the pane whose menus these are.
    if (sideBySide_->isChecked() && !frames_[index]->isAncestorOf(focusWidget())) {
        activePane().setFocus();
    }
    return activePane();
}

void MainWindow::setSideBySide(bool isOn) {
    sideBySide_->setChecked(isOn);
    for (std::size_t index = 0; isOn && index < frames_.size(); ++index) {
        pane(index);
    }
    showPane(active_);
    splitter_->setSizes(QList<int>(splitter_->count(), width()));
}

void MainWindow::activate(std::size_t index) {
    pane(index);
    active_ = index;
    paneActions_->actions().at(static_cast<qsizetype>(index))->setChecked(true);
    statusBar()->clearMessage();
    rebuildMenus();
    followDocument();
}

void MainWindow::followFocus(QWidget* focused) {
    for (std::size_t index = 0; index < frames_.size(); ++index) {
        if (sideBySide_->isChecked() && index != active_ && frames_[index]->isAncestorOf(focused)) {
            activate(index);
        }
    }
}

void MainWindow::followDocument() {
    Document& document = activePane().document();
    undoGroup_.addStack(&document.undoStack());
    undoGroup_.setActiveStack(&document.undoStack());
    connect(&document, &Document::stateChanged, this, &MainWindow::updateTitle, Qt::UniqueConnection);
    updateTitle();
}

void MainWindow::updateTitle() {
    const Document& document = activePane().document();
    setWindowTitle(document.displayName() + "[*] — Triptych");
    setWindowModified(document.isModified());
    recentFiles_->remember(document.path());
}

bool MainWindow::mayReplaceDocument(Pane& target) {
    return !target.replacesDocument() || confirmClose(this, target.document(), target.saveFilter());
}

void MainWindow::chooseFile() {
    const QString setting = frames_[active_]->setting("folder");
    const QString file = QFileDialog::getOpenFileName(this, tr("Open"), QSettings().value(setting).toString(),
                                                      activePane().openFilter() + tr(";;All files (*)"));
    if (!file.isEmpty()) {
        QSettings().setValue(setting, QFileInfo(file).path());
        openFile(toPath(file));
    }
}

void MainWindow::openFile(const std::filesystem::path& file) {
    const QString headline = tr("The file could not be opened.");
    // Levels and cards both come as .json and .txt. Levels are asked first, and look inside such files.
    for (std::size_t index = 0; index < frames_.size(); ++index) {
        if (pane(index).canOpen(file)) {
            Pane& target = showPane(index);
            if (mayReplaceDocument(target) && attempt(this, headline, [&] { target.open(file); })) {
                recentFiles_->remember(file);
                target.setFocus();
            }
            return;
        }
    }
    showProblem(this, headline,
                tr("%1 is not a level, a card file, a game or a video that Triptych reads.").arg(toQt(file.string())));
}

void MainWindow::findCommand() {
    CommandList list(*menuBar(), this);
    if (list.exec() == QDialog::Accepted) {
        list.chosen()->trigger();
    }
}

void MainWindow::offerRecovery() {
    const auto mention = [this](const QString& text) { statusBar()->showMessage(text); };
    for (const Recovery::Leftover& leftover : Recovery::findLeftovers(mention)) {
        QMessageBox box(QMessageBox::Question, "Triptych",
                        tr("Triptych ended before your changes to %1 were saved.\n\nA copy of them was kept. "
                           "Recovering it leaves the file as it is until you save.")
                            .arg(leftover.origin.name),
                        QMessageBox::Discard, this);
        box.setTextFormat(Qt::PlainText);
        box.setEscapeButton(box.addButton(tr("Decide Later"), QMessageBox::RejectRole));
        QPushButton* wanted = box.addButton(tr("Recover"), QMessageBox::AcceptRole);
        box.setDefaultButton(wanted);
        if (box.exec() == QMessageBox::Discard) {
            Recovery::discard(leftover);
        } else if (box.clickedButton() == wanted) {
            attempt(this, tr("The copy could not be opened, and is kept."), [&] { recover(leftover); });
        }
    }
}

void MainWindow::showFailure(const QString& cause) {
    frames_[active_]->showNotice(tr("That did not work: %1\nYour work is still open.").arg(cause));
}

void MainWindow::recover(const Recovery::Leftover& leftover) {
    const auto frame =
        std::ranges::find(frames_, leftover.pane, [](const PaneFrame* each) { return each->entry().title; });
    Pane& target = showPane(frame - frames_.begin());
    if (mayReplaceDocument(target)) {
        target.openPart(leftover.copy, leftover.origin.part);
        target.setFocus();
        if (target.document().path() == leftover.copy) {
            target.document().restoreOrigin(leftover.origin);
            recentFiles_->forget(leftover.copy);
            if (recovery_.copyNow()) {
                Recovery::discard(leftover);
            }
        }
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    for (std::size_t index = 0; index < frames_.size(); ++index) {
        Pane* made = frames_[index]->madePane();
        for (Document* document : made != nullptr ? made->documents() : QList<Document*>()) {
            if (document->isModified() && !confirmClose(this, *document, showPane(index).saveFilter())) {
                event->ignore();
                return;
            }
        }
    }
    recovery_.discardAll();
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("pane", static_cast<uint>(active_));
    std::ranges::for_each(frames_, &PaneFrame::saveLayout);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls());
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            openFile(toPath(url.toLocalFile()));
        }
    }
}

} // namespace triptych
