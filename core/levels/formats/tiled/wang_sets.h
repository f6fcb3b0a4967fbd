#pragma once

#include "core/levels/edit/terrain.h"
#include "core/levels/formats/tiled/document.h"

namespace triptych::levels::tiled {

/// The Wang sets of a `tileset` element whose tiles are numbered from `first`, and the terrains that older versions
/// of Tiled had in their place. Tiles that the tileset allows to be flipped or rotated are listed in every such form.
std::vector<TerrainSet> readTerrains(const Document& document, const pugi::xml_node& tileset, TileId first);

} // namespace triptych::levels::tiled
