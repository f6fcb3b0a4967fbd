#include "widgets/render/cards/scenery.h"

#include "core/common/random.h"

#include <QPainter>
#include <QPainterPath>

namespace triptych::cards {
namespace {

/// A skyline across the unit square: peaks if `isRocky`, else hills.
QPainterPath ridge(double height, double swing, bool isRocky, Random& random) {
    QPainterPath path({-0.1, 1});
    QPointF last(-0.1, height);
    path.lineTo(last);
    for (double direction = random.chance(0.5) ? 1 : -1; last.x() < 1; direction = -direction) {
        const QPointF next(last.x() + (isRocky ? random.uniform(0.05, 0.16) : random.uniform(0.2, 0.42)),
                           height + direction * swing * random.uniform(0.15, 1));
        const double middle = (last.x() + next.x()) / 2;
        if (isRocky) {
            path.lineTo(next);
        } else {
            path.cubicTo({middle, last.y()}, {middle, next.y()}, next);
        }
        last = next;
    }
    path.lineTo(last.x(), 1);
    return path;
}

} // namespace

void paintScenery(QPainter& painter, const QRectF& area, const FrameColors& colors, std::uint64_t seed) {
    Random random(seed);
    QLinearGradient sky(area.topLeft(), area.bottomLeft());
    sky.setColorAt(0, mixed(colors.left, colors.sky, 0.25));
    sky.setColorAt(0.7, colors.sky);
    painter.fillRect(area, sky);

    const QTransform toArea(area.width(), 0, 0, area.height(), area.left(), area.top());
    const QPointF sun = toArea.map(QPointF(random.uniform(0.25, 0.75), random.uniform(0.3, 0.48)));
    const double radius = area.height() * random.uniform(0.1, 0.17);
    painter.setPen(Qt::NoPen);
    for (const auto& [scale, alpha] : {std::pair(2.3, 18), std::pair(1.55, 34), std::pair(1.0, 215)}) {
        painter.setBrush(QColor(255, 253, 244, alpha));
        painter.drawEllipse(sun, radius * scale, radius * scale);
    }

    constexpr int kRidges = 4;
    const int rockyRidges = random.between(0, 3);
    for (int index = 0; index < kRidges; ++index) {
        const double nearness = (index + 1.0) / kRidges;
        const QPainterPath skyline = ridge(0.44 + 0.44 * nearness, 0.17 - 0.1 * nearness, index < rockyRidges, random);
        painter.fillPath(toArea.map(skyline), mixed(colors.sky, colors.right.darker(135), 0.12 + 0.88 * nearness));
    }
}

} // namespace triptych::cards
