#pragma once

#include "widgets/levels/tools/workbench.h"
#include "widgets/render/levels/map_painter.h"

/// What the canvas draws over a map for the sake of editing. The painter's origin is the map's corner.
namespace triptych::levels {

/// Names the object under the mouse and, as far as there is room, those in view that have no picture to tell them by.
void paintLabels(QPainter& painter, const Map& map, std::optional<ObjectRef> hovered, const QRectF& view, QSizeF cell);

/// Where moving platforms go, and what the points of the chosen entities are.
void paintWays(QPainter& painter, const Map& map, const Selection& selection, QSizeF cell);

/// The outlines of the chosen objects, with their handles.
void paintChosen(QPainter& painter, const Map& map, const Selection& selection, QSizeF cell);

/// What a click would put into these cells.
void paintInHand(QPainter& painter, MapPainter& art, const Workbench& bench, Area footprint, QSizeF cell);

QRectF onCanvas(const Map& map, const MapBox& box, QSizeF cell);

} // namespace triptych::levels
