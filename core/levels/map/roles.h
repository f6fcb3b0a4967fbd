#pragma once

#include "core/levels/map/map.h"

#include <string>
#include <vector>

namespace triptych::levels {

/// The keys under which `Map::roles` holds the designer's corrections.
std::string roleKeyOf(const Layer& layer);
std::string roleKeyOf(const Map& map, const Layer& layer, const MapObject& object);
/// The key for one object alone, whose role beats that of its like.
std::string ownRoleKeyOf(const MapObject& object);
inline constexpr std::string_view kOwnRolePrefix = "one:";

/// What a tile does on a layer. A correction beats a guess; of two guesses the tile's own wins, except on a
/// decorative layer.
Tile roleOf(const Map& map, const Layer& layer, TileId id);
Tile roleOf(const Map& map, const Layer& layer, const MapObject& object);

/// Whether an object of this kind fills its whole shape, as ground does, or stands in one cell, as an enemy does.
bool fillsItsShape(const Kind& kind);

/// The cells that an object with this role takes up.
std::vector<Cell> cellsOf(const Map& map, const Layer& layer, const MapObject& object, Tile role);

/// The key of the rule that a floor one tile thick, over the top of a ladder, is climbed through.
inline constexpr const char* kHatchesKey = "rule:hatches";
std::vector<Cell> hatchesIn(const Level& level);

/// The map as the simulator and the models see it. Hidden layers count, as collision layers are often hidden.
Level flatten(const Map& map);

} // namespace triptych::levels
