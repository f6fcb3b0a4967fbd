#include "widgets/levels/panels/palette.h"

#include "core/levels/map/roles.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/panels/tile_sheet.h"

#include <QComboBox>
#include <QListWidget>
#include <QPainter>

namespace triptych::levels {
namespace {

constexpr int kIconSide = 26;
constexpr int kPageRole = Qt::UserRole + 1;

} // namespace

Palette::Palette(Workbench& bench, MapPainter& painter, QWidget* parent)
    : QWidget(parent), bench_(&bench), painter_(&painter), pages_(new QComboBox), sheet_(new TileSheet(bench, painter)),
      list_(new QListWidget) {
    pages_->setObjectName("tilesets");
    pages_->setAccessibleName(tr("Page of the palette"));
    pages_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    pages_->setMaxVisibleItems(20);
    list_->setObjectName("brushes");
    list_->setAccessibleName(tr("Terrains or objects"));
    list_->setIconSize({kIconSide, kIconSide});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setLayout(stacked({pages_, sheet_, list_}, {QMargins()}));
    connect(pages_, &QComboBox::activated, this, &Palette::showPage);
    connect(list_, &QListWidget::currentRowChanged, this, &Palette::takeRow);
    connect(list_, &QListWidget::clicked, this, &Palette::chosen);
    connect(sheet_, &TileSheet::clicked, this, &Palette::chosen);
    connect(&bench, &Workbench::stampChanged, this, &Palette::markRow);
    connect(&bench, &Workbench::captured, this, &Palette::followPick);
}

Palette::Basis Palette::basis() const {
    const Map& map = bench_->document().map();
    Basis basis{map.catalog, map.game, map.roles};
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        const Layer& layer = map.layers[index];
        if (index == bench_->document().activeLayer()) {
            basis.layerName = layer.name;
            basis.layerRole = layer.role;
        }
        for (const MapObject& object : layer.objects) {
            if (!isPiece(map, layer, object)) {
                basis.objects.emplace(index, object.type, object.name, withoutFlips(object.tile));
            }
        }
    }
    return basis;
}

Palette::Page Palette::page() const {
    return static_cast<Page>(pages_->currentData(kPageRole).toInt());
}

void Palette::refresh() {
    const Basis before = std::exchange(basis_, basis());
    if (before == basis_) {
        return;
    }
    const QString shown = pages_->currentText();
    const LevelDocument& document = bench_->document();
    listPages();
    // Another map or layer opens on the page that suits it, if the one that was shown does not.
    const bool isElsewhere = before.catalog != basis_.catalog || before.layerName != basis_.layerName;
    const int objects = pages_->findData(std::to_underlying(Page::Objects), kPageRole);
    const int same = pages_->findText(shown);
    if (isElsewhere && document.activeTiles() == nullptr && objects >= 0) {
        pages_->setCurrentIndex(objects);
    } else if (const bool isOfTiles = same >= 0 && pages_->itemData(same).isValid();
               same >= 0 && (isOfTiles || !isElsewhere)) {
        pages_->setCurrentIndex(same);
    }
    showPage();
    if (isElsewhere) {
        equip(before.catalog != basis_.catalog);
    }
}

void Palette::equip(bool isNewMap) {
    const Map& map = bench_->document().map();
    const Layer* layer = bench_->document().activeTiles();
    const TileKind* inHand = map.kindOf(bench_->stamp().ids[{}]);
    if (layer == nullptr || inHand == nullptr || bench_->terrain()) {
        return;
    }
    const auto first = std::ranges::find_if(
        *map.catalog, [&](const auto& entry) { return entry.second.offered && entry.second.set == layer->onlySet; });
    if (isNewMap && page() == Page::Terrains && bench_->stamp().ids.values().size() == 1) {
        bench_->setTerrain({});
    } else if (first != map.catalog->end() && inHand->set != layer->onlySet && !layer->onlySet.empty()) {
        bench_->setStamp(Clip::of(map, *layer, first->first));
    }
}

void Palette::listPages() {
    const LevelDocument& document = bench_->document();
    const Map& map = document.map();
    const Layer* layer = bench_->takesTileObjects() ? &map.layers[document.activeLayer()] : document.activeTiles();
    const auto add = [this](Page page, const QString& title, const QVariant& set = {}) {
        pages_->addItem(title, set);
        pages_->setItemData(pages_->count() - 1, std::to_underlying(page), kPageRole);
    };
    pages_->clear();
    if (map.terrains && document.activeTiles() != nullptr) {
        add(Page::Terrains, tr("Terrains"));
    }
    const std::string* last = nullptr;
    for (const auto& [id, kind] : *map.catalog) {
        const bool fits = layer != nullptr && kind.offered && (layer->onlySet.empty() || layer->onlySet == kind.set);
        if (fits && (last == nullptr || *last != kind.set) && pages_->findData(toQt(kind.set)) < 0) {
            add(Page::Tileset, toQt(kind.set), toQt(kind.set));
            last = &kind.set;
        }
    }
    if (!map.hasOwnArt() || pages_->count() == 0) {
        add(Page::Pieces, tr("Markers and pieces"));
    }
    if (!basis_.objects.empty() || (map.classes && !map.classes->empty())) {
        add(Page::Objects, tr("Objects of this game"));
    }
    pages_->setVisible(pages_->count() > 1);
}

void Palette::showPage() {
    const QSignalBlocker blocker(list_);
    list_->clear();
    terrains_.clear();
    specimens_.clear();
    if (page() == Page::Terrains) {
        listTerrains();
    } else if (page() == Page::Objects) {
        listObjects();
    } else {
        sheet_->showSet(page() == Page::Tileset ? std::optional(pages_->currentData().toString().toStdString())
                                                : std::nullopt);
    }
    list_->setVisible(page() == Page::Terrains || page() == Page::Objects);
    sheet_->setVisible(list_->isHidden());
    markRow();
}

void Palette::addRow(const QString& text, const std::function<void(QPainter&, const QRectF&)>& draw) {
    QPixmap picture(QSize(kIconSide, kIconSide) * devicePixelRatioF());
    picture.setDevicePixelRatio(devicePixelRatioF());
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    draw(painter, QRectF(0, 0, kIconSide, kIconSide));
    painter.end();
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    (new QListWidgetItem(icon, text, list_))->setToolTip(plainToolTip(text));
}

void Palette::listTerrains() {
    const Map& map = bench_->document().map();
    for (std::size_t index = 0; index < map.terrains->size(); ++index) {
        const TerrainSet& set = (*map.terrains)[index];
        for (std::uint8_t colour = 0; const auto& [name, sample] : set.colours) {
            terrains_.push_back({index, ++colour});
            const QString own = name.empty() ? tr("Terrain %1").arg(colour) : toQt(name);
            const bool goesBySet = name.empty() && set.colours.size() == 1;
            addRow(goesBySet ? toQt(set.name)
                             : (map.terrains->size() > 1 ? tr("%1 (%2)").arg(own, toQt(set.name)) : own),
                   [&](QPainter& painter, const QRectF& box) {
                       painter_->paintSwatch(painter, map, sample, Tile::Air, box);
                   });
        }
    }
}

void Palette::listObjects() {
    const Map& map = bench_->document().map();
    specimens_ = specimensOf(map);
    for (const auto& [layer, object, label] : specimens_) {
        const Tile role = roleOf(map, map.layers[layer], object);
        addRow(toQt(label), [&](QPainter& painter, const QRectF& box) {
            if (object.tile != 0 || role != Tile::Air) {
                painter_->paintSwatch(painter, map, object.tile, role, box);
                return;
            }
            painter.setPen(QPen(MapPainter::colourOf(object), 2));
            painter.setBrush(withAlpha(MapPainter::colourOf(object), 0.25));
            painter.drawRect(box.adjusted(4, 4, -4, -4));
        });
    }
}

void Palette::takeRow(int row) {
    if (row >= 0 && page() == Page::Terrains) {
        bench_->setTerrain(terrains_[row]);
    } else if (row >= 0) {
        // It is looked up afresh, as the objects' sizes and properties may have changed.
        const Map& map = bench_->document().map();
        specimens_ = specimensOf(map);
        if (row < std::ssize(specimens_)) {
            bench_->setExcerpt(Excerpt::of(map, specimens_[row]));
        }
    }
}

void Palette::markRow() {
    const Excerpt::Object* only = bench_->excerpt() ? bench_->excerpt()->onlyObject() : nullptr;
    const auto isInHand = [&](int row) {
        if (!terrains_.empty()) {
            return terrains_[row] == bench_->terrain();
        }
        return only != nullptr &&
               kindOf(bench_->document().map(), only->layerName, only->object) == specimens_[row].label;
    };
    const QSignalBlocker blocker(list_);
    list_->setCurrentRow(-1);
    for (int row = 0; row < list_->count(); ++row) {
        if (isInHand(row)) {
            list_->setCurrentRow(row);
        }
    }
}

void Palette::followPick() {
    const TileKind* tile = bench_->document().map().kindOf(bench_->stamp().ids[{}]);
    const bool isPiece = tile == nullptr && bench_->stamp().roles[{}] != Tile::Air;
    int index = tile != nullptr ? pages_->findData(toQt(tile->set)) : -1;
    if (isPiece || bench_->excerpt()) {
        index = pages_->findData(std::to_underlying(isPiece ? Page::Pieces : Page::Objects), kPageRole);
    }
    if (index >= 0 && index != pages_->currentIndex()) {
        pages_->setCurrentIndex(index);
        showPage();
    }
}

} // namespace triptych::levels
