#include "widgets/cards/controls/strength_gauge.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace triptych::cards {

StrengthGauge::StrengthGauge(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Strength"));
    setFixedHeight(16);
}

void StrengthGauge::setStrength(std::optional<Strength> strength) {
    strength_ = strength;
    setToolTip(strength ? tr("Likely between %L1 and %L2 of 5, as learned from 17Lands' draft win rates.\n"
                             "A set's middle card has 2.5.")
                              .arg(strength->low, 0, 'f', 1)
                              .arg(strength->high, 0, 'f', 1)
                        : QString());
    setAccessibleDescription(toolTip());
    update();
}

void StrengthGauge::paintEvent(QPaintEvent* /*event*/) {
    constexpr double kTop = 5;
    constexpr double kDot = 5;
    const Theme theme = currentTheme();
    const auto at = [this](double value) {
        return QPointF(kDot + ((width() - (2 * kDot)) * value / kTop), height() / 2.0);
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.muted, 1));
    painter.drawLine(at(0), at(kTop));
    for (int tick = 0; tick <= kTop; ++tick) {
        painter.drawLine(at(tick) - QPointF(0, 3), at(tick) + QPointF(0, 3));
    }
    if (strength_) {
        painter.setPen(QPen(withAlpha(theme.accent, 0.35), 2 * kDot, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(at(strength_->low), at(strength_->high));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.accent);
        painter.drawEllipse(at(strength_->value), kDot, kDot);
    }
}

} // namespace triptych::cards
