#include "widgets/cards/draft/pack_view.h"

#include "core/cards/numbering.h"
#include "core/common/mapped.h"
#include "widgets/cards/controls/card_grid.h"
#include "widgets/cards/controls/card_view.h"
#include "widgets/common/layout.h"

namespace triptych::cards {

PackView::PackView(const CardSet& set, int cardWidth, QWidget* below, QWidget* parent)
    : QWidget(parent), set_(&set), grid_(new CardGrid(cardWidth)), front_(new CardView), back_(new CardView) {
    grid_->setObjectName("pack");
    grid_->setAccessibleName(tr("The booster"));
    for (CardView* view : {front_, back_}) {
        view->setAcceptDrops(false);
        view->setToolTip({});
        view->setFixedWidth(290);
        view->setMinimumHeight(200);
    }
    QBoxLayout* left = stacked({{grid_, 1}});
    if (below != nullptr) {
        left->addWidget(below);
    }
    setLayout(sideBySide({{left, 1}, stacked({front_, back_})}, {QMargins()}));
    setFocusProxy(grid_);
    connect(grid_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            enlarge(cards_.at(row));
        }
    });
}

void PackView::setPack(const Pile& cards) {
    grid_->setCards(CardStyle::of(*set_),
                    mapped(cards, [this](std::size_t card) { return numbered(set_->cards.at(card), card); }), 0);
    cards_ = cards;
    grid_->setCurrentRow(0);
}

void PackView::enlarge(std::size_t card) {
    const Card& shown = set_->cards.at(card);
    front_->display(CardStyle::of(*set_), shown, card, 0, false);
    back_->setVisible(sideCount(shown) > 1);
    if (sideCount(shown) > 1) {
        back_->display(CardStyle::of(*set_), shown, card, 1, false);
    }
}

} // namespace triptych::cards
