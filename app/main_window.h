#pragma once

#include "app/panes.h"
#include "app/recovery.h"

#include <QMainWindow>
#include <QUndoGroup>

#include <filesystem>

class QActionGroup;
class QSplitter;

namespace triptych {

class PaneFrame;
class RecentFiles;

/// The rail, the menus and the panes. File and Edit commands go to the active pane.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(std::vector<PaneEntry> entries);
    ~MainWindow() override;

    /// Brings a pane to the front and returns it.
    Pane& showPane(std::size_t index);
    /// The same, without bringing it to the front.
    Pane& pane(std::size_t index);
    /// The same two, for the one pane of a class.
    template <typename Kind>
    Kind& showPane() {
        return static_cast<Kind&>(showPane(indexOf(Kind::staticMetaObject)));
    }
    template <typename Kind>
    Kind& pane() {
        return static_cast<Kind&>(pane(indexOf(Kind::staticMetaObject)));
    }
    Pane& activePane() { return pane(active_); }
    void setSideBySide(bool isOn);

    /// Opens the file in the pane that reads it, or says why not.
    void openFile(const std::filesystem::path& file);

    /// Offers back the unsaved work that a crash left behind.
    void offerRecovery();

    /// Tells of an error that no command caught. It asks nothing, since the error may come again with every frame.
    void showFailure(const QString& cause);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    std::size_t indexOf(const QMetaObject& kind) const;
    void createRail();
    void createViewMenu();
    void createHelpMenu();
    void rebuildMenus();
    void adopt(Pane& made, PaneFrame& frame);
    void activate(std::size_t index);
    void followFocus(QWidget* focused);
    void followDocument();
    void updateTitle();
    bool mayReplaceDocument(Pane& target);
    void chooseFile();
    void findCommand();
    void recover(const Recovery::Leftover& leftover);

    std::vector<PaneFrame*> frames_;
    std::size_t active_ = 0;
    QSplitter* splitter_;
    QActionGroup* paneActions_;
    QAction* sideBySide_ = nullptr;
    QMenu* fileMenu_;
    QMenu* editMenu_;
    QMenu* viewMenu_;
    qsizetype ownViewActions_ = 0; ///< Those of the active pane follow them.
    QMenu* helpMenu_;
    RecentFiles* recentFiles_;
    QUndoGroup undoGroup_;
    Recovery recovery_;
};

} // namespace triptych
