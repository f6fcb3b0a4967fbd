#pragma once

#include "widgets/levels/tools/tool.h"

namespace triptych::levels {

/// Drags out a selection. Dragging from inside one moves what it holds, or with Ctrl a copy.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    Qt::CursorShape cursorAt(const Pointer& pointer) const override;

private:
    Cell anchor_;
    std::optional<Area> moving_;
    std::optional<Cell> liftedAt_;
    bool dragged_ = false;
};

/// Chooses objects with a click or a box, and moves and reshapes them by whole cells, or with Ctrl by pixels.
class ObjectTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    Area footprint(const Pointer& /*pointer*/) const override { return {}; }
    Qt::CursorShape cursorAt(const Pointer& pointer) const override;
    bool choosesObjects() const override { return true; }
    std::optional<MapBox> band() const override { return band_; }

private:
    std::optional<Handle> handleAt(const Pointer& pointer) const;
    void move(Map& map, const Pointer& pointer) const;

    Pointer pressed_;
    bool dragged_ = false;
    std::optional<ObjectRef> grabbed_;
    std::optional<Handle> handle_;
    std::optional<MapBox> band_;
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
