#pragma once

#include "core/levels/edit/strips.h"
#include "widgets/levels/tools/tool.h"

#include <QObject>

class QAction;

namespace triptych::levels {

class LevelCanvas;
class ToolBox;

/// The Edit menu: the clipboard, the selection and the size of the level.
class EditCommands : public QObject {
    Q_OBJECT

public:
    EditCommands(Workbench& bench, ToolBox& tools, const LevelCanvas& canvas, QWidget& scope);

    const QList<QAction*>& menuActions() const { return actions_; }
    QAction* newFromTileset() const { return newFromTileset_; }

Q_SIGNALS:
    /// A new level, which has no file yet.
    void created(const triptych::levels::OpenedMap& level);

private:
    LevelDocument& document() const { return bench_->document(); }
    Selection& selection() const { return bench_->selection(); }
    /// These say what is amiss, if anything is.
    bool checkSelected();
    bool checkResizable();
    /// The selected cells, or else the one under the mouse.
    std::optional<Area> chosenCells();

    QList<QAction*> createClipboardActions(QWidget& scope);
    QList<QAction*> createSelectionActions(QWidget& scope);
    QList<QAction*> createSizeActions(QWidget& scope);
    void paste();
    void selectAll();
    void turn(Turn turn);
    void insert(Strip strip);
    void remove(Strip strip);
    void resize();

    Workbench* bench_;
    ToolBox* tools_;
    const LevelCanvas* canvas_;
    QList<QAction*> actions_;
    QAction* newFromTileset_;
    std::optional<Excerpt> clipboard_;
};

} // namespace triptych::levels
