#pragma once

#include "core/levels/map/map.h"

/// Where objects are, and how they change shape.
namespace triptych::levels {

/// A rectangle in a map's own pixels.
struct MapBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    static MapBox around(const std::vector<MapPoint>& points);
    static MapBox of(const Map& map, Area cells);

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    MapPoint centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    bool contains(MapPoint point) const {
        return point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
    }
    bool contains(const MapBox& other) const {
        return contains(MapPoint{other.left, other.top}) && contains(MapPoint{other.right, other.bottom});
    }
    /// The cells that it reaches into; at least one.
    Area cells(const Map& map) const;
};

/// In the map's pixels, and so with its layer's offset.
MapBox boundsOf(const Layer& layer, const MapObject& object);

/// Between the layer's pixels and the object's own, in which it is upright and its position is the origin.
MapPoint intoObject(const MapObject& object, MapPoint point);
MapPoint outOfObject(const MapObject& object, MapPoint point);

/// Makes an object fill a box that is given in its own pixels.
void stretch(MapObject& object, const MapBox& box);

/// Moves an object so that the middle of its bounds is at a point of its layer.
void centreOn(MapObject& object, MapPoint centre);

/// Row by row.
std::vector<Cell> cellsIn(Area area);
/// As few rectangles as are easily found that together cover just these cells.
std::vector<Area> rectanglesOf(const std::vector<Cell>& cells);

} // namespace triptych::levels
