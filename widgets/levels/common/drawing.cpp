#include "widgets/levels/common/drawing.h"

#include <QPainter>
#include <QPainterStateGuard>

namespace triptych::levels {
namespace {

constexpr int kPillPixels = 11;
constexpr double kPillHeight = 19;

QFont styled(QFont font, int pixels, QFont::Weight weight) {
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

} // namespace

void drawLine(QPainter& painter, const QRectF& box, const QString& text, const Lettering& lettering) {
    const QPainterStateGuard guard(&painter);
    painter.setFont(styled(painter.font(), lettering.pixels, lettering.weight));
    painter.setPen(lettering.colour);
    painter.drawText(box, static_cast<int>(lettering.alignment) | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, qCeil(box.width())));
}

QSizeF sizeOfPill(QFont font, const QString& text) {
    const QFontMetricsF metrics(styled(std::move(font), kPillPixels, QFont::DemiBold));
    return {std::ceil(metrics.horizontalAdvance(text)) + 16, kPillHeight};
}

QRectF drawPill(QPainter& painter, QPointF corner, const QString& text, const QColor& ink, const QColor& patch) {
    const QPainterStateGuard guard(&painter);
    const QRectF box(corner, sizeOfPill(painter.font(), text));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(patch);
    painter.drawRoundedRect(box, kPillHeight / 2, kPillHeight / 2);
    drawLine(painter, box, text, {ink, kPillPixels, QFont::DemiBold, Qt::AlignCenter});
    return box;
}

} // namespace triptych::levels
