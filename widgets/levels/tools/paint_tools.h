#pragma once

#include "widgets/levels/tools/tool.h"

namespace triptych::levels {

/// Paints the stamp along the drag, or erases along it. With Shift, a click draws on from where the last one ended.
/// Objects are put down once a drag, and shapes are dragged out.
class BrushTool : public Tool {
public:
    enum class Mode { Paint, Erase };

    BrushTool(Workbench& bench, Mode mode) : Tool(bench), mode_(mode) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    Area footprint(const Pointer& pointer) const override;
    bool showsStamp() const override { return mode_ == Mode::Paint; }

private:
    Mode mode_;
    std::optional<Cell> last_;
    Workbench::Erasing erasing_;
    bool painting_ = false;
};

/// Drags out a line or a filled rectangle. Shift keeps the line straight and the rectangle square.
class ShapeTool : public Tool {
public:
    enum class Shape { Line, Rectangle };

    ShapeTool(Workbench& bench, Shape shape) : Tool(bench), shape_(shape) {}

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;

private:
    Shape shape_;
    std::optional<Cell> anchor_;
};

/// Fills the cells like the one clicked, within the selection if there is one.
class FillTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& /*pointer*/) override {}
    void release(const Pointer& /*pointer*/) override {}
};

/// Lifts a tile, an object or a dragged block into the stamp. The right mouse button does this with any tool.
class PickTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override { anchor_ = pointer.cell; }
    void drag(const Pointer& /*pointer*/) override {}
    void release(const Pointer& pointer) override;
    Area footprint(const Pointer& pointer) const override {
        return Area::spanning(anchor_.value_or(pointer.cell), pointer.cell);
    }

private:
    std::optional<Cell> anchor_;
};

} // namespace triptych::levels
