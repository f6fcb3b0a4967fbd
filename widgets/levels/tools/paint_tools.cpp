#include "widgets/levels/tools/paint_tools.h"

#include "core/levels/map/editing.h"

namespace triptych::levels {

void BrushTool::press(const Pointer& pointer) {
    painting_ = mode_ == Mode::Erase || bench().checkPaintable();
    if (!last_ || !pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        last_ = pointer.cell;
    }
    drag(pointer);
}

void BrushTool::drag(const Pointer& pointer) {
    if (!painting_) {
        return;
    }
    // The mouse can skip cells, so paint all that lie between two of its reports.
    document().extendStroke([&](Map& map) {
        for (const Cell cell : lineBetween(*last_, pointer.cell)) {
            if (mode_ == Mode::Erase) {
                bench().erase(map, cell);
            } else {
                bench().stampAt(map, cell);
            }
        }
    });
    last_ = pointer.cell;
}

void BrushTool::release(const Pointer& /*pointer*/) {
    painting_ = false;
    document().endStroke(mode_ == Mode::Erase ? tr("Erase") : tr("Paint"));
}

Area BrushTool::footprint(const Pointer& pointer) const {
    const Area size = mode_ == Mode::Erase ? Area{0, 0, 1, 1} : bench().stamp().ids.area();
    return {pointer.cell.x - ((size.width - 1) / 2), pointer.cell.y - ((size.height - 1) / 2), size.width, size.height};
}

void ShapeTool::press(const Pointer& pointer) {
    anchor_ = bench().checkPaintable() ? std::optional(pointer.cell) : std::nullopt;
    drag(pointer);
}

void ShapeTool::drag(const Pointer& pointer) {
    if (!anchor_) {
        return;
    }
    Cell span = pointer.cell - *anchor_;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        const int side = std::max(std::abs(span.x), std::abs(span.y));
        const auto snap = [&](int length) {
            return shape_ == Shape::Line && 2 * std::abs(length) < side ? 0 : (length < 0 ? -side : side);
        };
        span = {snap(span.x), snap(span.y)};
    }
    const Area box = Area::spanning(*anchor_, *anchor_ + span);
    std::vector<Cell> cells;
    if (shape_ == Shape::Line) {
        cells = lineBetween(*anchor_, *anchor_ + span);
    } else {
        box.intersected(document().map().area()).forEach([&](Cell cell) { cells.push_back(cell); });
    }
    document().redrawStroke([&](Map& map) { bench().pattern(map, cells, box.corner()); });
}

void ShapeTool::release(const Pointer& /*pointer*/) {
    anchor_.reset();
    document().endStroke(shape_ == Shape::Line ? tr("Draw Line") : tr("Draw Rectangle"));
}

void FillTool::press(const Pointer& pointer) {
    const Layer* layer = document().activeTiles();
    if (!bench().checkPaintable() || layer == nullptr) {
        return;
    }
    const Cell shift = document().map().shiftOf(*layer);
    const Area bounds = document().selection().value_or(document().map().area());
    std::vector<Cell> cells = regionAround(layer->cells, pointer.cell - shift,
                                           {bounds.x - shift.x, bounds.y - shift.y, bounds.width, bounds.height});
    for (Cell& cell : cells) {
        cell = cell + shift;
    }
    document().edit(tr("Fill"), [&](Map& map) { bench().pattern(map, cells, pointer.cell); });
}

void PickTool::release(const Pointer& pointer) {
    const Area area = footprint(pointer);
    anchor_.reset();
    bench().capture(area);
}

} // namespace triptych::levels
