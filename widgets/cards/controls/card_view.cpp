#include "widgets/cards/controls/card_view.h"

#include "core/cards/formats/plain_text_format.h"
#include "core/cards/numbering.h"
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
    setToolTip(tr("Drop a picture here, or double-click, to give the card its art. Drag the art to move it, and scroll "
                  "to zoom."));
    setAcceptDrops(true);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CardView::display(CardStyle style, std::optional<Card> card, std::size_t place, std::size_t side,
                       bool isProposal) {
    style_ = std::move(style);
    card_ = std::move(card);
    side_ = card_ && side < sideCount(*card_) ? side : 0;
    place_ = place;
    isProposal_ = isProposal;
    setAccessibleDescription(card_ ? toQt(formatPlainText(*style_.schema, *card_)) : QString());
    redraw();
}

QRectF CardView::cardBox() const {
    constexpr double kMargin = 7;
    const QSizeF card = geometry_.isSideways ? style_.size.transposed() : style_.size;
    const QSize size = card.scaled(width() - 2 * kMargin, height() - 2 * kMargin, Qt::KeepAspectRatio).toSize();
    return QRect(QPoint(width() - size.width(), height() - size.height()) / 2, size);
}

int CardView::pictureWidth() const {
    return std::max(1, qRound((geometry_.isSideways ? cardBox().height() : cardBox().width()) * devicePixelRatioF()));
}

void CardView::redraw() {
    if (!card_) {
        drawing_.cancel();
        picture_ = {};
        geometry_ = {};
        Q_EMIT misfitsFound({});
        update();
        return;
    }
    const auto draw = [style = style_, card = numbered(*card_, place_), side = side_,
                       width = pictureWidth()](const Job&) {
        return std::tuple(renderToRead(style, card, side, width), geometryOf(style, card, side),
                          findMisfits(style, card));
    };
    drawing_.run(draw, [this](std::tuple<QImage, SideGeometry, Findings> drawn) {
        Findings misfits;
        std::tie(picture_, geometry_, misfits) = std::move(drawn);
        hasMisfits_ = !misfits.empty();
        Q_EMIT misfitsFound(misfits);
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
    if ((geometry_.isSideways ? picture_.height() : picture_.width()) == pictureWidth()) {
        painter.drawImage(QRectF(target.topLeft(), QSizeF(picture_.size()) / devicePixelRatioF()), picture_);
    } else {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(target, picture_);
        if (!drawing_.isBusy()) { // The card has turned, or the window has moved to a screen of another scale.
            redraw();
        }
    }
    if (hasMisfits_) {
        const QString words = tr("Does not fit");
        QRectF flag(0, 0, fontMetrics().horizontalAdvance(words) + 20, 22);
        flag.moveCenter({target.center().x(), target.top() + target.height() / 5});
        painter.setPen(QPen(Qt::white, 1.5));
        painter.setBrush(QColor(0xb3261e));
        painter.drawRoundedRect(flag, 11, 11);
        painter.drawText(flag, Qt::AlignCenter, words);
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

QPointF CardView::onCard(QPointF point) const {
    const QRectF box = cardBox();
    const double across = (point.x() - box.left()) / box.width();
    const double down = (point.y() - box.top()) / box.height();
    const QPointF share = geometry_.isSideways ? QPointF(down, 1 - across) : QPointF(across, down);
    return {share.x() * style_.size.width(), share.y() * style_.size.height()};
}

const ArtWindow* CardView::artAt(QPointF point) const {
    const auto found = std::ranges::find_if(geometry_.artWindows, [&](const ArtWindow& window) {
        return card_ && window.face < card_->faces.size() && !card_->faces[window.face].art.empty() &&
               QRectF(0, 0, 1, 1).contains(window.fromCard.map(onCard(point)));
    });
    return found == geometry_.artWindows.end() ? nullptr : &*found;
}

void CardView::mousePressEvent(QMouseEvent* event) {
    if (const ArtWindow* window = artAt(event->position()); window != nullptr && event->button() == Qt::LeftButton) {
        drag_ = Drag{*window, window->fromCard.map(onCard(event->position()))};
        ++drags_;
    }
}

void CardView::mouseMoveEvent(QMouseEvent* event) {
    setCursor(drag_ ? Qt::ClosedHandCursor
                    : (artAt(event->position()) != nullptr ? Qt::OpenHandCursor : Qt::ArrowCursor));
    if (drag_) {
        const QPointF shift = drag_->window.fromCard.map(onCard(event->position())) - drag_->start;
        const auto share = [](double moved, double slack) { return slack > 1e-3 ? moved / slack : 0; };
        ArtView view = drag_->window.view;
        view.x -= share(shift.x(), drag_->window.slack.width());
        view.y -= share(shift.y(), drag_->window.slack.height());
        Q_EMIT artMoved(drag_->window.face, view.clamped(), QString("drag %1").arg(drags_));
    }
}

void CardView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_.reset();
}

void CardView::wheelEvent(QWheelEvent* event) {
    if (const ArtWindow* window = artAt(event->position())) {
        const ArtView& own = card_->faces[window->face].artView; // Newer than the window, while the wheel spins.
        ArtView view = own == ArtView() ? window->view : own;
        view.zoom *= std::pow(1.1, event->angleDelta().y() / 120.0);
        Q_EMIT artMoved(window->face, view.clamped(), "zoom");
    }
}

} // namespace triptych::cards
