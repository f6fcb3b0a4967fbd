#include "widgets/levels/panels/gauge.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/colours.h"

#include <QPainter>

namespace triptych::levels {
namespace {

constexpr float kLeastShownChange = 0.005F;
constexpr int kScoreHeight = 68;
constexpr int kReasonHeight = 28; ///< Two lines.

QString scoreText(float score) {
    return QString::number(score, 'f', 1);
}

void write(QPainter& painter, const QRectF& box, int flags, const QString& text, const QColor& colour, int pixels,
           QFont::Weight weight = QFont::Normal) {
    QFont font = painter.font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, flags, text);
}

} // namespace

Gauge::Gauge(Aspect aspect, QWidget* parent) : QAbstractButton(parent), aspect_(aspect) {
    setObjectName(keyOf(aspect));
    setText(titleOf(aspect));
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setReason({});
}

QSize Gauge::sizeHint() const {
    return {200, kScoreHeight + (isCompact_ ? 0 : kReasonHeight)};
}

void Gauge::setReason(const QString& reason) {
    reason_ = reason;
    const QString help =
        tr("How people would rate this level, from 1 to 9. Four in five ratings fall within the band.\n"
           "Click to see which tiles push the score up (orange) and down (blue).");
    setToolTip(plainToolTip(reason.isEmpty() ? help : reason + "\n\n" + help));
    update();
}

void Gauge::setCompact(bool isCompact) {
    isCompact_ = isCompact;
    updateGeometry();
}

void Gauge::setEstimate(const Estimate& estimate) {
    estimate_ = estimate;
    outdated_ = false;
    setAccessibleDescription(tr("%1, likely from %2 to %3")
                                 .arg(scoreText(estimate.value), scoreText(estimate.low), scoreText(estimate.high)));
    update();
}

void Gauge::setOutdated() {
    outdated_ = true;
    update();
}

void Gauge::setDoubtful(bool isDoubtful) {
    isDoubtful_ = isDoubtful;
    update();
}

void Gauge::setBaseline() {
    baseline_ = estimate_.transform([](const Estimate& estimate) { return estimate.value; });
}

void Gauge::reset() {
    estimate_.reset();
    baseline_.reset();
    setReason({});
}

void Gauge::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(isChecked() || underMouse() || hasFocus() ? theme.accent : theme.border, isChecked() ? 2 : 1));
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

    const QRectF inside = QRectF(0, 0, width(), kScoreHeight).adjusted(12, 6, -12, -6);
    const QRectF track(inside.left(), inside.bottom() - 8, inside.width(), 6);
    write(painter, inside, Qt::AlignLeft, text(), theme.text, 13, QFont::DemiBold);
    painter.setOpacity(outdated_ ? 0.25 : (isDoubtful_ ? 0.45 : 1));
    write(painter, inside, Qt::AlignRight, estimate_ ? scoreText(estimate_->value) : "–", theme.text, 28,
          QFont::DemiBold);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.border);
    painter.drawRoundedRect(track, 3, 3);
    if (!estimate_) {
        return;
    }
    paintScale(painter, track);
    write(painter, {inside.left(), inside.bottom() + 2, inside.width() + 6, isCompact_ ? 0.0 : kReasonHeight},
          Qt::TextWordWrap, reason_, theme.muted, 11);
    write(painter, inside.translated(0, 20), Qt::AlignLeft,
          tr("%1 to %2").arg(scoreText(estimate_->low), scoreText(estimate_->high)), theme.muted, 11);
    if (std::abs(change()) >= kLeastShownChange) {
        write(painter, inside.adjusted(0, 17, -54, 0), Qt::AlignRight, signedScore(change(), 2), colourOf(aspect_), 13,
              QFont::Bold);
    }
}

void Gauge::paintScale(QPainter& painter, const QRectF& track) const {
    const auto at = [&](float score) {
        return QPointF(track.left() + (track.width() * (score - kLowestScore) / (kHighestScore - kLowestScore)),
                       track.center().y());
    };
    const QColor colour = colourOf(aspect_);
    painter.setBrush(withAlpha(colour, 0.45));
    painter.drawRoundedRect(QRectF(at(estimate_->low) - QPointF(0, 3), at(estimate_->high) + QPointF(0, 3)), 3, 3);
    if (baseline_) {
        painter.setPen(QPen(currentTheme().muted, 1.5));
        painter.drawLine(at(*baseline_) - QPointF(0, 5), at(*baseline_) + QPointF(0, 5));
    }
    painter.setPen(QPen(currentTheme().surface, 2));
    painter.setBrush(colour);
    painter.drawEllipse(at(estimate_->value), 6.5, 6.5);
}

} // namespace triptych::levels
