#include "widgets/levels/panels/layer_list.h"

#include "widgets/common/icons.h"
#include "widgets/common/strings.h"

#include <QScopedValueRollback>

namespace triptych::levels {

LayerList::LayerList(Workbench& bench, QWidget* parent) : QListWidget(parent), bench_(&bench) {
    setObjectName("layers");
    setAccessibleName(tr("Layers"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (!refreshing_ && row >= 0) {
            bench_->document().setActiveLayer(layerOf(row));
        }
    });
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        if (!refreshing_) {
            const bool visible = item->checkState() == Qt::Checked;
            bench_->document().edit(visible ? tr("Show Layer") : tr("Hide Layer"),
                                    [&](Map& map) { map.layers[layerOf(row(item))].visible = visible; });
        }
    });
}

void LayerList::refresh() {
    const QScopedValueRollback refreshing(refreshing_, true);
    const std::vector<Layer>& layers = bench_->document().map().layers;
    while (count() > std::ssize(layers)) {
        delete takeItem(0);
    }
    while (count() < std::ssize(layers)) {
        addItem(QString());
    }
    for (int row = 0; row < count(); ++row) {
        const Layer& layer = layers[layerOf(row)];
        const std::array kinds{tr("Tiles"), tr("Objects"), tr("Scenery, which is only shown")};
        item(row)->setText(toQt(layer.name));
        item(row)->setToolTip(plainToolTip(toQt(layer.name) + "\n" + kinds[std::to_underlying(layer.kind)]));
        item(row)->setCheckState(layer.visible ? Qt::Checked : Qt::Unchecked);
    }
    setCurrentRow(count() - 1 - static_cast<int>(bench_->document().activeLayer()));
}

} // namespace triptych::levels
