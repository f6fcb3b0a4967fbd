#include "widgets/games/blend/proposal_bar.h"

#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/theme.h"
#include "widgets/games/blend/proposal_card.h"
#include "widgets/games/library/game_document.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace triptych::games {

ProposalBar::ProposalBar(QWidget* parent)
    : QWidget(parent), gallery_(new QHBoxLayout), keep_(new QPushButton(icon("check"), tr("Keep"))) {
    keep_->setObjectName("keep");
    keep_->setAccessibleName(keep_->text());
    keep_->setToolTip(tr("Add this blend to the library, or the next Expand replaces it"));
    keep_->setEnabled(false);
    gallery_->setSpacing(3);

    auto* dismiss = new QToolButton;
    dismiss->setObjectName("dismissProposals");
    dismiss->setIcon(icon("level-close"));
    dismiss->setIconSize({10, 10});
    dismiss->setAccessibleName(tr("Discard the proposals that were not kept"));
    dismiss->setToolTip(dismiss->accessibleName());
    QLayout* buttons = stacked({{dismiss, 0, Qt::AlignRight}, Stretch(), keep_}, {QMargins(), 0});
    setLayout(sideBySide({gallery_, Stretch(), buttons}, {QMargins(5, 4, 5, 4), 4}));
    connect(dismiss, &QToolButton::clicked, this, &ProposalBar::dismissed);
    connect(keep_, &QPushButton::clicked, this, &ProposalBar::keepRequested);
    hide();
}

void ProposalBar::setCompact(bool isCompact) {
    isCompact_ = isCompact;
    keep_->setText(isCompact ? "" : tr("Keep"));
    for (ProposalCard* card : std::as_const(cards_)) {
        card->setCompact(isCompact);
    }
}

void ProposalBar::clear() {
    qDeleteAll(std::exchange(cards_, {}));
    hide();
}

void ProposalBar::add(GameDocument& document) {
    auto* card = new ProposalCard(document);
    card->setObjectName(QString("proposal %1").arg(cards_.size()));
    card->setCompact(isCompact_);
    connect(card, &ProposalCard::clicked, &document, [this, &document] { Q_EMIT chosen(&document); });
    gallery_->addWidget(card);
    cards_ << card;
}

void ProposalBar::setCurrent(const GameDocument& document) {
    bool hasProposals = document.isProposal();
    for (ProposalCard* card : std::as_const(cards_)) {
        card->setChecked(card->document() == &document);
        hasProposals |= card->document() != nullptr && card->document()->isProposal();
    }
    setVisible(hasProposals);
    keep_->setEnabled(document.isProposal());
}

void ProposalBar::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(rect(), withAlpha(currentTheme().accent, 0.1));
}

} // namespace triptych::games
