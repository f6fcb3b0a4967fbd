#pragma once

#include "widgets/levels/tools/workbench.h"
#include "widgets/render/levels/map_painter.h"

/// What the canvas draws over a map for the sake of editing. The painter's origin is the map's corner.
namespace triptych::levels {

/// Names the objects in view, as far as there is room, and shows where moving platforms go.
void paintLabels(QPainter& painter, const Map& map, const QRectF& view, QSizeF cell);

/// The outlines of the chosen objects, with their handles.
void paintChosen(QPainter& painter, const Map& map, const Selection& selection, QSizeF cell);

/// What a click would put into these cells.
void paintInHand(QPainter& painter, MapPainter& art, const Workbench& bench, Area footprint, QSizeF cell);

QRectF onCanvas(const Map& map, const MapBox& box, QSizeF cell);

} // namespace triptych::levels
