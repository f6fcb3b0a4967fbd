#include "widgets/cards/controls/card_view.h"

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
    redraw();
}

QRectF CardView::cardBox() const {
    constexpr double kMargin = 7;
    const QSize size = kCardSize.scaled(width() - 2 * kMargin, height() - 2 * kMargin, Qt::KeepAspectRatio).toSize();
    return QRect(QPoint(width() - size.width(), height() - size.height()) / 2, size);
}

int CardView::pictureWidth() const {
    return std::max(1, qRound(cardBox().width() * devicePixelRatioF()));
}

void CardView::redraw() {
    if (!card_) {
        drawing_.cancel();
        picture_ = {};
        update();
        return;
    }
    drawing_.run([style = style_, card = *card_, side = side_,
                  width = pictureWidth()](const Job&) { return renderCard(style, card, side, width); },
                 [this](QImage picture) {
                     picture_ = std::move(picture);
                     update();
                 });
}

void CardView::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void CardView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF target = cardBox();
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
    if (picture_.width() == pictureWidth()) {
        painter.drawImage(QRectF(target.topLeft(), QSizeF(picture_.size()) / devicePixelRatioF()), picture_);
        return;
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(target, picture_);
    if (!drawing_.isBusy()) { // The window has moved to a screen of another scale.
        redraw();
    }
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
