#include "widgets/levels/tools/paint_tools.h"

namespace triptych::levels {

void BrushTool::press(const Pointer& pointer) {
    painting_ = mode_ == Mode::Erase || bench().checkPaintable();
    erasing_ = bench().erasingAt(pointer.cell);
    if (!last_ || !pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        last_ = pointer.cell;
    }
    drag(pointer);
}

void BrushTool::drag(const Pointer& pointer) {
    if (!painting_) {
        return;
    }
    if (mode_ == Mode::Paint && bench().dragsOut() && pointer.cell != *last_) {
        const Area area = Area::spanning(*last_, pointer.cell).intersected(document().map().area());
        document().redrawStroke([&](Map& map) { bench().pattern(map, cellsIn(area), area.corner()); });
    } else if (mode_ == Mode::Paint && (bench().dragsOut() || bench().excerpt())) {
        if (document().map().area().contains(pointer.cell)) {
            document().redrawStroke([&](Map& map) { bench().stampAlong(map, {pointer.cell}); });
        }
    } else {
        // The mouse can skip cells, so paint all that lie between two of its reports.
        const std::vector<Cell> cells = lineBetween(*std::exchange(last_, pointer.cell), pointer.cell);
        document().extendStroke([&](Map& map) {
            mode_ == Mode::Erase ? bench().erase(map, cells, erasing_) : bench().stampAlong(map, cells);
        });
    }
}

void BrushTool::release(const Pointer& /*pointer*/) {
    painting_ = false;
    document().endStroke(mode_ == Mode::Erase ? tr("Erase") : tr("Paint"));
}

Area BrushTool::footprint(const Pointer& pointer) const {
    return mode_ == Mode::Erase ? Tool::footprint(pointer) : bench().footprintAt(pointer.cell);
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
    const std::vector<Cell> cells = shape_ == Shape::Line ? lineBetween(*anchor_, *anchor_ + span)
                                                          : cellsIn(box.intersected(document().map().area()));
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
    if (area.width * area.height > 1) {
        bench().capture(area);
    } else if (document().map().area().contains(pointer.cell)) {
        bench().capture(pointer.cell, pointer.point);
    }
}

} // namespace triptych::levels
