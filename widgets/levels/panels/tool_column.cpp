#include "widgets/levels/panels/tool_column.h"

#include "widgets/common/layout.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/commands.h"
#include "widgets/levels/panels/layer_list.h"
#include "widgets/levels/panels/object_inspector.h"
#include "widgets/levels/panels/palette.h"
#include "widgets/levels/panels/tool_box.h"

#include <QLabel>
#include <QSplitter>

namespace triptych::levels {
namespace {

constexpr int kLeastWidth = 200;

/// A view under its title, with a small button for each of its actions that has an icon.
QWidget* titled(QLabel* title, QWidget* view) {
    QBoxLayout* bar = sideBySide({{title, 1}}, {.between = 3});
    for (QAction* action : view->actions()) {
        if (!action->icon().isNull()) {
            QToolButton* button = buttonFor(action);
            button->setProperty("role", "tiny");
            button->setIconSize({16, 16});
            bar->addWidget(button);
            QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
        }
    }
    auto* whole = new QWidget;
    whole->setLayout(stacked({bar, view}, {QMargins(0, 4, 0, 0), 4}));
    return whole;
}

} // namespace

ToolColumn::ToolColumn(Workbench& bench, ToolBox& tools, LevelCanvas& canvas, MapPainter& painter)
    : bench_(&bench), canvas_(&canvas), palette_(new Palette(bench, painter)), inspector_(new ObjectInspector(bench)),
      inspectorTitle_(headingLabel({})), inspecting_(titled(inspectorTitle_, inspector_)),
      layers_(new LayerList(bench)), pointer_(mutedLabel()) {
    setObjectName("toolColumn");
    setMinimumWidth(kLeastWidth);
    auto* upper = new QWidget;
    upper->setLayout(stacked({palette_, inspecting_}, {QMargins(0, 0, 0, 4)}));
    extras_ = {titled(headingLabel(tr("Layers")), layers_), pointer_};
    auto* parts = new QSplitter(Qt::Vertical);
    parts->setChildrenCollapsible(false);
    parts->addWidget(upper);
    parts->addWidget(extras_.first());
    parts->setSizes({2000, 1000});
    setLayout(stacked({{&tools, 0, Qt::AlignLeft}, {parts, 1}, pointer_}, {QMargins(8, 8, 8, 8)}));
    pointer_->setObjectName("pointer");
    pointer_->setFixedHeight(2 * pointer_->fontMetrics().lineSpacing());
    connect(&canvas, &LevelCanvas::hovered, this, &ToolColumn::showPointer);
    connect(&bench.selection(), &Selection::chosen, this, &ToolColumn::showChosen);
    connect(palette_, &Palette::chosen, &tools, &ToolBox::bePainting);
    connect(palette_, &Palette::chosen, &canvas, qOverload<>(&QWidget::setFocus));
}

void ToolColumn::refresh() {
    layers_->refresh();
    palette_->refresh();
    showChosen();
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

void ToolColumn::showChosen() {
    const std::size_t count = bench_->selection().objects().size();
    inspector_->refresh();
    inspectorTitle_->setText(count > 1 ? tr("%1 objects").arg(count) : tr("Object"));
    (count > 0 ? palette_ : inspecting_)->hide();
    (count > 0 ? inspecting_ : palette_)->show();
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
