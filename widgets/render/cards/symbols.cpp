#include "widgets/render/cards/symbols.h"

#include "core/cards/mana_cost.h"
#include "core/io/text.h"
#include "widgets/render/cards/frame_colors.h"

#include <QPainter>
#include <QPainterPath>
#include <QPainterPathStroker>

namespace triptych::cards {
namespace {

// Glyphs are drawn around the origin, inside a disc of radius 50.

QPainterPath polygon(std::initializer_list<QPointF> points, bool isClosed = true) {
    QPainterPath path;
    path.addPolygon(QPolygonF(QList(points)));
    if (isClosed) {
        path.closeSubpath();
    }
    return path;
}

QPainterPath stroked(const QPainterPath& line, double width) {
    return QPainterPathStroker(QPen(Qt::black, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin)).createStroke(line);
}

QPainterPath disc(QPointF center, double radius) {
    QPainterPath path;
    path.addEllipse(center, radius, radius);
    return path;
}

QPainterPath star() {
    QPainterPath path({0, -40});
    for (const QPointF tip : {QPointF(40, 0), QPointF(0, 40), QPointF(-40, 0), QPointF(0, -40)}) {
        path.quadTo((path.currentPosition() + tip) * 0.16, tip);
    }
    return path;
}

QPainterPath waves() {
    QPainterPath path;
    for (const double y : {-19.0, 0.0, 19.0}) {
        path.moveTo(-28, y + 2);
        path.cubicTo(-10, y - 20, 10, y + 20, 28, y - 2);
    }
    return stroked(path, 10);
}

QPainterPath leaf() {
    QPainterPath blade({-25, 25});
    blade.cubicTo(-38, -16, -8, -30, 28, -28);
    blade.cubicTo(30, 8, 16, 38, -25, 25);
    return blade.subtracted(stroked(polygon({{-26, 26}, {10, -10}}, false), 5));
}

QPainterPath snowflake() {
    return stroked(polygon({{0, -32}, {0, 32}, {0, 0}, {28, -16}, {-28, 16}, {0, 0}, {-28, -16}, {28, 16}}, false), 9);
}

QPainterPath turningArrow() {
    QPainterPath arc;
    arc.arcMoveTo(-25, -23, 48, 48, 250);
    arc.arcTo(-25, -23, 48, 48, 250, -240);
    return stroked(arc, 11).united(polygon({{5, -3}, {40, -3}, {23, 23}}));
}

QPainterPath lettering(const std::string& text) {
    QPainterPath path;
    path.addText(0, 0, cardFont(80, QFont::Bold), QString::fromStdString(text));
    const QRectF bounds = path.boundingRect();
    const double scale = std::min(1.0, 70 / std::max(bounds.width(), 1.0));
    return QTransform::fromScale(scale, scale).map(path.translated(-bounds.center()));
}

QPainterPath glyphOf(const std::string& symbol) {
    static const std::map<std::string, QPainterPath (*)()> glyphs{
        {"W", star},
        {"U", waves},
        {"B", [] { return disc({0, 0}, 34).subtracted(disc({17, -11}, 27)); }},
        {"R", [] { return polygon({{-34, 24}, {-20, -18}, {-9, -2}, {2, -38}, {14, -4}, {23, -16}, {34, 24}}); }},
        {"G", leaf},
        {"C", [] { return stroked(polygon({{0, -30}, {26, -15}, {26, 15}, {0, 30}, {-26, 15}, {-26, -15}}), 10); }},
        {"S", snowflake},
        {"T", turningArrow},
        {"Q", [] { return QTransform::fromScale(-1, 1).map(turningArrow()); }},
        {"E", [] { return polygon({{10, -38}, {-24, 6}, {-3, 6}, {-10, 38}, {24, -8}, {3, -8}}); }},
        {"P",
         [] { return disc({-14, -10}, 18).united(disc({14, -10}, 18)).united(polygon({{-29, 0}, {29, 0}, {0, 33}})); }},
        {"SUBROUTINE",
         [] {
             return stroked(polygon({{-20, -26}, {-20, 10}, {8, 10}}, false), 10)
                 .united(polygon({{6, -10}, {34, 10}, {6, 30}}));
         }},
        {"CLICK",
         [] { return stroked(disc({0, 0}, 30), 8).united(stroked(polygon({{0, -17}, {0, 0}, {12, 8}}, false), 8)); }},
        {"CREDIT", [] { return lettering("¢"); }}};
    if (const auto found = glyphs.find(symbol); found != glyphs.end()) {
        return found->second();
    }
    return lettering(parseInteger(symbol) ? symbol : QString::fromStdString(symbol).left(1).toStdString());
}

} // namespace

QFont cardFont(double size, QFont::Weight weight, bool isItalic) {
    QFont font("Noto Serif");
    font.setStyleHint(QFont::Serif);
    font.setPixelSize(static_cast<int>(size));
    font.setWeight(weight);
    font.setItalic(isItalic);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

void paintSymbol(QPainter& painter, const QRectF& box, std::string_view symbol) {
    const QColor ink(0x1d1a22);
    const std::string printed = manaSymbol(symbol).value_or(toUpper(symbol));
    const bool costsLife = printed.ends_with("/P");
    const auto halves = split(std::string_view(printed).substr(0, printed.size() - (costsLife ? 2 : 0)), '/');
    const auto colorOf = [](std::string_view half) { return manaColor(half.size() == 1 ? half[0] : ' '); };

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(box.center());
    painter.scale(box.width() / 100, box.height() / 100);
    painter.setPen(Qt::NoPen);
    painter.fillPath(disc({0, 0}, 48), colorOf(halves.front()));
    if (halves.size() > 1) {
        painter.setBrush(colorOf(halves.back()));
        painter.drawPie(QRectF(-48, -48, 96, 96), 45 * 16, -180 * 16);
    }
    painter.strokePath(disc({0, 0}, 48), QPen(mixed(colorOf(halves.front()), ink, 0.55), 4));
    if (halves.size() == 1 || costsLife) {
        painter.fillPath(glyphOf(costsLife ? "P" : printed), ink);
    } else {
        for (const auto& [half, offset] : {std::pair(halves.front(), -17.0), std::pair(halves.back(), 17.0)}) {
            painter.fillPath(QTransform(0.52, 0, 0, 0.52, offset, offset).map(glyphOf(std::string(half))), ink);
        }
    }
    painter.restore();
}

} // namespace triptych::cards
