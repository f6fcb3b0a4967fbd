#include "widgets/levels/dialogs/roles_dialog.h"

#include "core/levels/map/roles.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <functional>
#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kSwatchSize = 24;
enum Column : std::uint8_t { NameColumn, RoleColumn };

QString labelOf(const Map& map, Tile role) {
    return role == Tile::Air ? RolesDialog::tr("Decoration") : toQt(map.game->kind(role).label);
}

} // namespace

RolesDialog::RolesDialog(Map map, MapPainter& painter, QWidget* parent)
    : QDialog(parent), map_(std::move(map)), painter_(&painter), tree_(new QTreeWidget), choice_(new QComboBox) {
    setWindowTitle(tr("Roles"));
    resize(560, 560);
    tree_->setObjectName("roleList");
    tree_->setHeaderLabels({tr("Layer, tile or object"), tr("Counts as")});
    tree_->header()->setSectionResizeMode(QHeaderView::Stretch);
    tree_->setIconSize({kSwatchSize, kSwatchSize});
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    for (const Layer& layer : map_.layers | std::views::reverse) {
        listLayer(layer);
    }
    tree_->expandAll();
    showRoles();

    choice_->setObjectName("roleChoice");
    choice_->setAccessibleName(tr("Role of the selected rows"));
    choice_->setPlaceholderText(tr("Make the selected rows count as…"));
    choice_->setEnabled(false);
    choice_->addItem(tr("As guessed"));
    for (const auto& [index, kind] : std::views::enumerate(map_.game->kinds)) {
        if (const auto role = static_cast<Tile>(index); !kind.has(Unplaced)) {
            choice_->addItem(swatch(0, role), labelOf(map_, role), toQt(kind.key));
        }
    }
    connect(choice_, &QComboBox::activated, this, &RolesDialog::assign);
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] {
        choice_->setEnabled(!tree_->selectedItems().isEmpty());
        choice_->setCurrentIndex(-1);
    });

    QLabel* note = mutedLabel(
        tr("Ratings, the solver and Play see only roles. A layer's role goes to those of its tiles that have "
           "none. Your corrections, in bold, are kept in a .triptych file beside the map."));
    note->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{note, tree_, choice_, buttons}) {
        layout->addWidget(part);
    }
}

void RolesDialog::listLayer(const Layer& layer) {
    if (layer.kind == Layer::Kind::Scenery) {
        return;
    }
    auto* parent = new QTreeWidgetItem(tree_, {toQt(layer.name)});
    subjects_.push_back({roleKeyOf(layer), parent, [this, &layer] { return roleOf(map_, layer, MapObject{}); }});
    std::set<std::string> listed;
    const auto add = [&](const std::string& key, TileId id, std::function<Tile()> role) {
        if (listed.insert(key).second) {
            auto* item = new QTreeWidgetItem(parent, {toQt(key.substr(key.find(':') + 1))});
            if (id != 0 && map_.hasOwnArt()) {
                item->setText(NameColumn, labelOf(map_, role()));
            }
            item->setIcon(NameColumn, swatch(id, role()));
            subjects_.push_back({key, item, std::move(role)});
        }
    };
    std::set<TileId> used;
    layer.cells.area().forEach([&](Cell cell) { used.insert(withoutFlips(layer.cells.at(cell))); });
    for (const TileId id : used) {
        if (const TileKind* kind = map_.kindOf(id)) {
            add(kind->key(), id, [this, &layer, id] { return roleOf(map_, layer, id); });
        }
    }
    for (const MapObject& object : layer.objects) {
        add(roleKeyOf(map_, layer, object), object.tile,
            [this, &layer, &object] { return roleOf(map_, layer, object); });
    }
}

void RolesDialog::assign(int choice) {
    for (const Subject& subject : subjects_) {
        if (subject.item->isSelected() && choice == 0) {
            map_.roles.erase(subject.key);
        } else if (subject.item->isSelected()) {
            map_.roles[subject.key] = choice_->itemData(choice).toString().toStdString();
        }
    }
    showRoles();
}

void RolesDialog::showRoles() {
    std::map<Tile, QIcon> icons;
    for (const auto& [key, item, roleNow] : subjects_) {
        const Tile role = roleNow();
        const bool corrected = map_.roles.contains(key);
        const bool leftToContents = item->parent() == nullptr && role == Tile::Air && !corrected;
        QFont font = tree_->font();
        font.setBold(corrected);
        item->setFont(RoleColumn, font);
        item->setText(RoleColumn, leftToContents ? QString() : labelOf(map_, role));
        item->setIcon(RoleColumn, icons.contains(role) ? icons[role] : icons[role] = swatch(0, role));
    }
}

QIcon RolesDialog::swatch(TileId id, Tile role) const {
    QPixmap picture(QSize(kSwatchSize, kSwatchSize) * devicePixelRatioF());
    picture.setDevicePixelRatio(devicePixelRatioF());
    picture.fill(Qt::transparent);
    if (id != 0 || role != Tile::Air) {
        QPainter painter(&picture);
        painter_->paintSwatch(painter, map_, id, role, {0, 0, kSwatchSize, kSwatchSize});
    }
    return picture;
}

} // namespace triptych::levels
