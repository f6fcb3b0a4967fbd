#pragma once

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
    /// The selection in the cells of the active layer. Says what is missing if there is none.
    std::optional<Area> selectedTiles();
    /// The selected columns, or else the one under the mouse.
    std::optional<Area> chosenColumns();
    bool checkResizable();

    bool copy();
    void paste();
    void clear();
    void flip(Clip (Clip::*flipped)() const);
    void insertColumns();
    void deleteColumns();
    void resize();

    Workbench* bench_;
    ToolBox* tools_;
    const LevelCanvas* canvas_;
    QList<QAction*> actions_;
    QAction* newFromTileset_;
    Clip clipboard_;
};

} // namespace triptych::levels
