#include "widgets/levels/panels/tool_column.h"

#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/panels/layer_list.h"
#include "widgets/levels/panels/palette.h"
#include "widgets/levels/panels/tool_box.h"

#include <QLabel>
#include <QVBoxLayout>

namespace triptych::levels {
namespace {

constexpr int kLeastWidth = 200;

} // namespace

ToolColumn::ToolColumn(Workbench& bench, ToolBox& tools, LevelCanvas& canvas, MapPainter& painter)
    : bench_(&bench), canvas_(&canvas), palette_(new Palette(bench, painter)), layers_(new LayerList(bench)),
      pointer_(mutedLabel()) {
    setObjectName("toolColumn");
    setMinimumWidth(kLeastWidth);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(&tools, 0, Qt::AlignLeft);
    layout->addWidget(headingLabel(tr("Tiles")));
    layout->addWidget(palette_, 3);
    extras_ = {headingLabel(tr("Layers")), layers_, pointer_};
    for (QWidget* extra : extras_) {
        layout->addWidget(extra, extra == layers_ ? 1 : 0);
    }
    pointer_->setObjectName("pointer");
    pointer_->setFixedHeight(2 * pointer_->fontMetrics().lineSpacing());
    connect(&canvas, &LevelCanvas::hovered, this, &ToolColumn::showPointer);
    connect(palette_, &Palette::chosen, &tools, &ToolBox::bePainting);
    connect(palette_, &Palette::chosen, &canvas, qOverload<>(&QWidget::setFocus));
}

void ToolColumn::refresh() {
    layers_->refresh();
    palette_->refresh();
    showPointer();
}

void ToolColumn::setCompact(bool isCompact) {
    setMaximumWidth(isCompact ? kLeastWidth : QWIDGETSIZE_MAX);
    for (QWidget* extra : extras_) {
        extra->setHidden(isCompact);
    }
}

QSize ToolColumn::sizeHint() const {
    return {kLeastWidth, QWidget::sizeHint().height()};
}

void ToolColumn::showPointer() {
    const LevelDocument& document = bench_->document();
    QString text = tr("%1 × %2 tiles").arg(document.map().width).arg(document.map().height);
    if (const std::optional<Area>& selection = document.selection()) {
        text += tr(", %1 × %2 selected").arg(selection->width).arg(selection->height);
    }
    const auto cell = canvas_->hoveredCell();
    pointer_->setText((cell ? tr("Column %1, row %2").arg(cell->x).arg(cell->y) : QString()) + "\n" + text);
}

} // namespace triptych::levels
