#include "widgets/cards/plan/range_chart.h"

#include "core/common/views.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace triptych::cards {
namespace {

constexpr int kRow = 20;
constexpr double kLabel = 104;
constexpr double kCaption = 68;

QString inWords(const Health::Comparison& row) {
    const QString own = QObject::tr("%1: %L2 in a booster, from %L3 of the set's cards.")
                            .arg(toQt(row.label))
                            .arg(row.perBooster, 0, 'f', 2)
                            .arg(row.cards);
    return row.real ? own + QObject::tr(" Real sets have %L1 to %L2.")
                                .arg(row.real->low, 0, 'f', 2)
                                .arg(row.real->high, 0, 'f', 2)
                    : own;
}

} // namespace

void RangeChart::setRows(std::vector<Health::Comparison> rows) {
    rows_ = std::move(rows);
    QStringList spoken;
    std::ranges::transform(rows_, std::back_inserter(spoken), inWords);
    setAccessibleDescription(spoken.join(' '));
    setFixedHeight(kRow * static_cast<int>(rows_.size()));
    update();
}

bool RangeChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const std::size_t row = help->y() / kRow; row < rows_.size()) {
        QToolTip::showText(help->globalPos(), plainToolTip(inWords(rows_[row])), this);
    }
    return true;
}

void RangeChart::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(12);
    painter.setFont(small);
    for (const auto& [index, row] : enumerated(rows_)) {
        const QRectF line(0, index * kRow, width(), kRow);
        const QRectF track(kLabel, line.center().y() - 4, width() - kLabel - kCaption - 10, 8);
        // Each row has its own scale: a booster has eight creatures, and a tenth of a sweeper.
        const double most = std::max({row.perBooster * 1.05, row.real ? row.real->high * 1.3 : 2, 0.1});
        const auto placeOf = [&](double value) { return track.left() + (track.width() * value / most); };
        painter.setPen(theme.border);
        painter.drawLine(QPointF(track.left(), line.center().y()), QPointF(track.right(), line.center().y()));
        painter.setPen(Qt::NoPen);
        if (row.real) {
            painter.setBrush(withAlpha(theme.muted, 0.35));
            painter.drawRoundedRect(
                QRectF(QPointF(placeOf(row.real->low), track.top()), QPointF(placeOf(row.real->high), track.bottom())),
                3, 3);
        }
        const QString verdict = row.isLow() ? tr("low") : (row.isHigh() ? tr("high") : "");
        painter.setBrush(verdict.isEmpty() ? theme.accent : theme.warning);
        painter.drawEllipse(QPointF(placeOf(row.perBooster), line.center().y()), 4.5, 4.5);
        painter.setPen(theme.text);
        painter.drawText(line, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(toQt(row.label), Qt::ElideRight, kLabel - 8));
        painter.drawText(line.adjusted(width() - kCaption, 0, 0, 0), Qt::AlignVCenter,
                         QString("%L1 %2").arg(row.perBooster, 0, 'f', 2).arg(verdict));
    }
}

} // namespace triptych::cards
