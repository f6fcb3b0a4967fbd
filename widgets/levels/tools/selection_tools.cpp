#include "widgets/levels/tools/selection_tools.h"

#include "core/levels/map/roles.h"

namespace triptych::levels {

void SelectTool::press(const Pointer& pointer) {
    const std::optional<Area>& selected = document().selection();
    anchor_ = pointer.cell;
    dragged_ = false;
    liftedAt_.reset();
    moving_ = selected && selected->contains(anchor_) ? selected : std::nullopt;
}

void SelectTool::drag(const Pointer& pointer) {
    dragged_ = dragged_ || pointer.cell != anchor_;
    if (dragged_ && !moving_) {
        document().select(Area::spanning(anchor_, pointer.cell));
    } else if (dragged_) {
        liftedAt_ = liftedAt_ ? *liftedAt_ : selection().lift(pointer.modifiers.testFlag(Qt::ControlModifier));
        selection().carryTo(*liftedAt_ + pointer.cell - anchor_);
    }
}

void SelectTool::release(const Pointer& /*pointer*/) {
    document().endStroke(tr("Move Selection"));
    if (!dragged_) {
        document().select(std::nullopt);
    } else if (liftedAt_ && !selection().isFloating()) { // The drag was cancelled.
        document().select(moving_);
    }
}

Qt::CursorShape SelectTool::cursorAt(const Pointer& pointer) const {
    return document().selection().value_or(Area{}).contains(pointer.cell) ? Qt::SizeAllCursor : Qt::ArrowCursor;
}

std::optional<Handle> ObjectTool::handleAt(const Pointer& pointer) const {
    const std::vector<Handle> handles = selection().handles();
    const auto distanceTo = [&](MapPoint point) {
        return std::hypot(point.x - pointer.point.x, point.y - pointer.point.y);
    };
    const auto nearest =
        std::ranges::min_element(handles, {}, [&](const auto& handle) { return distanceTo(handle.point); });
    if (nearest == handles.end()) {
        return std::nullopt;
    }
    // A small object must still be movable by its middle.
    const ObjectRef ref = selection().objects().front();
    const MapPoint middle = boundsOf(document().map().layers[ref.layer], objectIn(document().map(), ref)).centre();
    return distanceTo(nearest->point) < std::min(pointer.reach, distanceTo(middle)) ? std::optional(*nearest)
                                                                                    : std::nullopt;
}

Qt::CursorShape ObjectTool::cursorAt(const Pointer& pointer) const {
    const auto handle = handleAt(pointer);
    if (!handle || handle->part != Handle::Part::Side) {
        return handle ? Qt::SizeAllCursor : Qt::ArrowCursor;
    }
    const auto [x, y] = handle->side;
    if (x == 0 || y == 0) {
        return x == 0 ? Qt::SizeVerCursor : Qt::SizeHorCursor;
    }
    return x == y ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

void ObjectTool::press(const Pointer& pointer) {
    const Map& map = document().map();
    const bool adds = pointer.modifiers.testFlag(Qt::ShiftModifier);
    pressed_ = pointer;
    dragged_ = false;
    handle_ = adds ? std::nullopt : handleAt(pointer);
    grabbed_ = objectAt(map, pointer.point);
    grabbedTile_.reset();
    if (handle_ || adds || (grabbed_ && std::ranges::contains(selection().objects(), *grabbed_))) {
        return;
    }
    // Dragging over a large shape that is not chosen yet draws a box: it is far oftener meant for what lies on it.
    constexpr int kLargeCells = 100;
    const Area cells = grabbed_ ? boundsOf(map.layers[grabbed_->layer], objectIn(map, *grabbed_)).cells(map) : Area{};
    selection().choose(grabbed_ && std::int64_t{cells.width} * cells.height < kLargeCells ? std::vector{*grabbed_}
                                                                                          : std::vector<ObjectRef>());
    if (const Layer* layer = document().activeTiles(); layer != nullptr && !grabbed_) {
        const Cell cell = bench().onLayer(pointer.cell);
        grabbedTile_ = roleOf(map, *layer, layer->cells.at(cell)) >= Tile::Brick ? std::optional(cell) : std::nullopt;
    }
}

void ObjectTool::move(Map& map, const Pointer& pointer) const {
    const auto snapped = [&](double distance, int cell) {
        const double grain = pointer.modifiers.testFlag(Qt::ControlModifier) ? 1 : cell;
        return std::round(distance / grain) * grain;
    };
    const MapPoint way = pointer.point - pressed_.point;
    for (const ObjectRef ref : selection().objects()) {
        MapObject& object = objectIn(map, ref);
        object.position = object.position + MapPoint{snapped(way.x, map.tileWidth), snapped(way.y, map.tileHeight)};
    }
}

void ObjectTool::drag(const Pointer& pointer) {
    const MapPoint way = pointer.point - pressed_.point;
    dragged_ = dragged_ || std::hypot(way.x, way.y) > pointer.reach / 2;
    if (!dragged_) {
        return;
    }
    if (handle_) {
        for (const ObjectRef ref : selection().objects()) {
            document().redrawStroke([&](Map& map) {
                dragHandle(map, ref, *handle_, pointer.point, pointer.modifiers.testFlag(Qt::ControlModifier));
            });
        }
    } else if (grabbedTile_) {
        const Cell target = bench().onLayer(pointer.cell);
        document().redrawStroke([&](Map& map) {
            IdGrid& cells = map.layers[document().activeLayer()].cells;
            if (cells.area().contains(target) && cells.at(target) == 0) {
                cells.set(target, cells.at(*grabbedTile_));
                cells.set(*grabbedTile_, 0);
            }
        });
    } else if (!selection().objects().empty() && !pressed_.modifiers.testFlag(Qt::ShiftModifier)) {
        document().redrawStroke([&](Map& map) { move(map, pointer); });
    } else {
        band_ = MapBox::around({pressed_.point, pointer.point});
    }
}

void ObjectTool::release(const Pointer& /*pointer*/) {
    document().endStroke(handle_ ? tr("Reshape Object") : tr("Move Objects"));
    std::vector<ObjectRef> chosen = selection().objects();
    if (const auto box = std::exchange(band_, std::nullopt)) {
        chosen.append_range(objectsWithin(document().map(), *box));
    } else if (dragged_ || handle_ || !grabbed_) {
        return;
    } else if (!pressed_.modifiers.testFlag(Qt::ShiftModifier)) {
        chosen = {*grabbed_};
    } else if (std::erase(chosen, *grabbed_) == 0) {
        chosen.push_back(*grabbed_);
    }
    selection().choose(std::move(chosen));
}

void LockTool::press(const Pointer& pointer) {
    anchor_ = pointer.cell.x;
    unlocking_ = document().map().lockedColumns.contains(anchor_);
    drag(pointer);
}

void LockTool::drag(const Pointer& pointer) {
    document().redrawStroke([&](Map& map) {
        Area::spanning({anchor_, 0}, {pointer.cell.x, 0}).intersected(map.area()).forEach([&](Cell cell) {
            if (unlocking_) {
                map.lockedColumns.erase(cell.x);
            } else {
                map.lockedColumns.insert(cell.x);
            }
        });
    });
}

void LockTool::release(const Pointer& /*pointer*/) {
    document().endStroke(unlocking_ ? tr("Unlock Columns") : tr("Lock Columns"));
}

} // namespace triptych::levels
