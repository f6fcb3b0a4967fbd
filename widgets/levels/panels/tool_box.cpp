#include "widgets/levels/panels/tool_box.h"

#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/tools/selection_tools.h"

#include <QActionGroup>
#include <QGridLayout>

namespace triptych::levels {
namespace {

constexpr int kButtonsInRow = 5;
/// The first so many tools paint with the stamp.
constexpr int kPaintingTools = 4;

} // namespace

ToolBox::ToolBox(Workbench& bench, LevelCanvas& canvas, QWidget& scope) : group_(new QActionGroup(this)) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    const auto add = [&](const Command& command, std::unique_ptr<Tool> tool) {
        const auto index = static_cast<int>(tools_.size());
        QAction* action = addCommand(scope, command, [this, &bench, &canvas, chosen = tool.get()] {
            current_ = chosen;
            canvas.setTool(*chosen);
            if (!chosen->choosesObjects()) {
                bench.selection().choose({});
            }
        });
        action->setCheckable(true);
        grid->addWidget(buttonFor(group_->addAction(action)), index / kButtonsInRow, index % kButtonsInRow);
        tools_.push_back(std::move(tool));
    };
    add({"brush",
         tr("Brush"),
         {Qt::Key_B},
         "brush",
         tr("Shift-click draws on from the last cell. The right button picks a stamp.")},
        std::make_unique<BrushTool>(bench, BrushTool::Mode::Paint));
    add({"line", tr("Line"), {Qt::Key_L}, "line", tr("Shift keeps it straight.")},
        std::make_unique<ShapeTool>(bench, ShapeTool::Shape::Line));
    add({"rectangle", tr("Rectangle"), {Qt::Key_P}, "rectangle", tr("Shift keeps it square.")},
        std::make_unique<ShapeTool>(bench, ShapeTool::Shape::Rectangle));
    add({"fill", tr("Fill"), {Qt::Key_F}, "fill", tr("Stays within the selection, if there is one.")},
        std::make_unique<FillTool>(bench));
    add({"eraser", tr("Eraser"), {Qt::Key_E}, "eraser"}, std::make_unique<BrushTool>(bench, BrushTool::Mode::Erase));
    add({"pick", tr("Pick a Stamp"), {Qt::Key_I}, "pick", tr("Click a tile or an object, or drag over several.")},
        std::make_unique<PickTool>(bench));
    add({"select",
         tr("Select Cells"),
         {Qt::Key_R},
         "select",
         tr("Drag the selection to move it, or with Ctrl to copy it. The arrow keys nudge it, and Z rotates it.")},
        std::make_unique<SelectTool>(bench));
    add({"objects",
         tr("Select Objects"),
         {Qt::Key_S},
         "pointer",
         tr("Click one to see its properties, or drag a box round several. Ctrl moves and resizes by pixels.")},
        std::make_unique<ObjectTool>(bench));
    add({"lock",
         tr("Lock Columns"),
         {Qt::Key_K},
         "lock",
         tr("Suggestions never touch locked columns. Drag over them again to unlock.")},
        std::make_unique<LockTool>(bench));
    connect(&bench, &Workbench::captured, this, &ToolBox::bePainting);
    bePainting();
}

QList<QAction*> ToolBox::choices() const {
    return group_->actions();
}

void ToolBox::bePainting() {
    if (!choices().first(kPaintingTools).contains(group_->checkedAction())) {
        choices().constFirst()->trigger();
    }
}

} // namespace triptych::levels
