#include "widgets/cards/draft/draft_dialog.h"

#include "core/cards/set_survey.h"
#include "widgets/cards/controls/card_grid.h"
#include "widgets/cards/draft/pack_view.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/frame_colors.h"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace triptych::cards {
namespace {

/// Picks lie in columns by their cost, and then one for those without.
constexpr int kCosts = 6;

QTableWidget* picksTable() {
    auto* table = new QTableWidget(0, kCosts + 1);
    table->setObjectName("picks");
    table->setAccessibleName(DraftDialog::tr("Your picks, by cost"));
    table->setHorizontalHeaderLabels({"0–1", "2", "3", "4", "5", "6+", DraftDialog::tr("No cost")});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(20);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setIconSize({10, 10});
    table->setFixedHeight(215);
    return table;
}

} // namespace

DraftDialog::DraftDialog(const CardSet& set, DraftPool pool, std::uint64_t seed, QWidget* parent)
    : QDialog(parent), set_(&set), pool_(std::move(pool)), seeds_(seed), draft_(pool_, seeds_.next()),
      heading_(new QLabel), picks_(picksTable()), pack_(new PackView(set, 122, picks_)),
      hint_(new QPushButton(tr("What Would a &Bot Take?"))), pick_(primaryButton({})) {
    setWindowTitle(tr("Draft Against the Bots"));
    resize(1230, 670);
    heading_->setObjectName("turn");
    heading_->setTextFormat(Qt::PlainText);
    hint_->setObjectName("hint");
    pick_->setObjectName("pick");
    auto* close = new QPushButton(tr("Close"));
    for (QPushButton* button : {hint_, close, pick_}) {
        button->setAutoDefault(false); // Enter activates the current card.
    }
    setLayout(
        stacked({heading_, {pack_, 1}, sideBySide({{mutedLabel(toQt(kNoGamesPlayed)), 1}, hint_, close, pick_})}));
    pack_->setFocus();

    connect(pick_, &QPushButton::clicked, this, [this] {
        if (draft_.isOver()) {
            draft_ = BoosterDraft(pool_, seeds_.next());
            showPack();
        } else {
            pick();
        }
    });
    connect(&pack_->grid(), &QListWidget::activated, this, &DraftDialog::pick, Qt::QueuedConnection);
    connect(hint_, &QPushButton::clicked, this, [this] {
        pack_->grid().setCurrentRow(static_cast<int>(draft_.advice()));
        pack_->setFocus();
    });
    connect(picks_, &QTableWidget::currentItemChanged, this, [this](const QTableWidgetItem* item) {
        if (item != nullptr) {
            pack_->enlarge(item->data(Qt::UserRole).toULongLong());
        }
    });
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    showPack();
}

void DraftDialog::pick() {
    if (const int row = pack_->grid().currentRow(); row >= 0 && !draft_.isOver()) {
        draft_.pick(row);
        showPack();
    }
}

void DraftDialog::showPack() {
    showPicks();
    hint_->setVisible(!draft_.isOver());
    pick_->setText(draft_.isOver() ? tr("Draft Again") : tr("Take This Card"));
    if (draft_.isOver()) {
        showDeck();
        return;
    }
    heading_->setText(tr("Booster %1 of %2, pick %3. Double-click a card, or press Enter, to take it.")
                          .arg(draft_.round() + 1)
                          .arg(kRounds)
                          .arg(draft_.turn() + 1));
    pack_->setPack(draft_.packOf(0));
}

void DraftDialog::showPicks() {
    picks_->setRowCount(0);
    std::array<int, kCosts + 1> rows{};
    for (const std::size_t card : draft_.picksOf(0)) {
        const Face& face = set_->cards[card].front();
        const std::optional<int> cost = costOf(*set_->schema, face);
        const int column = cost ? std::clamp(*cost, 1, kCosts) - 1 : kCosts;
        auto* item = new QTableWidgetItem(toQt(nameOfSide(*set_, card, 0)));
        item->setData(Qt::DecorationRole, frameColorsOf(*set_->schema, face).sky);
        item->setData(Qt::UserRole, QVariant::fromValue(card));
        picks_->setRowCount(std::max(picks_->rowCount(), rows[column] + 1));
        picks_->setItem(rows[column]++, column, item);
    }
}

void DraftDialog::showDeck() {
    const Deck deck = draft_.deckOf(0);
    int stronger = 0;
    for (int seat = 1; seat < kSeats; ++seat) {
        stronger += static_cast<int>(draft_.deckOf(seat).strength > deck.strength);
    }
    heading_->setText(tr("Your best deck is %1, with these %2 spells. The judge gives it %L3 of 5, which is place %4 "
                         "of %5 at this table.")
                          .arg(toQt(pool_.decks[deck.kind]))
                          .arg(deck.spells.size())
                          .arg(deck.strength, 0, 'f', 2)
                          .arg(stronger + 1)
                          .arg(kSeats));
    pack_->setPack(deck.spells);
}

} // namespace triptych::cards
