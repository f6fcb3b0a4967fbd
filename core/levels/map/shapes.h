#pragma once

#include "core/levels/map/map.h"

/// Shapes as cells. Their points are measured in cells.
namespace triptych::levels {

/// An object's edge, where it lies in the map.
std::vector<MapPoint> edgeInCells(const Map& map, const Layer& layer, const MapObject& object);

/// The top left and bottom right corner of the box round a shape.
std::pair<MapPoint, MapPoint> cornersOf(const std::vector<MapPoint>& shape);

/// The cells that the box round a shape reaches into.
Area cellsAround(const std::vector<MapPoint>& shape);

/// The cell at the middle of a shape's lower edge.
Cell cellStoodIn(const std::vector<MapPoint>& shape);

/// The cells whose middles a polygon holds, column by column. Where it is too thin to hold any, it still takes those
/// that it crosses.
std::vector<Cell> cellsWithin(const std::vector<MapPoint>& polygon, Area bounds);

/// The cells of an open line, column by column. It is one cell thick, and has no gaps.
std::vector<Cell> cellsAlong(const std::vector<MapPoint>& line, Area bounds);

/// The pixels whose middles a polygon holds, by cell. Where it is very thin, it is thickened downward.
/// An open line has what lies under it within the cells that it crosses.
std::map<Cell, Mask> masksOf(const std::vector<MapPoint>& shape, bool isOpen, Area bounds);

} // namespace triptych::levels
