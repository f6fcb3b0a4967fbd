#include "widgets/levels/panels/curve_view.h"

#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/colours.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <ranges>

namespace triptych::levels {
namespace {

constexpr int kLegendHeight = 20;
constexpr float kScoreRange = kHighestScore - kLowestScore;

} // namespace

CurveView::CurveView(const Analyst& analyst, LevelCanvas& canvas, QWidget* parent)
    : QWidget(parent), analyst_(&analyst), canvas_(&canvas) {
    setObjectName("curves");
    setAccessibleName(tr("Scores along the level"));
    setToolTip(tr("Click to go there. Drag with Shift to draw the difficulty that you want."));
    setFixedHeight(92);
    setAttribute(Qt::WA_OpaquePaintEvent);
    clearTarget();
    connect(&analyst, &Analyst::changed, this, &CurveView::takeAnalysis);
    connect(&canvas, &LevelCanvas::viewChanged, this, qOverload<>(&QWidget::update));
}

void CurveView::awaitTarget() {
    awaitingTarget_ = true;
    setCursor(Qt::CrossCursor);
    update();
}

void CurveView::clearTarget() {
    target_ = {};
    pen_.reset();
    awaitingTarget_ = false;
    setCursor(Qt::PointingHandCursor);
    update();
}

void CurveView::takeAnalysis() {
    const auto& [rating, solution, simulation, contributions] = analyst_->analysis();
    columns_ = std::max(1, analyst_->map().width);
    for (const Aspect aspect : kAspects) {
        if (rating || std::ssize(scores_[aspect]) != columns_) {
            scores_[aspect] = rating ? rating->curve(aspect, columns_) : std::vector<float>();
        }
    }
    tension_ = simulation && *simulation ? (*simulation)->tension : std::vector<float>();
    update();
}

QRectF CurveView::plot() const {
    return QRectF(rect()).adjusted(0, kLegendHeight, 0, -3);
}

QPointF CurveView::pointOf(int column, float score) const {
    return {(column + 0.5) * width() / columns_,
            plot().bottom() - (plot().height() * (score - kLowestScore) / kScoreRange)};
}

int CurveView::columnAt(double x) const {
    return std::clamp(static_cast<int>(x * columns_ / width()), 0, columns_ - 1);
}

void CurveView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface);
    const QRectF visible = canvas_->visibleCells();
    painter.fillRect(QRectF(visible.left() * width() / columns_, 0, visible.width() * width() / columns_, height()),
                     withAlpha(theme.accent, 0.06));
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    for (const int score : {1, 5, 9}) {
        const double y = pointOf(0, static_cast<float>(score)).y();
        painter.setPen(theme.border);
        painter.drawLine(QLineF(0, y, width(), y));
    }
    paintLegend(painter);

    painter.setRenderHint(QPainter::Antialiasing);
    const int stride = std::max(1, 8 * columns_ / width()); // A wide, smooth line of many points is slow to draw.
    const auto lineOf = [&](const std::vector<float>& values, float base, float scale) {
        QPolygonF line;
        for (int column = 0; column < std::ssize(values); column += stride) {
            const auto stretch =
                std::span(values).subspan(column, std::min<std::size_t>(stride, values.size() - column));
            line.append(pointOf(column, base + (scale * std::ranges::max(stretch))));
        }
        return line;
    };
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(kTensionColour, 0.4));
    painter.drawPolygon(lineOf(tension_, kLowestScore, kScoreRange) << plot().bottomRight() << plot().bottomLeft());
    for (const Aspect aspect : kAspects | std::views::reverse) {
        painter.setPen(QPen(colourOf(aspect), 2));
        // Qt takes far longer over one long, smooth outline than over its pieces.
        for (const QPolygonF line = lineOf(scores_[aspect], 0, 1);
             const auto& [from, to] : line | std::views::pairwise) {
            painter.drawLine(from, to);
        }
    }
    QPolygonF target;
    for (int column = 0; column < std::ssize(target_.difficulty); ++column) {
        if (const auto score = target_.difficulty[column]) {
            target.append(pointOf(column, *score));
        }
    }
    painter.setPen(QPen(theme.text, 2, Qt::DotLine));
    painter.drawPolyline(target);
    painter.setPen(theme.muted);
    for (const int score : {1, 5, 9}) {
        const QRectF label(width() - 13, std::min(pointOf(0, static_cast<float>(score)).y() - 6, height() - 13.0), 13,
                           13);
        painter.fillRect(label, theme.surface);
        painter.drawText(label, Qt::AlignCenter, QString::number(score));
    }
}

void CurveView::paintLegend(QPainter& painter) const {
    int x = 8;
    const auto add = [&](const QString& text, const QColor& colour) {
        painter.fillRect(x, 9, 10, 3, colour);
        painter.setPen(currentTheme().muted);
        painter.drawText(x + 14, 14, text);
        x += painter.fontMetrics().horizontalAdvance(text) + 26;
    };
    for (const Aspect aspect : kAspects) {
        add(titleOf(aspect), colourOf(aspect));
    }
    add(tr("Tension"), kTensionColour);
    if (awaitingTarget_) {
        painter.setPen(QPen(currentTheme().accent, 2));
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
        painter.drawText(x + 10, 14, tr("Drag here to draw the difficulty that you want"));
    }
}

void CurveView::mousePressEvent(QMouseEvent* event) {
    if (awaitingTarget_ || event->modifiers().testFlag(Qt::ShiftModifier)) {
        target_.difficulty.assign(columns_, std::nullopt);
        pen_ = event->position();
    }
    mouseMoveEvent(event);
}

void CurveView::mouseMoveEvent(QMouseEvent* event) {
    if (pen_) {
        drawTargetTo(event->position());
    } else {
        canvas_->centreOn({columnAt(event->position().x()) + 0.5, canvas_->visibleCells().center().y()});
    }
}

void CurveView::drawTargetTo(QPointF point) {
    const QPointF from = *std::exchange(pen_, point);
    const int first = columnAt(from.x());
    const int last = columnAt(point.x());
    const int end = std::min<int>(std::max(first, last) + 1,
                                  std::ssize(target_.difficulty)); // The level may have changed under the pen.
    for (int column = std::min(first, last); column < end; ++column) {
        const double y = std::lerp(from.y(), point.y(), first == last ? 1 : 1.0 * (column - first) / (last - first));
        const auto share = static_cast<float>(std::clamp((plot().bottom() - y) / plot().height(), 0.0, 1.0));
        target_.difficulty.at(column) = kLowestScore + (kScoreRange * share);
    }
    update();
}

void CurveView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (pen_) {
        const FollowCurve drawn = target_;
        clearTarget();
        Q_EMIT targetDrawn(drawn);
        target_ = drawn;
    }
}

} // namespace triptych::levels
