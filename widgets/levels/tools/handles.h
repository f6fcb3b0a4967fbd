#pragma once

#include "core/levels/edit/objects.h"

namespace triptych::levels {

/// A point by which a chosen object is reshaped.
struct Handle {
    /// A side or corner of its box, a corner of its polygon, the far end of its travel, or a cell that a field points
    /// at.
    enum class Part : std::uint8_t { Side, Corner, Travel, Point };

    MapPoint point;
    Part part = Part::Side;
    Cell side;             ///< -1, 0 or 1 each way, in the object's own frame.
    std::size_t index = 0; ///< Of the corner or the point.
};

/// Where two coincide, the first is meant.
std::vector<Handle> handlesOf(const Map& map, ObjectRef ref);

/// Drags a handle to a point of the map. It goes there by whole cells unless it goes `byPixels`.
void dragHandle(Map& map, ObjectRef ref, const Handle& handle, MapPoint point, bool byPixels);

/// How far a moving platform goes, if its `dx` and `dy` say so.
std::optional<MapPoint> travelOf(const Map& map, const Layer& layer, const MapObject& object);

} // namespace triptych::levels
