#include "widgets/levels/tools/selection_tools.h"

#include "core/levels/map/roles.h"

namespace triptych::levels {

void SelectTool::press(const Pointer& pointer) {
    const std::optional<Area>& selection = document().selection();
    anchor_ = pointer.cell;
    dragged_ = false;
    moving_ =
        selection && selection->contains(anchor_) && document().activeTiles() != nullptr ? selection : std::nullopt;
}

void SelectTool::drag(const Pointer& pointer) {
    dragged_ = dragged_ || pointer.cell != anchor_;
    if (!dragged_) {
        return;
    }
    if (!moving_) {
        document().select(Area::spanning(anchor_, pointer.cell));
        return;
    }
    const Cell step = pointer.cell - anchor_;
    const Cell corner = bench().onLayer(moving_->corner());
    const Area source{corner.x, corner.y, moving_->width, moving_->height};
    const std::size_t layer = document().activeLayer();
    document().redrawStroke([&](Map& map) {
        const Clip clip = Clip::copy(map, map.layers[layer], source);
        if (!pointer.modifiers.testFlag(Qt::ControlModifier)) {
            source.forEach([&](Cell cell) { paint(map, layer, cell, 0); });
        }
        clip.paintAt(map, layer, corner + step);
    });
    document().select(Area{moving_->x + step.x, moving_->y + step.y, moving_->width, moving_->height});
}

void SelectTool::release(const Pointer& /*pointer*/) {
    document().endStroke(tr("Move Tiles"));
    if (!dragged_) {
        document().select(std::nullopt);
    }
}

void ObjectTool::press(const Pointer& pointer) {
    const Map& map = document().map();
    chosen_ = objectAt(map, pointer.point);
    grabbedAt_ = pointer.point;
    grabbedTile_.reset();
    if (chosen_) {
        lastSeen_ = map.layers[chosen_->layer].objects[chosen_->index];
    } else if (const Layer* layer = document().activeTiles()) {
        const Cell cell = bench().onLayer(pointer.cell);
        const Tile role = roleOf(map, *layer, layer->cells.at(cell));
        grabbedTile_ = role >= Tile::Brick ? std::optional(cell) : std::nullopt;
    }
}

void ObjectTool::drag(const Pointer& pointer) {
    if (grabbedTile_) {
        const Cell target = bench().onLayer(pointer.cell);
        document().redrawStroke([&](Map& map) {
            IdGrid& cells = map.layers[document().activeLayer()].cells;
            if (cells.area().contains(target) && cells.at(target) == 0) {
                cells.set(target, cells.at(*grabbedTile_));
                cells.set(*grabbedTile_, 0);
            }
        });
    } else if (chosenObject() != nullptr) {
        document().redrawStroke([&](Map& map) {
            const auto snapped = [&](double distance, int cell) {
                const double grain = pointer.modifiers.testFlag(Qt::ControlModifier) ? 1 : cell;
                return std::round(distance / grain) * grain;
            };
            MapObject& object = map.layers[chosen_->layer].objects[chosen_->index];
            object.position.x += snapped(pointer.point.x - grabbedAt_.x, map.tileWidth);
            object.position.y += snapped(pointer.point.y - grabbedAt_.y, map.tileHeight);
            lastSeen_ = object;
        });
    }
}

void ObjectTool::release(const Pointer& /*pointer*/) {
    document().endStroke(tr("Move Object"));
}

bool ObjectTool::deleteChosen() {
    if (chosenObject() == nullptr) {
        return false;
    }
    document().edit(tr("Delete Object"), [this](Map& map) {
        std::vector<MapObject>& objects = map.layers[chosen_->layer].objects;
        objects.erase(objects.begin() + static_cast<std::ptrdiff_t>(chosen_->index));
    });
    return true;
}

std::vector<MapPoint> ObjectTool::chosenOutline() const {
    if (chosenObject() == nullptr) {
        return {};
    }
    const MapPoint offset = document().map().layers[chosen_->layer].offset;
    std::vector<MapPoint> outline = lastSeen_.polygon();
    for (MapPoint& point : outline) {
        point = {point.x + offset.x, point.y + offset.y};
    }
    return outline;
}

const MapObject* ObjectTool::chosenObject() const {
    const std::vector<Layer>& layers = document().map().layers;
    const bool exists =
        chosen_ && chosen_->layer < layers.size() && chosen_->index < layers[chosen_->layer].objects.size();
    return exists && layers[chosen_->layer].objects[chosen_->index] == lastSeen_ ? &lastSeen_ : nullptr;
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
