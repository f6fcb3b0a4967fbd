#pragma once

#include "core/levels/formats/ldtk/project.h"

#include <set>

namespace triptych::levels::ldtk {

/// Moves an entity to a point of its layer, with the values that LDtk derives from that.
void moveEntity(Json& entity, MapPoint position, int gridSize);

/// The roles of the entities that some layer of the level allows.
std::vector<Tile> rolesWithEntities(Project& project, Project::Level& level);

/// Adds a piece to a level as LDtk would add the project's own entity of that role: on a layer whose tags allow it,
/// within its count limit, and with its fields at their defaults. Returns false if there is no such entity.
/// The fields that need a value and have no default are added to `unfilled`.
bool addEntity(Project& project, Project::Level& level, const MapObject& piece, std::set<std::string>& unfilled);

} // namespace triptych::levels::ldtk
