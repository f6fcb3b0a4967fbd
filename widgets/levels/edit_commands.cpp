#include "widgets/levels/edit_commands.h"

#include "core/io/limits.h"
#include "core/levels/map/editing.h"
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
          }
      })) {
    actions_ = {
        addCommand(scope, {"cut", tr("Cu&t"), {QKeySequence::Cut}},
                   [this] {
                       if (copy()) {
                           clear();
                       }
                   }),
        addCommand(scope, {"copy", tr("&Copy"), {QKeySequence::Copy}}, [this] { copy(); }),
        addCommand(scope, {"paste", tr("&Paste"), {QKeySequence::Paste}}, [this] { paste(); }),
        addCommand(scope, {"delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}},
                   [this] {
                       if (!tools_->current().deleteChosen()) {
                           clear();
                       }
                   }),
        separatorIn(scope),
        addCommand(scope, {"selectAll", tr("Select &All"), {QKeySequence::SelectAll}},
                   [this] { document().select(document().map().area()); }),
        addCommand(scope, {"selectNone", tr("Select &None"), {tr("Ctrl+Shift+A")}},
                   [this] { document().select(std::nullopt); }),
        addCommand(scope, {"flipAcross", tr("Flip &Horizontally"), {Qt::Key_X}, "flip-across"},
                   [this] { flip(&Clip::flippedAcross); }),
        addCommand(scope, {"flipDown", tr("Flip &Vertically"), {Qt::Key_Y}, "flip-down"},
                   [this] { flip(&Clip::flippedDown); }),
        separatorIn(scope),
        addCommand(scope, {"insertColumns", tr("&Insert Columns"), {tr("Ctrl+I"), Qt::Key_Insert}},
                   [this] { insertColumns(); }),
        addCommand(scope, {"deleteColumns", tr("Delete C&olumns"), {tr("Ctrl+Del")}}, [this] { deleteColumns(); }),
        addCommand(scope, {"resize", tr("Re&size Level…")}, [this] { resize(); }),
    };
}

std::optional<Area> EditCommands::selectedTiles() {
    const std::optional<Area>& selection = document().selection();
    if (!selection || document().activeTiles() == nullptr) {
        Q_EMIT bench_->hinted(tr("First select some tiles on a tile layer (R)."));
        return std::nullopt;
    }
    const Cell corner = bench_->onLayer(selection->corner());
    return Area{corner.x, corner.y, selection->width, selection->height};
}

std::optional<Area> EditCommands::chosenColumns() {
    const auto hovered = canvas_->hoveredCell().transform([](Cell cell) { return Area::spanning(cell, cell); });
    if (!document().selection() && !hovered) {
        Q_EMIT bench_->hinted(tr("First select the columns (R), or point at one and use the keys."));
    }
    return document().selection() ? document().selection() : hovered;
}

bool EditCommands::checkResizable() {
    if (!document().map().resizable()) {
        Q_EMIT bench_->hinted(tr("Only LDtk can change the size of its levels."));
    }
    return document().map().resizable();
}

bool EditCommands::copy() {
    const auto area = selectedTiles();
    if (area) {
        clipboard_ = Clip::copy(document().map(), *document().activeTiles(), *area);
    }
    return area.has_value();
}

void EditCommands::paste() {
    if (clipboard_.empty()) {
        Q_EMIT bench_->hinted(tr("No tiles have been copied yet."));
        return;
    }
    // As in Tiled, what is pasted becomes the stamp.
    document().select(std::nullopt);
    bench_->setStamp(clipboard_);
    tools_->choices().constFirst()->trigger();
    Q_EMIT bench_->hinted(tr("Click to put the tiles down. X and Y flip them."));
}

void EditCommands::clear() {
    if (const std::optional<Area> area = document().selection()) {
        document().edit(tr("Delete"), [&](Map& map) { area->forEach([&](Cell cell) { bench_->erase(map, cell); }); });
    }
}

void EditCommands::flip(Clip (Clip::*flipped)() const) {
    if (!document().selection() || tools_->current().showsStamp()) {
        bench_->setStamp((bench_->stamp().*flipped)());
    } else if (const auto area = selectedTiles()) {
        document().edit(tr("Flip"), [&, layer = document().activeLayer()](Map& map) {
            const Clip clip = (Clip::copy(map, map.layers[layer], *area).*flipped)();
            area->forEach([&](Cell cell) { paint(map, layer, cell, 0); });
            clip.paintAt(map, layer, area->corner());
        });
    }
}

void EditCommands::insertColumns() {
    const auto columns = checkResizable() ? chosenColumns() : std::nullopt;
    if (columns && document().map().width + columns->width > limits::kLevelColumns) {
        Q_EMIT bench_->hinted(tr("A level can have at most %L1 columns.").arg(limits::kLevelColumns));
    } else if (columns) {
        document().edit(tr("Insert Columns"),
                        [&](Map& map) { levels::insertColumns(map, columns->x, columns->width); });
    }
}

void EditCommands::deleteColumns() {
    const auto columns = checkResizable() ? chosenColumns() : std::nullopt;
    if (columns && columns->width == document().map().width) {
        Q_EMIT bench_->hinted(tr("A level needs at least one column."));
    } else if (columns) {
        document().select(std::nullopt);
        document().edit(tr("Delete Columns"),
                        [&](Map& map) { levels::deleteColumns(map, columns->x, columns->width); });
    }
}

void EditCommands::resize() {
    if (const auto area = checkResizable() ? askNewBounds(canvas_->window(), document().map().area()) : std::nullopt) {
        document().edit(tr("Resize"), [&](Map& map) { levels::resize(map, *area); });
    }
}

} // namespace triptych::levels
