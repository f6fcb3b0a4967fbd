#include "widgets/levels/panels/palette.h"

#include "core/levels/map/roles.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QVBoxLayout>

namespace triptych::levels {
namespace {

constexpr int kLooseColumns = 5;
constexpr int kLooseCellSize = 34;
constexpr int kSheetCellSize = 24;

/// What can be added as an object to a map that has no tile for it.
constexpr std::array kPieces{Tile::Start,
                             Tile::Exit,
                             Tile::Coin,
                             Tile::Spikes,
                             Tile::Ladder,
                             Tile::Walker,
                             Tile::ShellEnemy,
                             Tile::ShellGuard,
                             Tile::Spiky,
                             Tile::CannonHead,
                             Tile::WingedWalker,
                             Tile::WingedShellEnemy,
                             Tile::WingedShellGuard,
                             Tile::WingedSpiky,
                             Tile::PowerBox,
                             Tile::Ground,
                             Tile::Platform,
                             Tile::Brick};

Clip emptySheet(const Map& map, int count, int columns) {
    Clip sheet = Clip::of(map, {}, 0);
    sheet.ids = Grid<TileId>(columns, (count + columns - 1) / columns);
    sheet.roles = TileGrid(columns, sheet.ids.height());
    return sheet;
}

/// The game's own kinds that this map can hold: text needs a symbol for each.
std::vector<Tile> ownKindsFor(const Map& map) {
    std::vector<Tile> own = map.game->ownKinds();
    std::erase_if(own,
                  [&](Tile tile) { return map.source->format == MapFormat::Text && map.game->kind(tile).symbol == 0; });
    return own;
}

Clip sheetOfPieces(const Map& map) {
    std::vector<Tile> pieces = ownKindsFor(map);
    pieces.append_range(kPieces);
    Clip sheet = emptySheet(map, static_cast<int>(pieces.size()), kLooseColumns);
    for (int index = 0; index < std::ssize(pieces); ++index) {
        sheet.roles[{index % kLooseColumns, index / kLooseColumns}] = pieces[index];
    }
    return sheet;
}

Clip sheetOfSet(const Map& map, const Layer& layer, const std::string& set) {
    std::vector<TileId> ids;
    for (const auto& [id, kind] : *map.catalog) {
        if (kind.offered && kind.set == set) {
            ids.push_back(id);
        }
    }
    if (map.hasOwnArt()) {
        std::ranges::stable_sort(ids, {}, [&](TileId id) { return map.kindOf(id)->role; });
    }
    const auto inFirstRow = std::ranges::count_if(ids, [&](TileId id) {
        const auto& first = map.kindOf(ids.front())->picture;
        const auto& picture = map.kindOf(id)->picture;
        return first && picture && picture->file == first->file && picture->area.y == first->area.y;
    });
    const int columns = inFirstRow > 1 ? static_cast<int>(inFirstRow) : kLooseColumns;
    // A map in Triptych's art has no other page to show them on.
    const std::vector<Tile> own = map.hasOwnArt() ? ownKindsFor(map) : std::vector<Tile>();
    Clip sheet = emptySheet(map, static_cast<int>(ids.size() + own.size()), columns);
    for (int index = std::ssize(ids); const Tile kind : own) {
        sheet.roles[{index % columns, index / columns}] = kind;
        ++index;
    }
    for (int index = 0; index < std::ssize(ids); ++index) {
        sheet.ids[{index % columns, index / columns}] = ids[index];
        sheet.roles[{index % columns, index / columns}] = roleOf(map, layer, ids[index]);
    }
    return sheet;
}

} // namespace

class Palette::Swatches : public QStyledItemDelegate {
public:
    Swatches(Palette& palette, MapPainter& painter)
        : QStyledItemDelegate(&palette), palette_(&palette), painter_(&painter) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Clip& sheet = palette_->sheet_;
        const Cell cell{index.column(), index.row()};
        const int inset = option.rect.width() == kLooseCellSize ? 3 : 0;
        if (sheet.ids.at(cell) != 0 || sheet.roles.at(cell) != Tile::Air) {
            painter_->paintSwatch(*painter, palette_->bench_->document().map(), sheet.ids[cell], sheet.roles[cell],
                                  option.rect.adjusted(inset, inset, -inset, -inset));
        }
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(QPen(currentTheme().accent, 2));
            painter->setBrush(withAlpha(currentTheme().accent, 0.15));
            painter->drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), inset, inset);
        }
    }

private:
    Palette* palette_;
    MapPainter* painter_;
};

Palette::Palette(Workbench& bench, MapPainter& painter, QWidget* parent)
    : QWidget(parent), bench_(&bench), sets_(new QComboBox), table_(new QTableView),
      cells_(new QStandardItemModel(this)) {
    sets_->setObjectName("tilesets");
    sets_->setAccessibleName(tr("Tileset"));
    sets_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    table_->setObjectName("palette");
    table_->setAccessibleName(tr("Tiles"));
    table_->setModel(cells_);
    table_->setItemDelegate(new Swatches(*this, painter));
    table_->setSelectionMode(QAbstractItemView::ContiguousSelection);
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setShowGrid(false);
    table_->setTabKeyNavigation(false);
    for (QHeaderView* header : {table_->horizontalHeader(), table_->verticalHeader()}) {
        header->hide();
        header->setMinimumSectionSize(1);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(sets_);
    layout->addWidget(table_);
    connect(sets_, &QComboBox::activated, this, &Palette::showSet);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Palette::makeStamp);
    connect(table_, &QTableView::clicked, this, &Palette::chosen);
    connect(&bench, &Workbench::stampChanged, this, &Palette::markStamp);
}

const Layer* Palette::paintedLayer() const {
    const LevelDocument& document = bench_->document();
    return bench_->takesTileObjects() ? &document.map().layers[document.activeLayer()] : document.activeTiles();
}

void Palette::refresh() {
    const Map& map = bench_->document().map();
    const Layer* layer = paintedLayer();
    const auto layerName = layer != nullptr ? std::optional(layer->name) : std::nullopt;
    if (sheet_.catalog == map.catalog && sheet_.game == map.game && layerName_ == layerName && roles_ == map.roles) {
        return;
    }
    layerName_ = layerName;
    roles_ = map.roles;
    const QString before = sets_->currentText();
    sets_->clear();
    for (const auto& [id, kind] : *map.catalog) {
        const bool fits = layer != nullptr && kind.offered && (layer->onlySet.empty() || layer->onlySet == kind.set);
        if (const QString set = toQt(kind.set); fits && sets_->findData(set) < 0) {
            sets_->addItem(set, set);
        }
    }
    if (!map.hasOwnArt() || sets_->count() == 0) {
        sets_->addItem(tr("Markers and pieces"));
    }
    sets_->setCurrentIndex(sets_->findData(before) < 0 ? 0 : sets_->findData(before));
    sets_->setVisible(sets_->count() > 1);
    showSet();
}

void Palette::showSet() {
    const Map& map = bench_->document().map();
    const QVariant set = sets_->currentData();
    sheet_ = set.isValid() ? sheetOfSet(map, *paintedLayer(), set.toString().toStdString()) : sheetOfPieces(map);
    {
        const QScopedValueRollback choosing(choosing_, true);
        cells_->clear();
    }
    cells_->setRowCount(sheet_.ids.height());
    cells_->setColumnCount(sheet_.ids.width());
    sheet_.ids.area().forEach([&](Cell cell) {
        const TileKind* kind = map.kindOf(sheet_.ids[cell]);
        const QString role = toQt(map.game->kind(sheet_.roles[cell]).label);
        const QString name = kind == nullptr || map.hasOwnArt() ? role : toQt(kind->name) + ": " + role;
        auto* item = new QStandardItem;
        item->setEnabled(kind != nullptr || sheet_.roles[cell] != Tile::Air);
        item->setAccessibleText(name);
        item->setToolTip(item->isEnabled() ? plainToolTip(name) : QString());
        cells_->setItem(cell.y, cell.x, item);
    });
    for (QHeaderView* header : {table_->horizontalHeader(), table_->verticalHeader()}) {
        header->setDefaultSectionSize(sheet_.ids.width() <= kLooseColumns ? kLooseCellSize : kSheetCellSize);
    }
    markStamp();
}

void Palette::makeStamp() {
    const QModelIndexList selected = table_->selectionModel()->selectedIndexes();
    if (choosing_ || selected.isEmpty()) {
        return;
    }
    const auto [first, last] = std::ranges::minmax(selected, std::less{});
    const Area area = Area::spanning({first.column(), first.row()}, {last.column(), last.row()});
    const QScopedValueRollback choosing(choosing_, true);
    bench_->setStamp(
        {sheet_.ids.cropped(area), sheet_.roles.cropped(area), sheet_.catalog, sheet_.pictures, sheet_.game});
}

void Palette::markStamp() {
    if (choosing_) {
        return;
    }
    const QScopedValueRollback choosing(choosing_, true);
    const Clip& stamp = bench_->stamp();
    table_->clearSelection();
    sheet_.ids.area().forEach([&](Cell cell) {
        const bool alike = sheet_.ids[cell] == 0 || !sheet_.pictures
                               ? sheet_.roles[cell] == stamp.roles[{}] && sheet_.roles[cell] != Tile::Air
                               : sheet_.ids[cell] == withoutFlips(stamp.ids[{}]);
        if (stamp.ids.values().size() == 1 && alike) {
            table_->setCurrentIndex(cells_->index(cell.y, cell.x));
        }
    });
}

} // namespace triptych::levels
