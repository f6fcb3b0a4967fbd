#include "widgets/render/games/portrait.h"

#include "widgets/render/games/level_painter.h"

#include <QPainter>

namespace triptych::games {

QPixmap portrait(const GameGraph& game, NodeId node, int side, double pixelRatio) {
    QPixmap pixmap(QSize(side, side) * pixelRatio);
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(game.backdrop));
    const QRectF box(0, 0, side, side);
    const double margin = side / 9.0;
    painter.drawRoundedRect(box, 1.5 * margin, 1.5 * margin);
    if (node != kNoNode) {
        drawFitted(painter, box.adjusted(margin, margin, -margin, -margin), toImage(game.nodes[node].picture));
    }
    return pixmap;
}

} // namespace triptych::games
