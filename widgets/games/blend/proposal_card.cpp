#include "widgets/games/blend/proposal_card.h"

#include "core/games/explain/description.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/library/game_document.h"
#include "widgets/render/games/game_html.h"
#include "widgets/render/games/level_painter.h"

#include <QPainter>

namespace triptych::games {
namespace {

constexpr int kGlimpse = 42;
constexpr int kTitleHeight = 18;
constexpr int kPadding = 5;

/// The player where its level starts, or alone while there is none.
QImage glimpseOf(const GameGraph& game, const std::optional<GameLevel>& level) {
    constexpr int kTilesAcross = 4;
    if (level) {
        return LevelPainter(game, *level).opening(QSize(kTilesAcross, kTilesAcross) * game.tileSize);
    }
    return game.player() == kNoNode ? QImage() : toImage(game.nodes[game.player()].picture);
}

} // namespace

ProposalCard::ProposalCard(GameDocument& document, QWidget* parent) : QAbstractButton(parent), document_(&document) {
    setCheckable(true);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&document, &GameDocument::changed, this, &ProposalCard::refresh);
    connect(&document.playtest(), &Playtest::changed, this, &ProposalCard::refresh);
    connect(&document, &QObject::destroyed, this, &QWidget::hide);
    refresh();
}

void ProposalCard::refresh() {
    const Playtest& test = document_->playtest();
    const Description description = describeGame(document_->game());
    appraisal_ = test.appraisal();
    isUnplayable_ = test.trial() && !test.trial()->playable;
    glimpse_ = glimpseOf(document_->graph(), test.level());
    setAccessibleName(toQt(description.name));
    setAccessibleDescription(toQt(description.paragraph));
    setToolTip("<p><b>" + html::escaped(description.name) + "</b></p>" + html::paragraph(description.paragraph) +
               (appraisal_ ? html::scores(*appraisal_) : QString()));
    update();
}

void ProposalCard::setCompact(bool isCompact) {
    isCompact_ = isCompact;
    updateGeometry();
    update();
}

QSize ProposalCard::sizeHint() const {
    return isCompact_ ? QSize(kGlimpse, kGlimpse) + 2 * QSize(kPadding, kPadding)
                      : QSize(160, kTitleHeight + kGlimpse + 2 * kPadding - 2);
}

QSize ProposalCard::minimumSizeHint() const {
    return {kGlimpse + 2 * kPadding, sizeHint().height()};
}

void ProposalCard::paintEvent(QPaintEvent*) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isChecked() ? QPen(theme.accent, 2)
                               : QPen(underMouse() || hasFocus() ? theme.accent : theme.border));
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
    const QRect picture(kPadding, height() - kPadding - kGlimpse, kGlimpse, kGlimpse);
    drawFitted(painter, picture, glimpse_);
    if (isCompact_) {
        return;
    }
    QFont small = font();
    small.setPixelSize(11);
    small.setWeight(QFont::DemiBold);
    painter.setFont(small);
    painter.setPen(isUnplayable_ ? theme.bad : theme.text);
    const QRect title(kPadding + 1, 2, width() - 2 * kPadding - 1, kTitleHeight);
    const QString name = isUnplayable_ ? tr("Not playable: %1").arg(accessibleName()) : accessibleName();
    painter.drawText(title, Qt::AlignVCenter, painter.fontMetrics().elidedText(name, Qt::ElideRight, title.width()));
    small.setPixelSize(10);
    small.setWeight(QFont::Normal);
    painter.setFont(small);
    paintScores(painter, {picture.topRight() + QPoint(kPadding, 0), QPoint(width() - kPadding - 1, picture.bottom())});
}

void ProposalCard::paintScores(QPainter& painter, const QRect& box) const {
    const Theme theme = currentTheme();
    QRect line(box.topLeft(), QSize(box.width(), box.height() / 3 - 1));
    for (const html::Score& score : html::scoreKinds()) {
        const float value = appraisal_ ? (*appraisal_).*score.value : 0;
        painter.fillRect(line, withAlpha(theme.muted, 0.1));
        painter.fillRect(line.adjusted(0, 0, -qRound(static_cast<float>(line.width()) * (1 - value)), 0),
                         withAlpha(theme.accent, 0.25));
        painter.setPen(theme.text);
        if (box.width() >= 70) {
            painter.drawText(line.adjusted(3, 0, 0, 0), Qt::AlignVCenter, score.name);
        }
        painter.drawText(line.adjusted(0, 0, -3, 0), Qt::AlignVCenter | Qt::AlignRight,
                         appraisal_ ? QString::number(value, 'f', 2) : "…");
        line.translate(0, line.height() + 1);
    }
}

} // namespace triptych::games
