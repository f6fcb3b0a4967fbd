#include "widgets/levels/panels/layer_list.h"

#include "core/levels/edit/layers.h"
#include "core/levels/formats/common/role_guess.h"
#include "widgets/common/strings.h"
#include "widgets/levels/common/commands.h"

#include <QDropEvent>
#include <QScopedValueRollback>

namespace triptych::levels {

LayerList::LayerList(Workbench& bench, QWidget* parent) : QListWidget(parent), bench_(&bench) {
    setObjectName("layers");
    setAccessibleName(tr("Layers"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setDragDropMode(QAbstractItemView::InternalMove);
    setIconSize({14, 14});
    createActions();
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (!refreshing_ && row >= 0) {
            document().setActiveLayer(layerOf(row));
        }
    });
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        if (!refreshing_) {
            takeOver(*item);
        }
    });
}

void LayerList::createActions() {
    const auto moveBy = [this](int step) {
        return [this, step] { moveTo(static_cast<std::ptrdiff_t>(document().activeLayer()) + step); };
    };
    addCommand(*this, {"addTileLayer", tr("New Tile Layer"), {}, "layer-add-tiles"},
               [this] { add(Layer::Kind::Tiles, tr("Tiles")); });
    addCommand(*this, {"addObjectLayer", tr("New Object Layer"), {}, "layer-add-objects"},
               [this] { add(Layer::Kind::Objects, tr("Objects")); });
    addCommand(*this, {"renameLayer", tr("Rename Layer"), {Qt::Key_F2}}, [this] { editItem(currentItem()); });
    addCommand(*this, {"raiseLayer", tr("Raise Layer"), {}, "layer-raise"}, moveBy(1));
    addCommand(*this, {"lowerLayer", tr("Lower Layer"), {}, "layer-lower"}, moveBy(-1));
    addCommand(*this, {"removeLayer", tr("Remove Layer"), {}, "trash"}, [this] {
        const std::size_t layer = document().activeLayer();
        if (count() < 2) {
            Q_EMIT bench_->hinted(tr("A level needs at least one layer."));
            return;
        }
        document().edit(tr("Remove Layer"),
                        [&](Map& map) { map.layers.erase(map.layers.begin() + static_cast<std::ptrdiff_t>(layer)); });
        document().setActiveLayer(layer == 0 ? 0 : layer - 1);
    });
}

void LayerList::takeOver(const QListWidgetItem& item) {
    const std::size_t layer = layerOf(row(&item));
    const std::string name = item.text().trimmed().toStdString();
    const bool visible = item.checkState() == Qt::Checked;
    if (visible != document().map().layers[layer].visible) {
        document().edit(visible ? tr("Show Layer") : tr("Hide Layer"),
                        [&](Map& map) { map.layers[layer].visible = visible; });
    } else if (!name.empty() && name != document().map().layers[layer].name) {
        document().edit(tr("Rename Layer"), [&](Map& map) { renameLayer(map, layer, name, guessRole(name)); });
    }
    refresh();
}

void LayerList::add(Layer::Kind kind, const QString& name) {
    std::size_t added = 0;
    document().edit(tr("New Layer"),
                    [&](Map& map) { added = addLayer(map, kind, name.toStdString(), document().activeLayer()); });
    document().setActiveLayer(added);
    editItem(currentItem());
}

void LayerList::moveTo(std::ptrdiff_t place) {
    auto layer = static_cast<std::ptrdiff_t>(document().activeLayer());
    const int step = place > layer ? 1 : -1;
    document().edit(tr("Move Layer"), [&](Map& map) {
        for (std::ptrdiff_t before = -1; (place - layer) * step > 0 && layer != before;) {
            before = std::exchange(layer, moveLayer(map, layer, step));
        }
    });
    document().setActiveLayer(layer);
}

void LayerList::dropEvent(QDropEvent* event) {
    const QModelIndex over = indexAt(event->position().toPoint());
    const int gap = !over.isValid() ? count() : over.row() + (dropIndicatorPosition() == AboveItem ? 0 : 1);
    moveTo(static_cast<std::ptrdiff_t>(layerOf(gap > currentRow() ? gap - 1 : gap)));
    event->setDropAction(Qt::IgnoreAction); // The rows follow the map, and are not moved themselves.
    stopAutoScroll();
    setState(NoState);
}

void LayerList::refresh() {
    const QScopedValueRollback refreshing(refreshing_, true);
    const Map& map = document().map();
    while (count() > std::ssize(map.layers)) {
        delete takeItem(0);
    }
    while (count() < std::ssize(map.layers)) {
        addItem(QString());
    }
    const std::array kinds{tr("Tiles"), tr("Objects"), tr("Scenery, which is only shown")};
    constexpr std::array kIcons{"layer-tiles", "layer-objects", "layer-scenery"};
    const Qt::ItemFlags changeable =
        canChangeLayers(map) ? Qt::ItemIsEditable | Qt::ItemIsDragEnabled : Qt::NoItemFlags;
    for (int row = 0; row < count(); ++row) {
        const Layer& layer = map.layers[layerOf(row)];
        const QString tip = plainToolTip(toQt(layer.name) + "\n" + kinds[std::to_underlying(layer.kind)]);
        if (item(row)->toolTip() != tip) {
            item(row)->setToolTip(tip);
            item(row)->setIcon(icon(kIcons[std::to_underlying(layer.kind)]));
        }
        item(row)->setText(toQt(layer.name));
        item(row)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable | changeable);
        item(row)->setCheckState(layer.visible ? Qt::Checked : Qt::Unchecked);
    }
    setCurrentRow(count() - 1 - static_cast<int>(document().activeLayer()));
    for (QAction* action : actions()) {
        action->setEnabled(canChangeLayers(map));
    }
}

} // namespace triptych::levels
