#pragma once

#include "core/levels/map/editing.h"
#include "widgets/levels/tools/tool.h"

namespace triptych::levels {

/// Drags out a selection. Dragging from inside one moves its tiles, or with Ctrl a copy of them.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;

private:
    Cell anchor_;
    std::optional<Area> moving_;
    bool dragged_ = false;
};

/// Chooses an object and moves it by whole cells, or with Ctrl by pixels.
class ObjectTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool deleteChosen() override;
    Area footprint(const Pointer& /*pointer*/) const override { return {}; }
    std::vector<MapPoint> chosenOutline() const override;

private:
    /// Null if nothing is chosen, or if the map has changed under the choice.
    const MapObject* chosenObject() const;

    std::optional<ObjectRef> chosen_;
    MapObject lastSeen_;
    MapPoint grabbedAt_;
    /// In a map of tiles alone, enemies and markers are tiles, and are moved as if they were objects.
    std::optional<Cell> grabbedTile_;
};

/// Locks the columns dragged over against suggestions, or unlocks them if the first was locked.
class LockTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    Area footprint(const Pointer& pointer) const override { return {pointer.cell.x, 0, 1, document().map().height}; }

private:
    int anchor_ = 0;
    bool unlocking_ = false;
};

} // namespace triptych::levels
