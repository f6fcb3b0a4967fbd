#pragma once

#include "core/levels/map/map.h"

#include <filesystem>

namespace triptych::levels {

/// What a level's own format has no place for is remembered in LEVEL.triptych beside it: its game, corrected roles, the
/// movement, the way to win, locked columns, and for LDtk the pieces that its project does not define. Where that file
/// is silent, the nearest project.triptych at or above it speaks.
std::filesystem::path settingsFileFor(const std::filesystem::path& level);

/// The standard game if none is remembered. If the one remembered cannot be loaded, the standard game stands in under
/// its name, with a warning.
SharedDefinition rememberedGame(const std::filesystem::path& level, std::vector<std::string>& warnings);
/// The map must have its game. Throws Error if either file is damaged.
void readSettings(Map& map, const std::filesystem::path& level);
/// Writes what differs from the project's settings, and never those. Without `pieces`, those that the file holds stay.
void writeSettings(const Map& map, const std::filesystem::path& level,
                   const std::optional<std::vector<MapObject>>& pieces = {});

} // namespace triptych::levels
