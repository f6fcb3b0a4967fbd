#pragma once

#include "core/levels/formats/ldtk/project.h"
#include "core/levels/map/auto_rules.h"

namespace triptych::levels::ldtk {

/// The rules that are in force on a layer of a level, without their pictures. Nothing if it has none, or if they are
/// in a form that LDtk gave up before version 0.6.
std::optional<AutoRules> rulesOf(const Project& project, const Json& level, const Json& layer);

/// The pixels of a tile in its tileset.
Area boxOfTile(const Json& tileset, int number);
/// How many tiles a tileset has across and down.
Cell tilesIn(const Json& tileset);

/// Stores a layer's tiles: those that were put there by hand, and those that its rules now give.
void patchTiles(const Project& project, const Map& map, const Layer& layer, Json& json);

} // namespace triptych::levels::ldtk
