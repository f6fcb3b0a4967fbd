#include "widgets/levels/roles/role_review.h"

#include "core/common/views.h"
#include "core/levels/map/roles.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/dialogs/scope_box.h"
#include "widgets/levels/roles/guess_overlay.h"
#include "widgets/levels/roles/guess_row.h"
#include "widgets/levels/roles/role_look.h"
#include "widgets/levels/roles/role_menu.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollBar>
#include <QSettings>

namespace triptych::levels {
namespace {

constexpr auto kReviewedSetting = "levels/reviewed";
constexpr int kMostRemembered = 500;

struct Hit {
    const Layer* layer = nullptr;
    const MapObject* object = nullptr;
};

/// The smallest object at a point, which is in tiles.
Hit objectAt(const Map& map, QPointF point) {
    Hit hit;
    double least = std::numeric_limits<double>::max();
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            QPolygonF outline;
            for (const auto [x, y] : object.polygon()) {
                outline.append({(x + layer.offset.x) / map.tileWidth, (y + layer.offset.y) / map.tileHeight});
            }
            const QRectF bounds = outline.boundingRect();
            const double area = bounds.width() * bounds.height();
            const auto standsThere = [&] {
                return std::ranges::contains(cellsOf(map, layer, object, roleOf(map, layer, object)),
                                             Cell{qFloor(point.x()), qFloor(point.y())});
            };
            if (area <= least && bounds.adjusted(-1, -1, 1, 1).contains(point) &&
                (outline.containsPoint(point, Qt::OddEvenFill) || standsThere())) {
                hit = {&layer, &object};
                least = area;
            }
        }
    }
    return hit;
}

bool covers(const RoleGuess& guess, const std::string& key) {
    return guess.key == key || std::ranges::contains(guess.alike, key);
}

} // namespace

RoleReview::RoleReview(LevelCanvas& canvas, MapPainter& painter, QWidget* parent)
    : QWidget(parent), canvas_(&canvas), painter_(&painter), overlay_(new GuessOverlay(canvas)), note_(mutedLabel()),
      list_(new QListWidget), scope_(new ScopeBox), confirmAll_(new QPushButton(tr("Confirm These"))) {
    setObjectName("roleReview");
    setFixedWidth(280);
    auto* rows = new GuessRow(list_);
    list_->setObjectName("guessList");
    list_->setAccessibleName(tr("Roles of layers, tiles and objects"));
    list_->setItemDelegate(rows);
    list_->setResizeMode(QListView::Adjust);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Or it would change the width that made it come.
    confirmAll_->setObjectName("confirmGuesses");
    confirmAll_->setToolTip(plainToolTip(tr("Confirms every guess that has a question mark.")));
    QPushButton* done = primaryButton(tr("Done"));
    done->setObjectName("endReview");
    setLayout(stacked({headingLabel(tr("Roles")), note_, list_, scope_, sideBySide({confirmAll_, done})},
                      {QMargins(8, 10, 8, 8)}));

    const auto guessIn = [this](int row) { return std::span(overlay_->guesses()).subspan(row, 1); };
    // Queued, because a correction refills the list that is still handling the click.
    connect(rows, &GuessRow::confirmClicked, this, [=, this](int row) { confirm(guessIn(row)); }, Qt::QueuedConnection);
    connect(rows, &GuessRow::roleClicked, this,
            [=, this](int row, QPoint at) { offerRoles(guessIn(row), nullptr, at); });
    connect(list_, &QListWidget::itemActivated, this, [=, this](const QListWidgetItem* item) {
        offerRoles(guessIn(list_->row(item)), nullptr, list_->mapToGlobal(list_->visualItemRect(item).center()));
    });
    connect(list_, &QListWidget::currentRowChanged, this, &RoleReview::showCurrent);
    connect(overlay_, &GuessOverlay::clicked, this, &RoleReview::offerRolesAt);
    connect(confirmAll_, &QPushButton::clicked, this, [this] { confirm(overlay_->guesses()); });
    connect(done, &QPushButton::clicked, this, &RoleReview::end);
}

bool RoleReview::isDue(const LevelDocument& level) {
    const Map& map = level.map();
    QSettings settings;
    if (!map.isForeign() || level.path().empty() || !settings.value(kUnaskedSetting, true).toBool()) {
        return false;
    }
    const QString itself = toQt(level.path().string() + "/" + level.part());
    const QString game = toQt(level.path().parent_path().string());
    QStringList reviewed = settings.value(kReviewedSetting).toStringList();
    const bool isNewGame = map.roles.empty() && !reviewed.contains(game);
    if (reviewed.contains(itself) || !(isNewGame || std::ranges::any_of(listGuesses(map), &RoleGuess::doubtful))) {
        return false;
    }
    reviewed.removeAll(game);
    settings.setValue(kReviewedSetting, QStringList{itself, game} + reviewed.mid(0, kMostRemembered));
    return true;
}

void RoleReview::begin(LevelDocument& level, const std::filesystem::path& project) {
    end();
    level_ = &level;
    connect(&level, &LevelDocument::mapChanged, this, &RoleReview::refresh);
    connect(&level, &Document::stateChanged, this, [this, &level, file = level.path()] {
        if (level.path() != file) {
            end(); // It may belong to another project now.
        }
    });
    scope_->offer(level.path(), project, level.map().isForeign() || !projectFolderOf(level.path()).empty());
    list_->clear();
    refresh();
    overlay_->show();
    Q_EMIT toggled();
}

void RoleReview::end() {
    if (const QPointer<LevelDocument> level = std::exchange(level_, nullptr)) {
        level->disconnect(this);
        overlay_->hide();
        Q_EMIT toggled();
    }
}

void RoleReview::refresh() {
    const Map& map = level_->map();
    const int scrolled = list_->verticalScrollBar()->value();
    const int row = list_->currentRow();
    const QSignalBlocker blocker(list_);
    list_->clear();
    overlay_->setGuesses(map, listGuesses(map));
    for (const RoleGuess& guess : overlay_->guesses()) {
        const QString role = nameOfRole(*map.game, guess.role);
        const QString reason = guess.confirmed ? tr("As you said.") : toQt(guess.reason);
        auto* item = new QListWidgetItem(swatchOf(*painter_, map, guess.tile, guess.role), toQt(guess.label), list_);
        item->setData(GuessRow::RoleName, role);
        item->setData(GuessRow::RoleColour, tintOf(*map.game, guess.role));
        item->setData(GuessRow::Reason, reason);
        item->setData(GuessRow::IsDoubtful, guess.doubtful);
        item->setData(Qt::AccessibleDescriptionRole, role + ". " + reason);
    }
    list_->setCurrentRow(row, QItemSelectionModel::NoUpdate);
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    const auto doubts = std::ranges::count_if(overlay_->guesses(), &RoleGuess::doubtful);
    const QString count = doubts == 1 ? tr("One guess needs a look.") : tr("%1 guesses need a look.").arg(doubts);
    note_->setText((doubts == 0 ? tr("Nothing is in doubt.") : count) + " " +
                   tr("To change a role, click it here or on the map."));
    confirmAll_->setEnabled(doubts > 0);
}

void RoleReview::showCurrent() {
    const int row = list_->currentRow();
    overlay_->setCurrent(row);
    if (row < 0) {
        return;
    }
    const std::vector<Cell>& cells = overlay_->guesses().at(row).cells;
    const auto middleOf = [](Cell cell) { return QPointF(cell.x + 0.5, cell.y + 0.5); };
    const QRectF view = canvas_->visibleCells();
    if (!cells.empty() && std::ranges::none_of(cells, [&](Cell cell) { return view.contains(middleOf(cell)); })) {
        canvas_->centreOn(middleOf(cells.front()));
    }
}

void RoleReview::offerRolesAt(QPointF point, int label, QPoint onScreen) {
    const Map& map = level_->map();
    const auto [layer, object] = objectAt(map, point);
    const Cell cell{qFloor(point.x()), qFloor(point.y())};
    // What was labelled, then what plays a part, then what is small: a coin comes before the sky behind it.
    std::vector<std::tuple<bool, bool, bool, std::size_t, int>> ranked;
    const auto isOfObject = [&](const RoleGuess& guess) {
        return object != nullptr &&
               (covers(guess, ownRoleKeyOf(*object)) || covers(guess, roleKeyOf(map, *layer, *object)));
    };
    for (const auto& [index, guess] : enumerated(overlay_->guesses())) {
        if (isOfObject(guess) || std::ranges::contains(guess.cells, cell)) {
            ranked.emplace_back(index != label, guess.role == Tile::Air && !guess.doubtful, !isOfObject(guess),
                                guess.cells.size(), static_cast<int>(index));
        }
    }
    std::ranges::sort(ranked);
    std::vector<RoleGuess> here;
    for (const int index : std::views::elements<4>(ranked)) {
        here.push_back(overlay_->guesses()[index]);
    }
    if (!here.empty()) {
        const int row = std::get<4>(ranked.front());
        const QSignalBlocker blocker(list_); // The map must stay where it is.
        list_->setCurrentRow(row);
        overlay_->setCurrent(row);
        offerRoles(here, isOfObject(here.front()) ? object : nullptr, onScreen);
    }
}

void RoleReview::offerRoles(std::span<const RoleGuess> guesses, const MapObject* object, QPoint onScreen) {
    auto* menu = new RoleMenu(level_->map(), guesses, object, *painter_, this);
    connect(menu, &RoleMenu::chosen, this, &RoleReview::correct);
    menu->popup(onScreen);
}

void RoleReview::confirm(std::span<const RoleGuess> guesses) {
    Roles corrections;
    for (const RoleGuess& guess : guesses) {
        if (guess.doubtful && isOn()) {
            corrections.merge(confirmationOf(level_->map(), guess));
        }
    }
    correct(corrections);
}

void RoleReview::correct(const Roles& corrections) {
    if (isOn()) {
        attempt(this, tr("The role could not be stored."),
                [&] { level_->correctRoles(tr("Change Roles"), corrections, scope_->project()); });
    }
}

} // namespace triptych::levels
