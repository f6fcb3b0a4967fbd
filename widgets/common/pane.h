#pragma once

#include "widgets/common/document.h"

#include <QWidget>

#include <filesystem>

class QMenu;

namespace triptych {

/// One of the studio's workspaces. The main window owns New, Open, Save, Undo and Redo, and drives them through this.
/// Give a pane's own shortcuts Qt::WidgetWithChildrenShortcut: all three panes can be on screen at once.
class Pane : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// The document in front. Never null: a pane opens on an example.
    virtual Document& document() = 0;
    virtual QList<Document*> documents() { return {&document()}; }
    /// A pane with tabs says no, and nobody is asked about unsaved work before New and Open.
    virtual bool replacesDocument() const { return true; }

    virtual void newDocument() = 0;
    virtual bool canOpen(const std::filesystem::path& file) const = 0;
    /// Throws Error, leaving the open document as it was.
    virtual void open(const std::filesystem::path& file) = 0;

    /// The same for one of the things in a file that can hold several. See Document::part().
    virtual void openPart(const std::filesystem::path& file, const std::string& /*part*/) { open(file); }

    /// Filters for QFileDialog.
    virtual QString openFilter() const = 0;
    virtual QString saveFilter() const = 0;

    /// Imports and exports, shown in the File menu while the pane is active.
    virtual QList<QAction*> fileActions() { return {}; }
    /// Shown in the Edit menu, below Undo and Redo.
    virtual QList<QAction*> editActions() { return {}; }
    /// Shown in the View menu, below the window's own.
    virtual QList<QAction*> viewActions() { return {}; }
    /// The pane's own menus.
    virtual QList<QMenu*> menus() { return {}; }

    /// A compact pane has a third of a small screen. It keeps to the work itself, and leaves the rest to its menus.
    virtual void setCompact(bool /*isCompact*/) {}

Q_SIGNALS:
    /// document() is now another object.
    void documentSwitched();
    /// A line for the status bar.
    void message(const QString& text);
};

} // namespace triptych
