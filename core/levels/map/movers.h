#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

/// The object that another names as its path or its destination; or nothing.
std::optional<std::pair<const Layer*, const MapObject*>> pathObjectOf(const Map& map, const MapObject& object);

/// How an object of this kind moves, by what its shape and properties say. What is shuttling always moves, and
/// something harmful does if it is given a track. Nothing else does.
std::optional<Mover> moverOf(const Map& map, const Layer& layer, const MapObject& object, Tile kind);

} // namespace triptych::levels
