#include "widgets/render/games/graph_figure.h"

#include "core/games/explain/description.h"
#include "core/io/files.h"
#include "widgets/render/games/level_painter.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QSvgGenerator>

namespace triptych::games {
namespace {

constexpr double kMargin = 16;
constexpr double kHeaderHeight = 76;
constexpr double kLegendHeight = 28;
constexpr double kLegendEntry = 96;

QString tr(const char* text) {
    return QCoreApplication::translate("games", text);
}

/// A graph that was seen from afar is still drawn at full size.
double scaleOf(const GraphFigure& figure) {
    return std::max(1.0, figure.look.zoom);
}

QSizeF sizeOf(const GraphFigure& figure) {
    const QSizeF graph = figure.area.size() * scaleOf(figure);
    return {std::max(graph.width(), kEdgeTypeCount * kLegendEntry + 2 * kMargin),
            graph.height() + kHeaderHeight + kLegendHeight};
}

QSize sizeOf(const std::vector<GraphFigure>& figures) {
    QSizeF all(0, 0);
    for (const GraphFigure& figure : figures) {
        all = {all.width() + sizeOf(figure).width(), std::max(all.height(), sizeOf(figure).height())};
    }
    return all.toSize();
}

void paintFigure(QPainter& painter, const GraphFigure& figure) {
    const QSizeF page = sizeOf(figure);
    const GraphLook& look = figure.look;
    const double scale = scaleOf(figure);
    painter.save();
    painter.translate((page.width() - scale * figure.area.width()) / 2, kHeaderHeight);
    painter.scale(scale, scale);
    painter.translate(-figure.area.topLeft());
    painter.setClipRect(figure.area);
    figure.graph.paint(painter, figure.area, look);
    painter.restore();

    const auto setFont = [&painter](int pixels, QFont::Weight weight, const QColor& colour) {
        QFont font;
        font.setPixelSize(pixels);
        font.setWeight(weight);
        painter.setFont(font);
        painter.setPen(colour);
    };
    const double width = page.width() - 2 * kMargin;
    setFont(22, QFont::DemiBold, look.text);
    painter.drawText(QPointF(kMargin, 34),
                     QFontMetricsF(painter.font()).elidedText(figure.title, Qt::ElideRight, width));
    setFont(13, QFont::Normal, look.muted);
    painter.drawText(QRectF(kMargin, 42, width, kHeaderHeight - 42), Qt::TextWordWrap, figure.caption);
    setFont(11, QFont::Normal, look.text);
    QPointF at(kMargin, page.height() - kLegendHeight / 2);
    for (int index = 0; index < kEdgeTypeCount; ++index) {
        if (const auto type = static_cast<EdgeType>(index); look.shownTypes[index]) {
            painter.fillRect(QRectF(at + QPointF(0, -6), QSizeF(14, 4)), edgeColour(type));
            painter.drawText(at + QPointF(19, 0), edgeTypeTitle(type));
            at.rx() += kLegendEntry;
        }
    }
}

void paintPage(QPaintDevice& device, const std::vector<GraphFigure>& figures, double scale) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, sizeOf(figures) + QSize(1, 1)), Qt::white);
    for (const GraphFigure& figure : figures) {
        paintFigure(painter, figure);
        painter.translate(sizeOf(figure).width(), 0);
    }
}

std::string svgOf(const std::vector<GraphFigure>& figures) {
    QBuffer buffer;
    QSvgGenerator generator(QSvgGenerator::SvgVersion::Svg11); // SVG Tiny cannot clip.
    generator.setOutputDevice(&buffer);
    generator.setSize(sizeOf(figures));
    generator.setViewBox(QRect({}, sizeOf(figures)));
    generator.setTitle(figures.front().title);
    generator.setDescription(figures.front().credit);
    paintPage(generator, figures, 1);
    std::string svg = buffer.data().toStdString();
    std::erase_if(svg, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }); // XML cannot hold these.
    return svg;
}

} // namespace

QString captionOf(const Difference& difference) {
    return tr("What differs from %1: %2. Rules: + new, Δ retuned, − lost.")
        .arg(QString::fromStdString(difference.parent->name), QString::fromStdString(differenceSummary(difference)));
}

GraphFigure figureOf(const Game& game, const Difference* difference) {
    GraphFigure figure{.title = QString::fromStdString(game.graph->name),
                       .caption =
                           difference != nullptr ? captionOf(*difference) : QString::fromStdString(lineageOf(game)),
                       .credit = QString::fromStdString(game.graph->credit)};
    figure.graph.setGame(game, difference);
    figure.area = figure.graph.bounds();
    return figure;
}

QImage imageOf(const std::vector<GraphFigure>& figures) {
    const QSize size = sizeOf(figures);
    const double scale = std::min(2.0, 8000.0 / std::max(size.width(), size.height()));
    QImage image(size * scale, QImage::Format_RGB32);
    paintPage(image, figures, scale);
    return image;
}

void exportFigures(const std::vector<GraphFigure>& figures, const std::filesystem::path& file) {
    writeFileAtomically(file, suffixOf(file) == ".svg" ? svgOf(figures) : pngOf(imageOf(figures)));
}

} // namespace triptych::games
