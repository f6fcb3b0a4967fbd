#include "widgets/render/cards/card_back.h"

#include "widgets/render/cards/card_painter.h"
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
        painter.drawPolygon(QPolygonF{{0, 0}, {-26, 600}, {26, 600}});
        painter.rotate(360.0 / kRays);
    }
    painter.restore();
}

/// One arched panel, with hills under a sky. Together the three show one landscape.
void paintPanel(QPainter& painter, const QRectF& area) {
    QPainterPath panel(area.bottomLeft());
    panel.arcTo(QRectF(area.topLeft(), QSizeF(area.width(), area.width())), 180, -180);
    panel.lineTo(area.bottomRight());
    panel.closeSubpath();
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
    painter.strokePath(panel, QPen(kGold, 7, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
}

} // namespace

void paintCardBack(QPainter& painter, const QRectF& target, const std::string& title) {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.translate(target.topLeft());
    painter.scale(target.width() / kCardSize.width(), target.height() / kCardSize.height());
    const QRectF whole(QPointF(), kCardSize);
    const QRectF field = whole.adjusted(34, 34, -34, -34);
    QRadialGradient glow(whole.center(), 520);
    glow.setColorAt(0, QColor(0x4a3b7c));
    glow.setColorAt(1, kNight);
    painter.fillRect(whole, kNight);
    painter.fillRect(field, glow);
    paintRays(painter, field);

    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(kGold, 6));
    painter.drawRoundedRect(field, 14, 14);
    painter.setPen(QPen(kGold, 1.5));
    painter.drawRoundedRect(field.adjusted(14, 14, -14, -14), 6, 6);
    for (const QRectF& panel : {QRectF(104, 340, 112, 250), QRectF(232, 270, 166, 320), QRectF(414, 340, 112, 250)}) {
        paintPanel(painter, panel);
    }
    painter.setPen(kGold);
    painter.setFont(cardFont(40, QFont::DemiBold));
    painter.drawText(QRectF(80, 640, 470, 170), Qt::AlignHCenter | Qt::TextWordWrap, QString::fromStdString(title));
    painter.restore();
}

} // namespace triptych::cards
