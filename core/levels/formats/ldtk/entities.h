#pragma once

#include "core/levels/edit/objects.h"
#include "core/levels/formats/ldtk/project.h"

#include <set>

namespace triptych::levels::ldtk {

/// An entity, without its picture.
MapObject objectFrom(const Project& project, const Json& entity);

/// Gives an entity the place, the size and the properties of an object, with the values that LDtk derives from them.
void patchEntity(const Project& project, Json& entity, const MapObject& object, int gridSize);

/// A new entity for an object of a level. It is a copy of `original`, unless that is null.
Json entityFor(const Project& project, Project::Level& level, const Json& layer, const MapObject& object,
               const Json& original, std::set<std::string>& unfilled);

/// The entities that the level can take, each with a new one as LDtk would make it.
std::vector<std::pair<ObjectClass, Json>> classesFor(Project& project, Project::Level& level);

/// The roles of the entities that some layer of the level allows.
std::vector<Tile> rolesWithEntities(Project& project, Project::Level& level);

/// Adds a piece to a level as LDtk would add the project's own entity of that role: on a layer whose tags allow it,
/// within its count limit, and with its fields at their defaults. Returns false if there is no such entity.
/// The fields that need a value and have no default are added to `unfilled`.
bool addEntity(Project& project, Project::Level& level, const MapObject& piece, std::set<std::string>& unfilled);

} // namespace triptych::levels::ldtk
