#include "widgets/render/cards/shapes.h"

namespace triptych::cards {
namespace {

QPainterPath closed(const QPolygonF& corners) {
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

/// The arched window of a triptych's panel.
QPainterPath arch(double width, double height) {
    const double rise = std::min(width * 0.13, height * 0.45);
    QPainterPath path({0, height});
    path.lineTo(0, rise);
    path.cubicTo(0, rise / 4, width * 0.21, 0, width / 2, 0);
    path.cubicTo(width * 0.79, 0, width, rise / 4, width, rise);
    path.lineTo(width, height);
    path.closeSubpath();
    return path;
}

QPainterPath shield(double width, double height) {
    QPainterPath path({width / 2, 0});
    path.quadTo(width * 0.75, height * 0.12, width, height * 0.12);
    path.cubicTo(width, height * 0.6, width * 0.9, height * 0.82, width / 2, height);
    path.cubicTo(width * 0.1, height * 0.82, 0, height * 0.6, 0, height * 0.12);
    path.quadTo(width * 0.25, height * 0.12, width / 2, 0);
    path.closeSubpath();
    return path;
}

QPainterPath atOrigin(FramePart::Shape shape, double width, double height, double radius) {
    using enum FramePart::Shape;
    const double point = std::min(width, height) * 0.28;
    const double middle = height / 2;
    QPainterPath path;
    switch (shape) {
    case Box:
        path.addRoundedRect(0, 0, width, height, radius, radius);
        return path;
    case Arch:
        return arch(width, height);
    case Oval:
        path.addEllipse(0, 0, width, height);
        return path;
    case Hexagon:
        return closed(
            {{point, 0}, {width - point, 0}, {width, middle}, {width - point, height}, {point, height}, {0, middle}});
    case Diamond:
        return closed({{width / 2, 0}, {width, middle}, {width / 2, height}, {0, middle}});
    case Shield:
        return shield(width, height);
    case Banner:
        return closed({{0, 0}, {width, 0}, {width - point, middle}, {width, height}, {0, height}, {point, middle}});
    default:
        return closed(
            {{radius, 0}, {width, 0}, {width, height - radius}, {width - radius, height}, {0, height}, {0, radius}});
    }
}

} // namespace

QPainterPath outlineOf(FramePart::Shape shape, const QRectF& box, double radius) {
    return atOrigin(shape, box.width(), box.height(), std::min({radius, box.width() / 2, box.height() / 2}))
        .translated(box.topLeft());
}

} // namespace triptych::cards
