#include "widgets/levels/panels/tile_sheet.h"

#include "core/levels/map/roles.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace triptych::levels {
namespace {

constexpr int kLooseCellSize = 33;
constexpr int kLeastSheetCellSize = 22;
constexpr int kMostSheetCellSize = 48;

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

/// The game's own kinds that this map can hold: text needs a symbol for each.
std::vector<Tile> ownKindsFor(const Map& map) {
    std::vector<Tile> own = map.game->ownKinds();
    std::erase_if(own,
                  [&](Tile tile) { return map.source->format == MapFormat::Text && map.game->kind(tile).symbol == 0; });
    return own;
}

std::vector<TileId> tilesOf(const Map& map, const std::string& set) {
    std::vector<TileId> ids;
    for (const auto& [id, kind] : *map.catalog) {
        if (kind.offered && kind.set == set) {
            ids.push_back(id);
        }
    }
    if (map.hasOwnArt()) {
        std::ranges::stable_sort(ids, {}, [&](TileId id) { return map.kindOf(id)->role; });
    } else if (map.source->format == MapFormat::Ldtk) { // Its pictures are numbered as they were met.
        std::ranges::stable_sort(ids, {}, [&](TileId id) {
            const Area area = map.kindOf(id)->picture.value_or(Picture{}).area;
            return std::pair(area.y, area.x);
        });
    }
    return ids;
}

/// Nothing unless the tiles are cut from one image.
std::optional<int> columnsInImage(const Map& map, const std::vector<TileId>& ids) {
    std::set<int> lefts;
    std::set<std::filesystem::path> files;
    for (const TileId id : ids) {
        if (const auto& picture = map.kindOf(id)->picture; picture && !picture->area.empty()) {
            lefts.insert(picture->area.x);
            files.insert(picture->file);
        }
    }
    return files.size() == 1 && lefts.size() > 1 ? std::optional(static_cast<int>(lefts.size())) : std::nullopt;
}

} // namespace

class TileSheet::Swatches : public QStyledItemDelegate {
public:
    Swatches(TileSheet& view, MapPainter& painter) : QStyledItemDelegate(&view), view_(&view), painter_(&painter) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Clip& sheet = view_->sheet_;
        const Cell cell{index.column(), index.row()};
        const int inset = view_->isLoose_ ? 3 : 0;
        if (sheet.ids.at(cell) != 0 || sheet.roles.at(cell) != Tile::Air) {
            painter_->paintSwatch(*painter, view_->bench_->document().map(), sheet.ids[cell], sheet.roles[cell],
                                  option.rect.adjusted(inset, inset, -inset, -inset));
        }
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(QPen(currentTheme().accent, 2));
            painter->setBrush(withAlpha(currentTheme().accent, 0.15));
            painter->drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), inset, inset);
        }
    }

private:
    TileSheet* view_;
    MapPainter* painter_;
};

TileSheet::TileSheet(Workbench& bench, MapPainter& painter) : bench_(&bench), cells_(new QStandardItemModel(this)) {
    setObjectName("palette");
    setAccessibleName(tr("Tiles"));
    setModel(cells_);
    setItemDelegate(new Swatches(*this, painter));
    setSelectionMode(ContiguousSelection);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setShowGrid(false);
    setTabKeyNavigation(false);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->hide();
        header->setMinimumSectionSize(1);
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TileSheet::makeStamp);
    connect(&bench, &Workbench::stampChanged, this, &TileSheet::markStamp);
}

void TileSheet::showSet(std::optional<std::string> set) {
    set_ = std::move(set);
    fill();
}

int TileSheet::looseColumns() const {
    return std::max(1, (contentsRect().width() - verticalScrollBar()->sizeHint().width()) / kLooseCellSize);
}

void TileSheet::fill() {
    const LevelDocument& document = bench_->document();
    const Map& map = document.map();
    const Layer none;
    const Layer& layer = document.activeLayer() < map.layers.size() ? map.layers[document.activeLayer()] : none;
    const std::vector<TileId> ids = set_ ? tilesOf(map, *set_) : std::vector<TileId>();
    // A map in Triptych's art has no other page to show the game's own kinds on.
    std::vector<Tile> pieces = !set_ || map.hasOwnArt() ? ownKindsFor(map) : std::vector<Tile>();
    if (!set_) {
        pieces.insert_range(pieces.begin(), kPieces);
    }
    const std::optional<int> fixedColumns = columnsInImage(map, ids);
    const int columns = fixedColumns.value_or(looseColumns());
    const auto count = static_cast<int>(ids.size() + pieces.size());
    isLoose_ = !fixedColumns;
    sheet_ = Clip::copy(map, layer, {-columns, 0, columns, (count + columns - 1) / columns}); // Empty, and of its kind.
    {
        const QScopedValueRollback choosing(choosing_, true);
        cells_->clear();
    }
    cells_->setRowCount(sheet_.ids.height());
    cells_->setColumnCount(columns);
    sheet_.ids.area().forEach([&](Cell cell) {
        const std::size_t index = (cell.y * columns) + cell.x;
        auto* item = new QStandardItem;
        item->setEnabled(std::cmp_less(index, count));
        if (item->isEnabled()) {
            sheet_.ids[cell] = index < ids.size() ? ids[index] : 0;
            sheet_.roles[cell] = index < ids.size() ? roleOf(map, layer, ids[index]) : pieces[index - ids.size()];
            const TileKind* kind = map.kindOf(sheet_.ids[cell]);
            const QString role = toQt(map.game->kind(sheet_.roles[cell]).label);
            item->setAccessibleText(kind == nullptr || map.hasOwnArt() ? role : toQt(kind->name) + ": " + role);
            item->setToolTip(plainToolTip(item->accessibleText()));
        }
        cells_->setItem(cell.y, cell.x, item);
    });
    fitCells();
    markStamp();
}

void TileSheet::fitCells() {
    const int room = contentsRect().width() - verticalScrollBar()->sizeHint().width();
    const int fitted = std::clamp(room / std::max(1, sheet_.ids.width()), kLeastSheetCellSize, kMostSheetCellSize);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setDefaultSectionSize(isLoose_ ? kLooseCellSize : fitted);
    }
}

void TileSheet::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (isLoose_ && !sheet_.empty() && sheet_.ids.width() != looseColumns()) {
        fill();
    } else {
        fitCells();
    }
}

void TileSheet::makeStamp() {
    const QModelIndexList selected = selectionModel()->selectedIndexes();
    if (choosing_ || selected.isEmpty()) {
        return;
    }
    const auto [first, last] = std::ranges::minmax(selected, std::less{});
    const Area area = Area::spanning({first.column(), first.row()}, {last.column(), last.row()});
    const QScopedValueRollback choosing(choosing_, true);
    Clip stamp = sheet_;
    stamp.ids = sheet_.ids.cropped(area);
    stamp.roles = sheet_.roles.cropped(area);
    bench_->setStamp(stamp);
}

void TileSheet::markStamp() {
    if (choosing_) {
        return;
    }
    const QScopedValueRollback choosing(choosing_, true);
    const Clip& stamp = bench_->stamp();
    clearSelection();
    sheet_.ids.area().forEach([&](Cell cell) {
        const bool byRole = sheet_.ids[cell] == 0 ? stamp.ids[{}] == 0 : bench_->document().map().hasOwnArt();
        const bool alike = byRole ? sheet_.roles[cell] == stamp.roles[{}] && sheet_.roles[cell] != Tile::Air
                                  : sheet_.ids[cell] != 0 && sheet_.ids[cell] == withoutFlips(stamp.ids[{}]);
        if (stamp.ids.values().size() == 1 && alike && !bench_->terrain()) {
            setCurrentIndex(cells_->index(cell.y, cell.x));
        }
    });
}

} // namespace triptych::levels
