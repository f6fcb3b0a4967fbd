#include "widgets/render/cards/card_back.h"

#include "widgets/render/cards/symbols.h"

#include <QPainter>
#include <QPainterPath>

namespace triptych::cards {
namespace {

const QColor kGold(0xe0bd72);
const QColor kNight(0x1d1832);

void paintRays(QPainter& painter, const QRectF& field) {
    constexpr int kRays = 36;
    painter.save();
    painter.setClipRect(field);
    painter.translate(field.center());
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 255, 255, 11));
    for (int ray = 0; ray < kRays; ++ray) {
        painter.drawPolygon(QPolygonF{{0, 0}, {-39, 900}, {39, 900}});
        painter.rotate(360.0 / kRays);
    }
    painter.restore();
}

QPainterPath panelOf(const QRectF& area) {
    QPainterPath panel(area.bottomLeft());
    panel.arcTo(QRectF(area.topLeft(), QSizeF(area.width(), area.width())), 180, -180);
    panel.lineTo(area.bottomRight());
    panel.closeSubpath();
    return panel;
}

/// Hills under a sky. Together the three panels show one landscape.
void paintLandscape(QPainter& painter, const QPainterPath& panel) {
    QLinearGradient sky(0, 270, 0, 540);
    sky.setColorAt(0, QColor(0x3f5aa8));
    sky.setColorAt(1, QColor(0xf2a877));

    painter.save();
    painter.setClipPath(panel);
    painter.fillPath(panel, sky);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0xfdf0c8));
    painter.drawEllipse(QPointF(315, 420), 40, 40);
    painter.setBrush(QColor(0x5b4a86));
    painter.drawPolygon(QPolygonF{{90, 600}, {90, 500}, {180, 440}, {300, 520}, {440, 450}, {540, 510}, {540, 600}});
    painter.setBrush(QColor(0x2c2550));
    painter.drawPolygon(QPolygonF{{90, 600}, {90, 550}, {230, 520}, {350, 560}, {470, 520}, {540, 550}, {540, 600}});
    painter.restore();
}

void paintNight(QPainter& painter, const QRectF& whole, const QRectF& field) {
    QRadialGradient glow(field.center(), 520);
    glow.setColorAt(0, QColor(0x4a3b7c));
    glow.setColorAt(1, kNight);
    painter.fillRect(whole, kNight);
    painter.fillRect(field, glow);
    paintRays(painter, field);
}

} // namespace

void paintCardBack(QPainter& painter, const QRectF& target, const CardStyle& style, const std::string& title) {
    const double scale = std::min(target.width() / kCardSize.width(), target.height() / kCardSize.height());
    const double bleed = style.bleed * target.width() / style.size.width() / scale;
    const QColor ink = style.isLowInk ? QColor(0x77738a) : kGold;
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.translate(target.center());
    painter.scale(scale, scale);
    painter.translate(-kCardSize.width() / 2, -kCardSize.height() / 2);
    // The emblem keeps its shape in the middle, and the border follows the card's.
    QRectF whole(QPointF(), target.size() / scale);
    whole.moveCenter(QRectF(QPointF(), kCardSize).center());
    const QRectF field = whole.adjusted(34, 34, -34, -34);
    if (!style.isLowInk) {
        paintNight(painter, whole.adjusted(-bleed, -bleed, bleed, bleed), field);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(ink, 6));
        painter.drawRoundedRect(field, 14, 14);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(ink, 1.5));
    painter.drawRoundedRect(field.adjusted(14, 14, -14, -14), 6, 6);
    for (const QRectF& area : {QRectF(104, 340, 112, 250), QRectF(232, 270, 166, 320), QRectF(414, 340, 112, 250)}) {
        if (!style.isLowInk) {
            paintLandscape(painter, panelOf(area));
        }
        painter.strokePath(panelOf(area), QPen(ink, style.isLowInk ? 3 : 7, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    }
    painter.setPen(ink);
    painter.setFont(cardFont(40, QFont::DemiBold));
    painter.drawText(QRectF(80, 640, 470, 170), Qt::AlignHCenter | Qt::TextWordWrap, QString::fromStdString(title));
    painter.restore();
}

QImage renderCardBack(const CardStyle& style, const std::string& title, int width) {
    const double scale = width / style.size.width();
    const QRectF cut(QPointF(style.bleed, style.bleed) * scale, style.size * scale);
    QImage image((cut.size() + 2 * QSizeF(cut.left(), cut.top())).toSize(), QImage::Format_RGB32);
    image.fill(style.isLowInk ? Qt::white : kNight);
    QPainter painter(&image);
    paintCardBack(painter, cut, style, title);
    return image;
}

} // namespace triptych::cards
