#pragma once

#include "core/levels/formats/ldtk/project.h"

#include <set>

/// What ties a level's entities to the rest of its project.
namespace triptych::levels::ldtk {

/// Lists a level's entities in the project's table of contents as they now are.
void updateContents(Project& project, Project::Level& level);

/// The identifiers of the entities that a field refers to, and that no level has.
std::set<std::string> lostEntities(Project& project);

/// Clears every reference to these entities, as LDtk does when one is deleted. Returns how many there were.
int clearReferences(Project& project, const std::set<std::string>& entities);

} // namespace triptych::levels::ldtk
