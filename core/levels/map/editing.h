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

/// Adds an object that fills one cell and has the given role, on an object layer that is made if need be.
void placePiece(Map& map, Cell cell, Tile role);
/// By the key of its kind, which the map's game need not know.
void placePiece(Map& map, Cell cell, const std::string& key);

/// Adds a tile as an object of its natural size, standing in a cell of an object layer.
void placeTileObject(Map& map, std::size_t layer, Cell cell, TileId id);

/// The topmost visible object under a point, as indices of its layer and of itself.
struct ObjectRef {
    std::size_t layer = 0;
    std::size_t index = 0;
};
std::optional<ObjectRef> objectAt(const Map& map, MapPoint point);

/// Changes the map, with its own tiles where it has them, so that it flattens to `roles` wherever that differs
/// from what it flattens to now. Decoration is left alone.
void applyRoles(Map& map, const TileGrid& roles);

/// Inserts columns before `column`. They continue the ground there, and hold nothing else.
void insertColumns(Map& map, int column, int count);
void deleteColumns(Map& map, int column, int count);

/// Crops or extends the map to `area`, which is given in its present cells.
void resize(Map& map, Area area);

} // namespace triptych::levels
