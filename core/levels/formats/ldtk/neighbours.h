#pragma once

#include "core/levels/formats/ldtk/project.h"

namespace triptych::levels::ldtk {

/// Where play enters a room that has no start, and leaves one that has no exit. The way through a world runs by the
/// fewest rooms from the one with the start to the one with the exit, or else from the first room to the farthest.
/// `map` is the room as it was read.
std::pair<std::optional<Join>, std::optional<Join>> joinsOf(Project& project, Project::Level& room, const Map& map);

} // namespace triptych::levels::ldtk
