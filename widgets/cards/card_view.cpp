#include "widgets/cards/card_view.h"

#include "core/cards/formats/plain_text_format.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QDropEvent>
#include <QImageReader>
#include <QMimeData>
#include <QPainter>

namespace triptych::cards {
namespace {

QString imageFileIn(const QMimeData& data) {
    const QString file = data.urls().value(0).toLocalFile();
    return QImageReader::imageFormat(file).isEmpty() ? QString() : file;
}

} // namespace

CardView::CardView(QWidget* parent) : QWidget(parent) {
    setObjectName("cardView");
    setAccessibleName(tr("The drawn card"));
    setToolTip(tr("Drop a picture here, or double-click, to give the card its art."));
    setAcceptDrops(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CardView::display(CardStyle style, std::optional<Card> card, std::size_t side, bool isProposal) {
    style_ = std::move(style);
    card_ = std::move(card);
    side_ = card_ && side < sideCount(*card_) ? side : 0;
    isProposal_ = isProposal;
    setAccessibleDescription(card_ ? toQt(formatPlainText(*style_.schema, *card_)) : QString());
    update();
}

void CardView::paintEvent(QPaintEvent* /*event*/) {
    constexpr double kMargin = 7;
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF target({}, kCardSize.scaled(width() - 2 * kMargin, height() - 2 * kMargin, Qt::KeepAspectRatio));
    target.moveCenter(QRectF(rect()).center());
    const double radius = target.width() * 0.05;
    if (!card_) {
        painter.setPen(QPen(theme.muted, 1, Qt::DashLine));
        painter.drawRoundedRect(target, radius, radius);
        painter.drawText(target, Qt::AlignCenter, tr("No card is selected."));
        return;
    }
    if (isProposal_) {
        painter.setPen(QPen(theme.accent, 2.5, Qt::DashLine));
        painter.drawRoundedRect(target.adjusted(-4, -4, 4, 4), radius + 4, radius + 4);
    }
    paintCard(painter, target, style_, *card_, side_);
}

void CardView::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(card_ && !imageFileIn(*event->mimeData()).isEmpty());
}

void CardView::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    Q_EMIT artDropped(imageFileIn(*event->mimeData()));
}

void CardView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    Q_EMIT artRequested();
}

} // namespace triptych::cards
