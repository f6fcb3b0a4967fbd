#include "widgets/levels/my_game/jump_view.h"

#include "core/common/views.h"
#include "widgets/common/theme.h"
#include "widgets/levels/common/colours.h"
#include "widgets/levels/common/drawing.h"

#include <QPainter>

namespace triptych::levels {
namespace {

QColor colourOf(Arc::Kind kind) {
    const std::array colours{currentTheme().accent, currentTheme().muted, colourOf(Aspect::Fun), kRaises};
    return colours[std::to_underlying(kind)];
}

QString describe(const Arc& arc) {
    const std::array names{JumpView::tr("Jump"), JumpView::tr("Tap"), JumpView::tr("Double"), JumpView::tr("Dash")};
    return JumpView::tr("%1: %2 high, %3 long")
        .arg(names[std::to_underlying(arc.kind)])
        .arg(arc.height(), 0, 'f', 1)
        .arg(arc.length(), 0, 'f', 1);
}

} // namespace

JumpView::JumpView(QWidget* parent) : QWidget(parent) {
    setObjectName("jumpView");
    setAccessibleName(tr("Jump arc"));
    setMinimumSize(380, 170);
}

void JumpView::setArcs(std::vector<Arc> arcs, QSizeF hero) {
    arcs_ = std::move(arcs);
    hero_ = hero;
    setAccessibleDescription(describe(arcs_.front()));
    update();
}

void JumpView::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kLine = 16;
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

    // Small jumps share one scale, so that a change to one can be seen.
    QSizeF span = QSizeF(12, 5).expandedTo(hero_);
    const double column = (width() - 24) / 2.0;
    for (const auto& [index, arc] : enumerated(arcs_)) {
        span = span.expandedTo({arc.length() + 1.0, arc.height() + 0.5});
        const auto [row, side] = std::div(static_cast<int>(index), 2);
        drawLine(painter, {12 + (side * column), 6.0 + (row * kLine), column, kLine}, "● " + describe(arc),
                 {colourOf(arc.kind), 12});
    }
    const QRectF field = QRectF(rect()).adjusted(12, 12 + (2 * kLine), -12, -12);
    const int margin = qCeil(hero_.width() / 2);
    const double tile =
        std::max(1.0, std::min(field.width() / (span.width() + margin), field.height() / span.height()));
    const QPointF origin(field.left() + (margin * tile), field.bottom());
    painter.setPen(withAlpha(theme.border, 0.7));
    for (int x = 0; x * tile <= field.width(); ++x) {
        painter.drawLine(QLineF(field.bottomLeft(), field.topLeft()).translated(x * tile, 0));
    }
    for (int y = 1; y * tile <= field.height(); ++y) {
        painter.drawLine(QLineF(field.bottomLeft(), field.bottomRight()).translated(0, -y * tile));
    }
    painter.fillRect(QRectF(field.bottomLeft(), QSizeF(field.width(), 3)), theme.muted);
    painter.setPen(theme.accent);
    painter.setBrush(withAlpha(theme.accent, 0.2));
    painter.drawRect(QRectF(origin - (QPointF(hero_.width() / 2, hero_.height()) * tile), hero_ * tile));
    for (const Arc& arc : arcs_ | std::views::reverse) {
        QPolygonF path;
        for (const auto [x, y] : arc.points) {
            path.append(origin + (QPointF(x, -y) * tile));
        }
        painter.setPen(QPen(withAlpha(colourOf(arc.kind), 0.5), 1.2));
        painter.drawPolyline(path);
        painter.setPen(QPen(colourOf(arc.kind), 4.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoints(path);
    }
}

} // namespace triptych::levels
