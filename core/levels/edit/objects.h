#pragma once

#include "core/levels/edit/geometry.h"
#include "core/levels/map/editing.h"

#include <functional>

namespace triptych::levels {

/// A kind of object that a project defines, as LDtk does its entities.
struct ObjectClass {
    MapObject model;         ///< A new one, with its properties at their defaults.
    std::vector<int> layers; ///< The keys of those that take it.
    bool resizesAcross = false;
    bool resizesDown = false;
    std::optional<int> most;                                 ///< How many the level may have.
    std::map<std::string, std::vector<std::string>> choices; ///< The values of properties that are chosen from a list.
};

/// Null unless the map's project defines the kind of this object.
const ObjectClass* classOf(const Map& map, const MapObject& object);

MapObject& objectIn(Map& map, ObjectRef ref);
const MapObject& objectIn(const Map& map, ObjectRef ref);

/// The box round them all.
MapBox boundsOf(const Map& map, const std::vector<ObjectRef>& refs);

/// The name that it shares with its like. Many games tell their objects apart by name, picture or layer alone.
std::string kindOf(const Map& map, const std::string& layerName, const MapObject& object);
/// Its name, its class or both; empty if it has neither.
std::string labelOf(const MapObject& object);

/// Whether it is one of Triptych's own pieces, and not an object of the designer's game.
bool isPiece(const Map& map, const Layer& layer, const MapObject& object);
/// Whether something of this kind is dragged out to any size, as ground, water and platforms are.
bool isDraggedOut(const Kind& kind);
/// Whether it is a plain shape that is drawn rather than put down.
bool isDraggedOut(const Map& map, const Layer& layer, const MapObject& object);

/// The visible objects that lie wholly within a box, or that are small and have their middle in it.
std::vector<ObjectRef> objectsWithin(const Map& map, const MapBox& box, bool alsoHidden = false);
void removeObjects(Map& map, std::vector<ObjectRef> refs);

/// A new object just like this one, which is also saved with all that Triptych does not read of it.
MapObject copyOf(MapObject object);
/// Adds an object, or puts one back in its place. If a level has all that it may have of its class, the last of
/// those moves there instead. Nothing if it may have none.
std::optional<ObjectRef> addObject(Map& map, std::size_t layer, const MapObject& object);

/// Covers an area with one piece of that size, or with a piece in each cell if its kind has only one size.
void placePieces(Map& map, Area area, Tile role);
/// Takes cells out of the pieces that cover them. What is left of a large one stays.
void erasePieces(Map& map, Area area);

/// An example of one kind of object, and the layer on which its like are.
struct Specimen {
    std::size_t layer = 0;
    MapObject object;
    std::string label;
};

/// One for each kind of the game's own objects, in the order of their labels.
std::vector<Specimen> specimensOf(const Map& map);
/// The kind that the map mostly uses for a role, if it has one that can stand in for a piece.
std::optional<Specimen> specimenFor(const Map& map, Tile role);

/// Gives an object a property, or a new value for one that it has.
void setProperty(MapObject& object, const Property& property);
/// The cells that an LDtk entity's fields point at, such as those of a patrol.
std::vector<Cell> pointsOf(const MapObject& object);
void movePoints(MapObject& object, const std::function<Cell(Cell)>& move);
/// The properties that an object lacks, and that its like have or that its kind heeds. Values are examples.
std::vector<Property> offeredProperties(const Map& map, const Layer& layer, const MapObject& object);

} // namespace triptych::levels
