#pragma once

#include "core/levels/formats/common/opened_map.h"

namespace triptych::levels {

/// Reads one level of an LDtk project; the first if `part` is empty.
OpenedMap readLdtkLevel(const std::filesystem::path& file, const std::string& part);
/// The same for a project that would be in that file.
OpenedMap readLdtkLevel(const std::filesystem::path& file, std::string content, const std::string& part);

/// An empty level with the layers and fields of another, alone in a copy of its project. That has no file yet, so its
/// path is only a folder.
Map blankLdtkLevel(const Map& model, int columns, int rows);

struct LdtkSaved {
    std::vector<std::string> notes;   ///< What is left to do in LDtk.
    std::vector<MapObject> leftovers; ///< The new pieces for which the project has no entity, or no room.
};

/// Saves a level's edits into the project as it is on disk now, at `target`.
LdtkSaved writeLdtkLevel(const Map& map, const std::filesystem::path& project, const std::filesystem::path& target);

/// The file that holds a level, if the project keeps it in one of its own; or else an empty path.
std::filesystem::path fileOfLdtkLevel(const std::filesystem::path& project, const std::string& part);

} // namespace triptych::levels
