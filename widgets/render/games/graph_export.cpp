#include "widgets/render/games/graph_export.h"

#include "core/games/graph/graph_json.h"
#include "core/games/graph/layout.h"
#include "core/io/files.h"
#include "widgets/render/games/graph_painter.h"
#include "widgets/render/games/level_painter.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace triptych::games {
namespace {

constexpr double kLegendHeight = 28;
constexpr double kLegendEntry = 96;

QRectF pageOf(const GraphPainter& graph) {
    QRectF page = graph.bounds().adjusted(0, 0, 0, kLegendHeight);
    page.setWidth(std::max(page.width(), kEdgeTypeCount * kLegendEntry + 20));
    return page;
}

void paintPage(QPaintDevice& device, const GraphPainter& graph, double scale) {
    const QRectF page = pageOf(graph);
    const GraphLook look;
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-page.topLeft());
    painter.fillRect(page, Qt::white);
    graph.paint(painter, page, look);
    QFont font;
    font.setPixelSize(11);
    painter.setFont(font);
    for (int index = 0; index < kEdgeTypeCount; ++index) {
        const auto type = static_cast<EdgeType>(index);
        const QPointF at(page.left() + 12 + index * kLegendEntry, page.bottom() - kLegendHeight / 2);
        painter.fillRect(QRectF(at + QPointF(0, -6), QSizeF(14, 4)), edgeColour(type));
        painter.setPen(look.text);
        painter.drawText(at + QPointF(19, 0), edgeTypeTitle(type));
    }
}

std::string pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

std::string pictureOf(const Game& game, bool asSvg) {
    GraphPainter graph;
    graph.setGame(game);
    const QSize size = pageOf(graph).size().toSize();
    if (!asSvg) {
        const double scale = std::min(2.0, 8000.0 / size.width());
        QImage image(size * scale, QImage::Format_RGB32);
        paintPage(image, graph, scale);
        return pngOf(image);
    }
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(size);
    generator.setViewBox(QRect({}, size));
    generator.setTitle(QString::fromStdString(game.graph->name));
    generator.setDescription(QString::fromStdString(game.graph->credit));
    paintPage(generator, graph, 1);
    std::string svg = buffer.data().toStdString();
    std::erase_if(svg, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }); // XML cannot hold these.
    return svg;
}

} // namespace

void exportGame(const Game& game, const std::filesystem::path& file) {
    const std::string suffix = suffixOf(file);
    if (suffix == ".game") {
        saveGame(file, game);
    } else if (suffix == ".dot" || suffix == ".gv") {
        writeFileAtomically(file, toDot(*game.graph));
    } else if (suffix == ".json") {
        writeFileAtomically(file, dumpJson(toJson(*game.graph), 1) + '\n');
    } else if (suffix == ".svg" || suffix == ".png") {
        writeFileAtomically(file, pictureOf(game, suffix == ".svg"));
    } else {
        throw Error(Place{file}, "a game is exported as .svg, .png, .dot, .json or .game");
    }
}

void exportLevelPicture(const GameGraph& game, const GameLevel& level, const std::filesystem::path& file) {
    if (suffixOf(file) != ".png") {
        throw Error(Place{file}, "a level's picture is written as .png");
    }
    writeFileAtomically(file, pngOf(LevelPainter(game, level).still()));
}

} // namespace triptych::games
