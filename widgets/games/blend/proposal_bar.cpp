#include "widgets/games/blend/proposal_bar.h"

#include "core/games/expansion/invention.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/library/game_document.h"
#include "widgets/render/games/level_painter.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace triptych::games {
namespace {

constexpr QSize kThumbnail{84, 40};

/// The player, large, beside the start of its level.
QPixmap thumbnailOf(const GameGraph& game, const GameLevel& level, double pixelRatio) {
    QPixmap pixmap(kThumbnail * pixelRatio);
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(QColor(game.backdrop));
    QPainter painter(&pixmap);
    const QRect portrait(0, 0, 30, kThumbnail.height());
    if (level.columns > 0) {
        const QImage still = LevelPainter(game, level).still();
        const QRect glimpse = QRect({}, kThumbnail).adjusted(portrait.width(), 0, 0, 0);
        drawFitted(painter, glimpse,
                   still.copy(0, 0, still.height() * glimpse.width() / glimpse.height(), still.height()));
    }
    if (game.player() != kNoNode) {
        drawFitted(painter, portrait.adjusted(3, 3, -3, -3), toImage(game.nodes[game.player()].picture));
    }
    return pixmap;
}

} // namespace

ProposalBar::ProposalBar(QWidget* parent)
    : QWidget(parent), gallery_(new QHBoxLayout), note_(mutedLabel()),
      keep_(new QPushButton(icon("check"), tr("Keep"))) {
    keep_->setObjectName("keep");
    keep_->setAccessibleName(keep_->text());
    keep_->setToolTip(tr("Add this blend to the library, where it can be a source for the next"));
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    gallery_->setSpacing(2);

    auto* dismiss = new QToolButton;
    dismiss->setObjectName("dismissProposals");
    dismiss->setIcon(icon("level-close"));
    dismiss->setIconSize({10, 10});
    dismiss->setAccessibleName(tr("Discard the proposals that were not kept"));
    dismiss->setToolTip(dismiss->accessibleName());
    setLayout(sideBySide({gallery_, {note_, 1}, keep_, dismiss}, {.margins = QMargins(6, 3, 8, 3)}));
    connect(dismiss, &QToolButton::clicked, this, &ProposalBar::dismissed);
    keep_->setEnabled(false);
    connect(keep_, &QPushButton::clicked, this, &ProposalBar::keepRequested);
    hide();
}

void ProposalBar::setCompact(bool isCompact) {
    note_->setHidden(isCompact);
    keep_->setText(isCompact ? "" : tr("Keep"));
    for (const Entry& entry : entries_) {
        entry.button->setToolButtonStyle(isCompact ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextUnderIcon);
    }
}

void ProposalBar::clear() {
    for (const Entry& entry : std::exchange(entries_, {})) {
        delete entry.button;
    }
    hide();
}

void ProposalBar::add(GameDocument& document, const Trial& trial) {
    auto* button = new QToolButton;
    button->setObjectName(QString("proposal %1").arg(entries_.size()));
    button->setAccessibleName(tr("Proposed blend %1").arg(entries_.size() + 1));
    const Abilities can = measureAbilities(document.graph());
    button->setText(tr("run %1 · jump %2").arg(qRound(can.topSpeed)).arg(can.jumpHeight, 0, 'f', 1));
    button->setToolTip(plainToolTip(tr("%1. Its player runs at %2 tiles a second and jumps %3 tiles high.\n%4")
                                        .arg(button->accessibleName())
                                        .arg(can.topSpeed, 0, 'f', 1)
                                        .arg(can.jumpHeight, 0, 'f', 1)
                                        .arg(toQt(trial.verdict))));
    button->setMinimumWidth(60);
    button->setIcon(thumbnailOf(document.graph(), trial.level, devicePixelRatio()));
    button->setIconSize(kThumbnail);
    button->setCheckable(true);
    button->setStyleSheet(
        "QToolButton { font-size: 10px; padding: 0; border: 2px solid transparent; border-radius: 4px; }"
        "QToolButton:checked { border-color: palette(highlight); }");
    connect(button, &QToolButton::clicked, &document, [this, &document] { Q_EMIT chosen(&document); });
    connect(&document, &QObject::destroyed, button, &QWidget::hide);
    gallery_->addWidget(button);
    entries_.push_back({&document, button});
    setCompact(note_->isHidden());
}

void ProposalBar::setCurrent(const GameDocument& document) {
    bool isListed = false;
    bool hasProposals = document.isProposal();
    for (const Entry& entry : entries_) {
        entry.button->setChecked(entry.document == &document);
        isListed |= entry.document == &document;
        hasProposals |= entry.document && entry.document->isProposal();
    }
    setVisible(hasProposals);
    keep_->setVisible(document.isProposal());
    keep_->setEnabled(document.isProposal());
    if (document.isProposal()) {
        note_->setText(tr("Keep it, or the next Expand replaces it."));
    } else {
        note_->setText(isListed ? tr("Kept: it is in the library.") : tr("Proposed blends. Click one to see it."));
    }
}

void ProposalBar::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(rect(), withAlpha(currentTheme().accent, 0.1));
}

} // namespace triptych::games
