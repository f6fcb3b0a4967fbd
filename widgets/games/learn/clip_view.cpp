#include "widgets/games/learn/clip_view.h"

#include "widgets/common/theme.h"
#include "widgets/render/games/level_painter.h"

#include <QMouseEvent>
#include <QPainter>

namespace triptych::games {
namespace {

/// The footage may be any colour, so each line has a dark edge, and the theme plays no part.
void paintMark(QPainter& painter, const QRectF& box, ClipView::Mark::Kind kind) {
    using enum ClipView::Mark::Kind;
    if (kind == Tile) {
        painter.setPen(QColor(255, 255, 255, 90));
        painter.drawRect(box.adjusted(1, 1, -1, -1));
        return;
    }
    if (kind == Ignored) {
        painter.fillRect(box, QColor(0, 0, 0, 130));
        painter.fillRect(box, QBrush(Qt::white, Qt::BDiagPattern));
        return;
    }
    const QColor figure = kind == Player ? QColor(0xFF, 0xD2, 0x1F) : QColor(0x4F, 0xD8, 0xFF);
    painter.setPen(QPen(QColor(0, 0, 0, 170), 4));
    painter.drawRect(box);
    painter.setPen(QPen(kind == Selected ? QColor(0xFF, 0x6E, 0xC7) : figure, 2));
    painter.drawRect(box);
}

} // namespace

ClipView::ClipView(QWidget* parent) : QWidget(parent) {
    setMinimumSize(420, 320);
    setCursor(Qt::CrossCursor);
    setAccessibleName(tr("Video frame"));
}

void ClipView::setFrame(const Picture& frame) {
    frame_ = toImage(frame);
    update();
}

void ClipView::setMarks(std::vector<Mark> marks) {
    marks_ = std::move(marks);
    std::ranges::stable_sort(marks_, {}, &Mark::kind);
    update();
}

QTransform ClipView::frameToView() const {
    const QSizeF frame = frame_.size().expandedTo({1, 1});
    const double scale = std::min(width() / frame.width(), height() / frame.height());
    return QTransform::fromTranslate((width() - scale * frame.width()) / 2, (height() - scale * frame.height()) / 2)
        .scale(scale, scale);
}

QPoint ClipView::positionOf(QPoint pixel) const {
    return frameToView().map(pixel + QPointF(0.5, 0.5)).toPoint();
}

QPoint ClipView::pixelAt(QPointF point) const {
    const QPointF pixel = frameToView().inverted().map(point);
    return {std::clamp(qFloor(pixel.x()), 0, frame_.width() - 1),
            std::clamp(qFloor(pixel.y()), 0, frame_.height() - 1)};
}

void ClipView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().canvas);
    const QTransform toView = frameToView();
    painter.setClipRect(toView.mapRect(QRectF(frame_.rect())));
    drawFitted(painter, rect(), frame_);
    for (const auto& [box, kind] : marks_) {
        paintMark(painter, toView.mapRect(QRectF(box.x, box.y, box.width, box.height)), kind);
    }
    if (anchor_) {
        paintMark(painter, toView.mapRect(QRectF(band_)), Mark::Kind::Selected);
    }
}

void ClipView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !frame_.isNull()) {
        anchor_ = pixelAt(event->position());
        mouseMoveEvent(event);
    }
}

void ClipView::mouseMoveEvent(QMouseEvent* event) {
    if (anchor_) {
        band_ = QRect::span(*anchor_, pixelAt(event->position()));
        update();
    }
}

void ClipView::mouseReleaseEvent(QMouseEvent* event) {
    constexpr int kSmallestBox = 4;
    mouseMoveEvent(event);
    const std::optional<QPoint> anchor = std::exchange(anchor_, std::nullopt);
    if (anchor && std::min(band_.width(), band_.height()) >= kSmallestBox) {
        Q_EMIT boxed({band_.x(), band_.y(), band_.width(), band_.height()});
    } else if (anchor) {
        Q_EMIT clicked(*anchor);
    }
}

} // namespace triptych::games
