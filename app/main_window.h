#pragma once

#include "app/panes.h"

#include <QMainWindow>
#include <QUndoGroup>

#include <filesystem>

class QActionGroup;
class QSplitter;

namespace triptych {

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
    Pane& activePane() { return *panes_.at(active_); }
    void setSideBySide(bool isOn);

    /// Opens the file in the pane that reads it, or says why not.
    void openFile(const std::filesystem::path& file);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createRail();
    void createViewMenu();
    void rebuildMenus();

    void activate(std::size_t index);
    void followFocus(QWidget* focused);
    void followDocument();
    void updateTitle();
    bool mayReplaceDocument(Pane& target);
    void chooseFile();

    std::vector<PaneEntry> entries_;
    std::vector<Pane*> panes_;
    std::size_t active_ = 0;
    QSplitter* frames_;
    QActionGroup* paneActions_;
    QAction* sideBySide_ = nullptr;
    QMenu* fileMenu_;
    QMenu* editMenu_;
    QMenu* viewMenu_;
    QMenu* helpMenu_;
    QUndoGroup undoGroup_;
};

} // namespace triptych
