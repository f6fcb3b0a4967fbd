#pragma once

#include "widgets/levels/tools/workbench.h"

#include <QCoreApplication>

namespace triptych::levels {

/// Where the mouse is over the map.
struct Pointer {
    Cell cell;
    MapPoint point;
    Qt::KeyboardModifiers modifiers;
    double reach = 0; ///< How near, in the map's pixels, counts as on something.
};

/// One way of using the mouse on the canvas.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    explicit Tool(Workbench& bench) : bench_(&bench) {}
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& pointer) = 0;
    virtual void release(const Pointer& pointer) = 0;

    /// The cells to outline while the mouse is here.
    virtual Area footprint(const Pointer& pointer) const { return {pointer.cell.x, pointer.cell.y, 1, 1}; }
    virtual Qt::CursorShape cursorAt(const Pointer& /*pointer*/) const { return Qt::ArrowCursor; }
    /// Whether to show the stamp under the mouse.
    virtual bool showsStamp() const { return false; }
    virtual bool choosesObjects() const { return false; }
    /// The box that is being dragged round objects, if one is.
    virtual std::optional<MapBox> band() const { return std::nullopt; }

protected:
    Workbench& bench() const { return *bench_; }
    LevelDocument& document() const { return bench_->document(); }
    Selection& selection() const { return bench_->selection(); }

private:
    Workbench* bench_;
};

} // namespace triptych::levels
