#pragma once

#include "core/levels/map/map.h"

#include <filesystem>

namespace triptych::levels {

/// What a level's own format has no place for is remembered in LEVEL.triptych beside it: its game, corrected roles, the
/// movement profile, locked columns, and for LDtk the pieces that its project does not define.
std::filesystem::path settingsFileFor(const std::filesystem::path& level);

/// The standard game if none is remembered. If the one remembered cannot be loaded, the standard game stands in under
/// its name, with a warning.
SharedDefinition rememberedGame(const std::filesystem::path& level, std::vector<std::string>& warnings);
/// The map must have its game. Does nothing if there is no such file. Throws Error if it is damaged.
void readSettings(Map& map, const std::filesystem::path& level);
/// Writes the file only if there is something to remember, or something to forget. Without `pieces`, those
/// that it holds stay.
void writeSettings(const Map& map, const std::filesystem::path& level,
                   const std::optional<std::vector<MapObject>>& pieces = {});

} // namespace triptych::levels
