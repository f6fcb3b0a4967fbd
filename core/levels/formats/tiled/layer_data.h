#pragma once

#include "core/levels/formats/tiled/document.h"
#include "core/levels/map/id_grid.h"

namespace triptych::levels::tiled {

/// The tile numbers in a layer's `data` element or in one of its chunks, in any of Tiled's encodings.
/// Throws Error unless there are exactly as many as `size` has cells.
std::vector<TileId> decodeTiles(const Document& document, const pugi::xml_node& node, Area size);

/// The cells that a layer's chunks cover, in the file's coordinates.
std::vector<Area> chunkAreas(const Document& document, const pugi::xml_node& layer);

/// A layer's tiles within `area`, which is in the file's coordinates.
Grid<TileId> readCells(const Document& document, const pugi::xml_node& layer, Area area);

/// Replaces a layer's tiles, keeping its encoding. An infinite layer gets chunks, placed from `origin`.
void writeCells(const pugi::xml_node& layer, const Grid<TileId>& cells, Cell origin, bool infinite);

} // namespace triptych::levels::tiled
