#pragma once

#include "core/levels/formats/tiled/document.h"
#include "core/levels/map/id_grid.h"

namespace triptych::levels::tiled {

/// A rectangle of tiles that is stored in one piece: a chunk, or a layer's whole `data` element.
struct Block {
    pugi::xml_node node;
    Area area; ///< In the file's coordinates.
};

/// None for a layer that is not of tiles.
std::vector<Block> blocksOf(const Document& document, const pugi::xml_node& layer);

/// The smallest area that holds both. An empty one adds nothing.
Area united(Area first, Area second);

/// A block's tile numbers, from any of Tiled's encodings. Throws Error unless there is one for each cell.
std::vector<TileId> decodeTiles(const Document& document, const Block& block);

/// A layer's tiles within `area`, which is in the file's coordinates.
Grid<TileId> readCells(const Document& document, const pugi::xml_node& layer, Area area);

/// Stores a layer's tiles, whose first is at `origin`, in its own encoding. Only the numbers that differ are touched,
/// unless the layer is to be laid out `afresh`.
void writeCells(const Document& document, pugi::xml_node layer, const Grid<TileId>& cells, Cell origin, bool afresh);

} // namespace triptych::levels::tiled
