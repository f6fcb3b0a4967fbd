#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

/// Text has one layer, and those of an LDtk level belong to its whole project.
bool canChangeLayers(const Map& map);

/// Adds an empty layer in front of `above`, and of any group that that is in. Returns its index.
std::size_t addLayer(Map& map, Layer::Kind kind, const std::string& name, std::size_t above);

/// It takes the role that the new name suggests, if it suggests one and the designer has not said otherwise. If not,
/// it keeps its role, also for the next time that the map is opened.
void renameLayer(Map& map, std::size_t layer, const std::string& name, std::optional<Tile> suggested);

/// Moves a layer one step to the front (1) or the back (-1), and returns its new index. It steps over a group as a
/// whole, and from the end of its own group it takes that along: leaving it would change how the layer is drawn.
std::size_t moveLayer(Map& map, std::size_t layer, int step);

} // namespace triptych::levels
