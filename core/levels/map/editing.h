#pragma once

#include "core/levels/map/map.h"

#include <vector>

namespace triptych::levels {

/// The cells of a straight line, both ends included.
std::vector<Cell> lineBetween(Cell from, Cell to);

/// The cells that touch `seed` through cells with the same tile, within `bounds`.
std::vector<Cell> regionAround(const IdGrid& cells, Cell seed, Area bounds);

/// Puts a tile on a tile layer. A level has one start and one exit, so placing either moves it.
void paint(Map& map, std::size_t layer, Cell cell, TileId id);

/// The tile that best stands for a role on a layer: the one most used for it, or else the first that has it.
std::optional<TileId> tileFor(const Map& map, const Layer& layer, Tile role);

inline constexpr std::string_view kPieceLayerName = "Pieces";
/// The object layer for Triptych's own pieces, which is made if need be.
Layer& pieceLayer(Map& map);

/// Adds an object that fills one cell and has the given role, on that layer.
void placePiece(Map& map, Cell cell, Tile role);
/// By the key of its kind, which the map's game need not know.
void placePiece(Map& map, Cell cell, const std::string& key);

/// Adds a tile as an object of its natural size, standing in a cell of an object layer.
void placeTileObject(Map& map, std::size_t layer, Cell cell, TileId id);

/// An object, as indices of its layer and of itself.
struct ObjectRef {
    std::size_t layer = 0;
    std::size_t index = 0;

    auto operator<=>(const ObjectRef&) const = default;
};
/// The smallest visible object under a point.
std::optional<ObjectRef> objectAt(const Map& map, MapPoint point);

/// Changes the map, with its own tiles where it has them, so that it flattens to `roles` wherever that differs
/// from what it flattens to now. Decoration is left alone.
void applyRoles(Map& map, const TileGrid& roles);

} // namespace triptych::levels
