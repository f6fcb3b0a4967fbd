#include "widgets/levels/edit_commands.h"

#include "core/io/limits.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/dialogs/level_dialogs.h"
#include "widgets/levels/dialogs/tileset_dialog.h"
#include "widgets/levels/panels/tool_box.h"

namespace triptych::levels {

EditCommands::EditCommands(Workbench& bench, ToolBox& tools, const LevelCanvas& canvas, QWidget& scope)
    : QObject(&scope), bench_(&bench), tools_(&tools), canvas_(&canvas),
      newFromTileset_(addCommand(scope, {"newFromTileset", tr("New Level from &Tileset…")}, [this] {
          if (const auto level = askLevelFromTileset(canvas_->window(), document().path().parent_path())) {
              Q_EMIT created(*level);
              bench_->setStamp(Clip::of(Tile::Ground));
              tools_->bePainting();
          }
      })) {
    actions_ = createClipboardActions(scope)
               << separatorIn(scope) << createSelectionActions(scope) << separatorIn(scope) << createSizeActions(scope);
}

QList<QAction*> EditCommands::createClipboardActions(QWidget& scope) {
    const auto onSelection = [this](const std::function<void()>& perform) {
        return [this, perform] {
            if (checkSelected()) {
                perform();
            }
        };
    };
    return {
        addCommand(scope, {"cut", tr("Cu&t"), {QKeySequence::Cut}}, onSelection([this] {
                       clipboard_ = selection().copy();
                       selection().remove();
                   })),
        addCommand(scope, {"copy", tr("&Copy"), {QKeySequence::Copy}},
                   onSelection([this] { clipboard_ = selection().copy(); })),
        addCommand(scope, {"paste", tr("&Paste"), {QKeySequence::Paste}}, [this] { paste(); }),
        addCommand(scope, {"duplicate", tr("Dup&licate"), {tr("Ctrl+D")}},
                   onSelection([this] { selection().duplicate(); })),
        addCommand(scope, {"delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}},
                   onSelection([this] { selection().remove(); })),
    };
}

QList<QAction*> EditCommands::createSelectionActions(QWidget& scope) {
    QAction* spanning = addCommand(scope, {"selectAllLayers", tr("Select Through All La&yers")}, [] {});
    spanning->setCheckable(true);
    spanning->setChecked(true);
    connect(spanning, &QAction::toggled, &selection(), &Selection::setSpansLayers);
    const auto addTurn = [&](const Command& command, Turn way) {
        return addCommand(scope, command, [this, way] { turn(way); });
    };
    return {
        addCommand(scope, {"selectAll", tr("Select &All"), {QKeySequence::SelectAll}}, [this] { selectAll(); }),
        addCommand(scope, {"selectNone", tr("Select &None"), {tr("Ctrl+Shift+A")}},
                   [this] {
                       document().select(std::nullopt);
                       selection().choose({});
                   }),
        spanning,
        addTurn({"flipAcross", tr("Flip &Horizontally"), {Qt::Key_X}, "flip-across"}, Turn::FlipAcross),
        addTurn({"flipDown", tr("Flip &Vertically"), {Qt::Key_Y}, "flip-down"}, Turn::FlipDown),
        addTurn({"rotateRight", tr("Rotate Ri&ght"), {Qt::Key_Z}, "rotate-right"}, Turn::Right),
        addTurn({"rotateLeft", tr("Rotate L&eft"), {tr("Shift+Z")}, "rotate-left"}, Turn::Left),
    };
}

QList<QAction*> EditCommands::createSizeActions(QWidget& scope) {
    return {
        addCommand(scope, {"insertColumns", tr("&Insert Columns"), {tr("Ctrl+I"), Qt::Key_Insert}},
                   [this] { insert(Strip::Columns); }),
        addCommand(scope, {"deleteColumns", tr("Delete C&olumns"), {tr("Ctrl+Del")}},
                   [this] { remove(Strip::Columns); }),
        addCommand(scope, {"insertRows", tr("Insert Ro&ws"), {tr("Ctrl+Shift+I")}}, [this] { insert(Strip::Rows); }),
        addCommand(scope, {"deleteRows", tr("Delete Rows"), {tr("Ctrl+Shift+Del")}}, [this] { remove(Strip::Rows); }),
        addCommand(scope, {"resize", tr("Re&size Level…")}, [this] { resize(); }),
    };
}

bool EditCommands::checkSelected() {
    if (selection().isEmpty()) {
        Q_EMIT bench_->hinted(tr("First select some cells (R) or objects (S)."));
    }
    return !selection().isEmpty();
}

bool EditCommands::checkResizable() {
    if (!document().map().resizable()) {
        Q_EMIT bench_->hinted(tr("Only LDtk can change the size of its levels."));
    }
    return document().map().resizable();
}

std::optional<Area> EditCommands::chosenCells() {
    const auto hovered = canvas_->hoveredCell().transform([](Cell cell) { return Area::spanning(cell, cell); });
    if (!document().selection() && !hovered) {
        Q_EMIT bench_->hinted(tr("First select the columns or rows (R), or point at one and use the keys."));
    }
    return document().selection() ? document().selection() : hovered;
}

void EditCommands::paste() {
    if (!clipboard_) {
        Q_EMIT bench_->hinted(tr("Nothing has been copied yet."));
        return;
    }
    // As in Tiled, what is pasted becomes the stamp. The tiles of one layer go on whichever is active.
    document().select(std::nullopt);
    if (clipboard_->objects().empty() && clipboard_->tiles().size() == 1) {
        bench_->setStamp(clipboard_->tiles().front().clip);
    } else {
        bench_->setExcerpt(*clipboard_);
    }
    tools_->choices().constFirst()->trigger();
    Q_EMIT bench_->hinted(tr("Click to put it down. X and Y flip it, and Z rotates it."));
}

void EditCommands::selectAll() {
    if (tools_->current().choosesObjects()) {
        constexpr double kFar = 1e12;
        selection().choose(objectsWithin(document().map(), {-kFar, -kFar, kFar, kFar}));
    } else {
        document().select(document().map().area());
    }
}

void EditCommands::turn(Turn turn) {
    if (selection().isEmpty() || tools_->current().showsStamp()) {
        bench_->turnStamp(turn);
    } else {
        selection().turn(turn);
    }
}

void EditCommands::insert(Strip strip) {
    const auto cells = checkResizable() ? chosenCells() : std::nullopt;
    if (!cells) {
        return;
    }
    if (strip == Strip::Columns && document().map().width + cells->width <= limits::kLevelColumns) {
        document().edit(tr("Insert Columns"), [&](Map& map) { insertStrips(map, strip, cells->x, cells->width); });
    } else if (strip == Strip::Rows && document().map().height + cells->height <= limits::kLevelRows) {
        document().edit(tr("Insert Rows"), [&](Map& map) { insertStrips(map, strip, cells->y, cells->height); });
    } else {
        Q_EMIT bench_->hinted(tr("A level can have at most %L1 columns and %L2 rows.")
                                  .arg(limits::kLevelColumns)
                                  .arg(limits::kLevelRows));
    }
}

void EditCommands::remove(Strip strip) {
    const auto cells = checkResizable() ? chosenCells() : std::nullopt;
    if (!cells) {
        return;
    }
    if (strip == Strip::Columns && cells->width < document().map().width) {
        document().edit(tr("Delete Columns"), [&](Map& map) { deleteStrips(map, strip, cells->x, cells->width); });
    } else if (strip == Strip::Rows && cells->height < document().map().height) {
        document().edit(tr("Delete Rows"), [&](Map& map) { deleteStrips(map, strip, cells->y, cells->height); });
    } else {
        Q_EMIT bench_->hinted(tr("A level needs at least one column and one row."));
        return;
    }
    document().select(std::nullopt);
}

void EditCommands::resize() {
    if (const auto area = checkResizable() ? askNewBounds(canvas_->window(), document().map().area()) : std::nullopt) {
        document().edit(tr("Resize"), [&](Map& map) { levels::resize(map, *area); });
    }
}

} // namespace triptych::levels
