#include "widgets/cards/controls/bar_chart.h"

#include "core/common/views.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace triptych::cards {
namespace {

constexpr double kLine = 16;
constexpr double kRow = 19;

struct BarPlaces {
    QRectF label;
    QRectF bar;
    QRectF caption;
};

BarPlaces upright(const QRectF& slot, double share) {
    const double height = std::max(share * (slot.height() - 2 * kLine), 1.0);
    const QRectF bar(slot.left() + 2, slot.bottom() - kLine - height, slot.width() - 4, height);
    return {{slot.left(), bar.bottom(), slot.width(), kLine},
            bar,
            {slot.left() - 8, bar.top() - kLine, slot.width() + 16, kLine}};
}

BarPlaces inRow(const QRectF& slot, double share) {
    constexpr double kLabel = 84;
    constexpr double kCaption = 42;
    const QRectF bar(kLabel, slot.top() + 3, std::max(share * (slot.width() - kLabel - kCaption), 1.0), kRow - 6);
    return {{0, slot.top(), kLabel - 4, kRow}, bar, {bar.right() + 5, slot.top(), kCaption, kRow}};
}

} // namespace

BarChart::BarChart(Qt::Orientation orientation, QWidget* parent) : QWidget(parent), orientation_(orientation) {}

void BarChart::setBars(std::vector<Bar> bars) {
    bars_ = std::move(bars);
    QStringList spoken;
    for (const Bar& bar : bars_) {
        spoken << bar.label + ": " + bar.caption;
    }
    setAccessibleDescription(spoken.join(", "));
    updateGeometry();
    update();
}

QSize BarChart::minimumSizeHint() const {
    return {150, orientation_ == Qt::Vertical ? 80 : static_cast<int>(kRow * std::ssize(bars_))};
}

void BarChart::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty()) {
        return;
    }
    const Theme theme = currentTheme();
    const double most = std::max(std::ranges::max(bars_, {}, &Bar::amount).amount, 1e-9);
    const double slotWidth = width() / static_cast<double>(bars_.size());
    const bool isUpright = orientation_ == Qt::Vertical;
    const int alignment = isUpright ? Qt::AlignCenter : Qt::AlignLeft | Qt::AlignVCenter;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(11);
    for (const auto& [index, bar] : enumerated(bars_)) {
        const BarPlaces places = isUpright
                                     ? upright(QRectF(index * slotWidth, 0, slotWidth, height()), bar.amount / most)
                                     : inRow(QRectF(0, index * kRow, width(), kRow), bar.amount / most);
        painter.setPen(bar.isMarked ? QPen(theme.text, 1.5) : QPen(withAlpha(theme.text, 0.35), 1));
        painter.setBrush(bar.color.isValid() ? bar.color : theme.accent);
        painter.drawRoundedRect(places.bar, 2.5, 2.5);
        small.setBold(bar.isMarked);
        painter.setFont(small);
        painter.setPen(theme.text);
        painter.drawText(places.label, alignment,
                         painter.fontMetrics().elidedText(bar.label, Qt::ElideRight, places.label.width()));
        painter.setPen(theme.muted);
        painter.drawText(places.caption, alignment, bar.caption);
    }
}

} // namespace triptych::cards
