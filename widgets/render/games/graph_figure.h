#pragma once

#include "widgets/render/games/graph_painter.h"

namespace triptych::games {

/// A view of a graph, to be put on a white page with a title and a legend.
struct GraphFigure {
    GraphPainter graph;
    GraphLook look;
    QRectF area; ///< of the scene
    QString title;
    QString caption;
    QString credit;
};

/// The whole of a game's graph, or of what differs from a parent.
GraphFigure figureOf(const Game& game, const Difference* difference = nullptr);
/// "What differs from Seahorse: …"
QString captionOf(const Difference& difference);

/// Side by side, at twice their size.
QImage imageOf(const std::vector<GraphFigure>& figures);
/// The same as `.svg` or `.png`. Throws Error.
void exportFigures(const std::vector<GraphFigure>& figures, const std::filesystem::path& file);

} // namespace triptych::games
